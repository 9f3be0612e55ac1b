"""One program about to run, or one file tool. Rules look at it and flag what they find."""

from collections.abc import Callable

from bellhop.guard.places import Place, Places
from bellhop.guard.policy import Policy
from bellhop.guard.verdict import Finding
from bellhop.shell import values
from bellhop.shell.limits import Budget


class Inquiry:
    """What the parts of one tool call share."""

    def __init__(self, places: Places, policy: Policy) -> None:
        self.places, self.policy, self.budget = places, policy, Budget()
        self.calls: list[Call] = []
        self.doubts: list[str] = []
        self.reads_output = False
        self.downloads: set[str] = set()  # Files that earlier parts fetch.
        self.copies: set[str] = set()  # Folders that earlier parts fill, perhaps with links.
        self.deleted: set[str] = set()
        self.scripts_seen: set[tuple[str, str]] = set()


class Call:
    def __init__(self, inquiry: Inquiry, argv: list[str], cwd: str, stdin: str = "") -> None:
        self.inquiry, self.argv, self.cwd, self.stdin = inquiry, argv, cwd, stdin
        self.part = values.show(" ".join(argv)[:2000])
        self.name = argv[0].rpartition("/")[2] if argv else ""
        self.verbs: list[str] = []  # The subcommands read so far.
        self.args = argv[1:]  # What follows them.
        self.output = values.blur(stdin)
        self.findings: list[Finding] = []
        self.is_program = False
        self.lists_all_of = ""  # A folder, if its output names everything there.
        inquiry.calls.append(self)

    @property
    def is_piped(self) -> bool:
        """Whether anything could read its output. Working out a list of files is not free."""
        return self.inquiry.reads_output

    @property
    def title(self) -> str:
        return " ".join([self.name, *self.verbs])

    def flag(self, rule: str, subject: str = "") -> None:
        self.findings.append(self.inquiry.policy.finding(self.part, rule, subject or self.title))

    def locate(self, path: str) -> Place | None:
        self.inquiry.budget.check()
        return self.inquiry.places.locate(path, self.cwd)

    def run(self, argv: list[str]) -> None:
        """Follows a wrapper to the program that it starts."""
        from bellhop.guard import dispatch

        with self.inquiry.budget:
            self.output = dispatch.examine(self.inquiry, argv, self.cwd, self.stdin).output

    def run_script(self, text: str) -> None:
        """Follows text that is handed to a shell."""
        from bellhop.guard.walker import Walker

        if values.DOWNLOAD in text:
            self.flag("run-download")
        elif not values.is_known(text):
            self.flag("unknown-value")
        self.output = Walker(self.inquiry).follow(text.replace(values.UNKNOWN, "${unknown}"), self.cwd, self.stdin)


Rule = Callable[[Call], None]
Check = Callable[[Call, str], None]
