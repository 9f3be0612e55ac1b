"""The rules in force in one project, and the built-in rules that the user has switched off."""

from __future__ import annotations

from bellhop.base.hints import TYPE_CHECKING, Iterator, Sequence
from bellhop.guard.policy import rulebook
from bellhop.guard.policy.project import Project, real_folder
from bellhop.guard.policy.sources import TIGHTENING, Sources, StoredRule
from bellhop.guard.policy.wildcards import matches
from bellhop.guard.verdict import Finding, Rule, Verdict
from bellhop.shell import values

if TYPE_CHECKING:
    from bellhop.guard.paths.places import Place


class Policy:
    def __init__(self, start: str | None = None, trial: Sequence[tuple[str, str]] = ()) -> None:
        """The rules for a session that began in `start`. With no folder, only the built-in ones.

        `trial` has rules to count as if they were stored, each as its effect and its text.
        """
        project = Project(start) if start else None
        sources = Sources(project)
        self.settings = sources.settings
        self.folders = [real_folder(folder) for folder in self.settings.folders]
        self.problem = "".join(sources.problems[:1])  # While there is one, nothing is approved.
        self.rulebook: rulebook.Rulebook | None = None
        stored = sources.rules + [StoredRule(effect, text, "", "") for effect, text in trial]
        if project and stored:
            self.rulebook = rulebook.Rulebook(stored, project, self.folders)
            self.problem = self.problem or self.rulebook.problem()

    def finding(self, part: str, rule: Rule, subject: str) -> Finding:
        """What a built-in rule says about `subject`."""
        if rule not in self.settings.disabled:
            return Finding(part, rule, rule.verdict, rule.reason.format(values.show(subject[:200])))
        # Switching a rule off never approves, and what it stopped is not for the judge.
        verdict = Verdict.UNKNOWN if rule.verdict == Verdict.RISKY else Verdict.RISKY
        return Finding(part, rule, verdict, f"the rule {rule} is switched off")

    def path_objection(self, part: str, access: str, place: Place) -> Finding | None:
        """A deny or ask rule against this access to a path. `access` is Read or Edit."""
        spellings = list(dict.fromkeys([place.real, place.named]))
        if self.rulebook and (rule := self.rulebook.guarding_path(access, spellings)):
            return rule.finding(part, (place.real,))
        return None

    def path_approval(self, part: str, access: str, place: Place) -> Finding | None:
        """An allow rule for this access to a path."""
        if self.rulebook and values.UNKNOWN not in place.real:
            for rule in self.rulebook.paths("allow", access).allowing(place.real):
                return rule.finding(part, (place.real,))
        return None

    def tool_approval(self, part: str, tool: str, subject: str) -> Finding | None:
        """An allow rule for a tool that is neither a shell nor a file tool."""
        if tool == "PowerShell":
            return None  # The guard cannot read its text.
        if self.rulebook and (rule := self.rulebook.for_tool("allow", tool, subject)):
            return rule.finding(part)
        return None

    @property
    def guards_reads(self) -> bool:
        """Whether any deny or ask rule is about reading a path."""
        book = self.rulebook
        return book is not None and any(book.paths(effect, "Read") for effect in TIGHTENING)

    def guarded_files(self, folder: str, listing: bytes) -> Iterator[str]:
        """The names that a deny or ask rule guards, in a `git ls-files -z` of the real `folder`."""
        for effect in TIGHTENING:
            if self.rulebook and (path_rules := self.rulebook.paths(effect, "Read")):
                yield from path_rules.guarded_in(folder, listing)

    def is_judged(self, tool: str) -> bool:
        """Whether the judge may weigh this MCP tool."""
        listed = any(matches(name, tool) for name in self.settings.judged_tools)
        return listed and tool.startswith("mcp__")
