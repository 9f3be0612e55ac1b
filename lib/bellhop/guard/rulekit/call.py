"""One program about to run, or one file tool. Its handler looks at it and flags what it finds."""

from __future__ import annotations

import os

from bellhop.base.hazards import Effect, Hazard
from bellhop.base.hints import Callable
from bellhop.guard import rules
from bellhop.guard.paths.places import Place, Places
from bellhop.guard.policy.policy import Policy
from bellhop.guard.verdict import Finding, Rule
from bellhop.shell import values
from bellhop.shell.limits import Budget

PART_LIMIT = 2000
# In text that goes to another shell, these variables stand for what only the first will know.
STAND_INS = {"__fetched": values.DOWNLOAD, "__secret": values.SECRET, "__unknown": values.UNKNOWN}


class SecretsInPlay:
    """What a command has done with secrets so far."""

    def __init__(self) -> None:
        self.are_loaded = False  # Whether it has put a file of them into the environment.
        self.are_traced = False  # Whether the shell prints what it runs, as after `set -x`.
        self.names: set[str] = set()  # Variables that hold one, whatever they are called.
        self.origins: dict[str, set[str]] = {}  # For such a variable, where its value came from.
        self.sources: set[str] = set()  # Where those in the present statement came from.
        self.addresses: set[str] = set()  # The other inherited variables in that statement.


class Context:
    """What the parts of one tool call share.

    The interpreter passes itself in as two functions, so that a wrapper's handler can have its
    command examined without importing the interpreter, which imports the handlers.
    """

    def __init__(
        self,
        places: Places,
        policy: Policy,
        examine_program: Callable[[Context, list[str], str, str], Call],
        follow_script: Callable[[Context, str, str, str], str],
    ) -> None:
        self.places = places
        self.policy = policy
        self._examine_program = examine_program
        self._follow_script = follow_script
        self.budget = Budget()
        self.calls: list[Call] = []
        self.doubts: list[str] = []
        self.reads_output = False
        self.downloads: set[str] = set()  # Files that earlier parts fetch.
        self.copies: set[str] = set()  # Folders that earlier parts fill, perhaps with links.
        self.deleted: set[str] = set()
        self.scripts_seen: set[tuple[str, str]] = set()
        self.machine = ""  # The other machine or container that the text runs on, if any.
        self.environment: dict[str, str] = {}  # What the command exports to the next program.
        self.secrets = SecretsInPlay()
        self.opened: set[str] = set()  # The files that were looked into for secrets.
        self.opened_bytes = 0
        self.matches: set[str] = set()  # The paths that came from patterns.
        self.words_from: list[Call] = []  # What printed all that is unknown in this statement.
        self.scratch_names: set[str] = set()  # The variables that only mktemp sets.
        self.runs_later = False  # Whether the present text is a trap's or a function's.

    def examine(self, argv: list[str], cwd: str, stdin: str = "") -> Call:
        """Examines one program, given as its words."""
        with self.budget:
            return self._examine_program(self, argv, cwd, stdin)

    def follow(self, text: str, cwd: str, stdin: str = "") -> str:
        """Examines every part of a shell text, and returns what it prints."""
        return self._follow_script(self, text, cwd, stdin)

    def apart(self) -> Context:
        """A context whose findings stay out of this one, for text of which only some count."""
        inner = Context(self.places, self.policy, self._examine_program, self._follow_script)
        inner.budget = self.budget
        inner.scripts_seen = self.scripts_seen
        inner.machine = self.machine
        inner.environment = self.environment
        return inner

    def findings(self) -> list[Finding]:
        return [finding for call in self.calls for finding in call.findings]


class Call:
    """One program about to run, one redirect or assignment, or one use of a file tool."""

    def __init__(self, context: Context, argv: list[str], cwd: str, stdin: str = "") -> None:
        self.context = context
        self.argv = argv
        self.cwd = cwd
        self.stdin = stdin
        self.part = values.show(" ".join(argv)[:PART_LIMIT])
        self.name = argv[0].rpartition("/")[2] if argv else ""
        self.verbs: list[str] = []  # The subcommands read so far.
        self.args = argv[1:]  # What follows them.
        self.output = values.unknown_from(stdin)
        self.findings: list[Finding] = []
        self.hazards: list[Hazard] = []
        self.is_program = False
        self.lists_all_of = ""  # A folder, if its output names everything there.
        self.searched: list[str] = []  # The folders whose files it finds, as find does.
        self.sought_names: tuple[str, ...] = ()  # Globs. Each file that it finds matches one.
        self.environment = context.environment
        self.words_from = context.words_from
        self.only_uses_secrets = False  # Set if it neither shows nor sends those in its words.
        self.hides_input = False  # Set if nothing of its input is in its output.
        self._subjects: dict[Finding, tuple[str, Place | None]] = {}
        context.calls.append(self)

    @property
    def is_piped(self) -> bool:
        """Whether anything could read its output. Working out a list of files is not free."""
        return self.context.reads_output

    @property
    def title(self) -> str:
        return " ".join([self.name, *self.verbs])

    def flag(self, rule: Rule, subject: str = "", place: Place | None = None) -> None:
        """Records that `rule` applies. `place` is the file or folder in question, if any."""
        finding = self.context.policy.finding(self.part, rule, subject or self.title)
        if place:
            finding.paths = (place.real,)
        self.findings.append(finding)
        self._subjects[finding] = (subject, place)

    def has(self, *wanted: Rule) -> bool:
        """Whether any of these rules has been flagged."""
        return any(finding.rule in wanted for finding in self.findings)

    def reflag(self, old: Rule, new: Rule) -> None:
        """Changes a rule for another, once the rest of the command has shown what the call does."""
        for finding in [found for found in self.findings if found.rule == old]:
            self.findings.remove(finding)
            self.flag(new, *self._subjects.get(finding, ("", None)))

    def endangers(self, effect: Effect, path: str, names: tuple[str, ...] = ()) -> None:
        """Notes what a checkpoint must save. Of a path that is partly unknown, the known folder."""
        named = os.path.join(self.cwd, path)
        known = values.known_folder(named)
        if known:
            self.hazards.append(Hazard(effect, known, names))

    def locate(self, path: str) -> Place | None:
        self.context.budget.check()
        return self.context.places.locate(path, self.cwd)

    def run(self, argv: list[str]) -> None:
        """Follows a wrapper to the program that it starts."""
        self.output = self.context.examine(argv, self.cwd, self.stdin).output

    def run_script(self, text: str) -> None:
        """Follows text that is handed to a shell."""
        if not values.is_known(text):
            self.flag(rules.UNKNOWN_VALUE)
        readable = text
        for name, value in STAND_INS.items():
            readable = readable.replace(value, "${" + name + "}")
        self.output = self.context.follow(readable, self.cwd, self.stdin)


Handler = Callable[[Call], None]  # Examines a call of one program or subcommand.
Check = Callable[[Call, str], None]  # Examines one of its arguments.
