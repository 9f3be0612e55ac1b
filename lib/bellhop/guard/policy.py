"""The user's and the project's own rules."""

import os
from functools import cached_property

from bellhop.base import config, files
from bellhop.base.errors import BellhopError
from bellhop.guard import rules
from bellhop.guard.settings import GUARD
from bellhop.guard.verdict import Finding, Rule, Verdict
from bellhop.shell import values

PROJECT_FILE = ".claude/bellhop.json"
# Rules for one of these tools hold for all that read, or all that write.
FAMILIES = {
    "Grep": "Read",
    "Glob": "Read",
    "Write": "Edit",
    "NotebookEdit": "Edit",
    "MultiEdit": "Edit",
}


class Policy:
    def __init__(self, project: str | None = None) -> None:
        """With no project, only the built-in rules."""
        self.values = config.defaults(GUARD)
        self.problem = ""
        if project is None:
            return
        try:
            self.values = config.load(GUARD)
        except BellhopError as error:
            self.problem = str(error)
        try:
            self._tighten(os.path.join(project, PROJECT_FILE))
        except BellhopError as error:
            self.problem = self.problem or str(error)

    def _tighten(self, file: str) -> None:
        if not os.path.isfile(file):
            return
        own = config.load(GUARD, file)
        self.values = self.values | {key: self.values[key] + own[key] for key in ("ask", "deny")}
        for key in ("allow", "disabled", "judged_tools"):
            if own[key]:
                raise BellhopError(
                    f'{files.locate(file, key)}: a project can only add ask and deny rules. Remove "{key}".'
                )

    def finding(self, part: str, rule: Rule, subject: str) -> Finding:
        verdict = rule.verdict
        reason = rule.reason.format(values.show(subject[:200]))
        if rule in self.values["disabled"]:
            # Switching a rule off never approves, and what it blocked is not for the judge.
            verdict = Verdict.UNKNOWN if verdict == Verdict.RISKY else Verdict.RISKY
            reason = f"the rule {rule} is switched off"
        return Finding(part, rule, verdict, reason)

    def objection(self, part: str, tool: str, *subjects: str) -> Finding | None:
        """A deny or ask rule that matches any spelling of the call."""
        for denial in self.values["deny"]:
            pattern, advice = (
                (denial, "") if isinstance(denial, str) else (denial["match"], denial["advice"])
            )
            if any(matches(pattern, tool, subject, loosely=True) for subject in subjects):
                reason = f'the deny rule "{pattern}" matches' + (
                    f". Advice: {advice.rstrip('.')}" if advice else ""
                )
                return Finding(part, rules.DENY_RULE, Verdict.CATASTROPHIC, reason)
        for pattern in self.values["ask"]:
            if any(matches(pattern, tool, subject, loosely=True) for subject in subjects):
                return Finding(
                    part, rules.ASK_RULE, Verdict.SENSITIVE, f'the ask rule "{pattern}" matches'
                )
        return None

    def approval(self, part: str, tool: str, subject: str) -> Finding | None:
        for pattern in self.values["allow"]:
            if values.UNKNOWN not in subject and matches(pattern, tool, subject):
                return Finding(
                    part, rules.ALLOW_RULE, Verdict.ROUTINE, f'the allow rule "{pattern}" matches'
                )
        return None

    def allows_exactly(self, command: str) -> bool:
        return any(
            "*" not in pattern and matches(pattern, "Bash", command)
            for pattern in self.values["allow"]
        )

    @cached_property
    def names_paths(self) -> bool:
        written = str([self.values[key] for key in ("allow", "ask", "deny")])
        return any(f"{tool}(" in written for tool in ("Read", "Edit", *FAMILIES))

    def is_judged(self, tool: str) -> bool:
        return tool.startswith("mcp__") and any(
            wildcard(name, tool) for name in self.values["judged_tools"]
        )


def matches(pattern: str, tool: str, subject: str, loosely: bool = False) -> bool:
    """A pattern is `Tool(text)`, the bare name of a tool, or the text of a command."""
    pattern = pattern.strip()
    name, bracket, inner = pattern.partition("(")
    if pattern.startswith("mcp__") or (not bracket and pattern == tool):
        return wildcard(name, tool) or (
            name.count("__") == 1 and tool.startswith(name + "__")
        )  # A whole server.
    if not (bracket and name.isalpha() and inner.endswith(")")):
        name, inner = "Bash", pattern + ")"
    if FAMILIES.get(name, name) != FAMILIES.get(tool, tool):
        return False
    inner = inner[:-1]
    if tool == "Bash":
        words = (inner[:-2] + " *" if inner.endswith(":*") and bracket else inner).split()
        inner = " ".join(map(os.path.expanduser, words))
    elif tool == "WebFetch" and inner.startswith("domain:"):
        from urllib.parse import urlsplit

        inner, subject = (
            inner.removeprefix("domain:"),
            urlsplit(subject.replace("\\", "/")).hostname or "",
        )
    else:
        inner = os.path.expanduser(inner).removeprefix("./")
    if loosely:
        inner, subject = inner.lower(), subject.lower()
    return wildcard(inner, subject) or (
        inner.endswith((" *", "/*")) and wildcard(inner[:-2], subject)
    )


def wildcard(pattern: str, text: str) -> bool:
    """`*` is any text. Brackets and question marks, common in commands, are only themselves."""
    if not (pattern.isascii() and text.isascii()):
        from unicodedata import normalize

        pattern, text = (
            normalize("NFC", pattern),
            normalize("NFC", text),
        )  # macOS spells accents in two ways.
    if "*" not in pattern:
        return pattern == text
    from fnmatch import fnmatchcase

    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))
