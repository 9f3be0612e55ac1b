"""One of the user's rules, taken apart: `Tool(text)`, the bare name of a tool, or a command."""

import os

from bellhop.guard import rules
from bellhop.guard.policy import wildcards
from bellhop.guard.policy.sources import StoredRule
from bellhop.guard.verdict import Finding

# A rule for one file tool holds for all that read, or all that write.
ACCESS = {
    "Read": "Read",
    "Grep": "Read",
    "Glob": "Read",
    "Edit": "Edit",
    "Write": "Edit",
    "NotebookEdit": "Edit",
    "MultiEdit": "Edit",
}
RULE_FOR_EFFECT = {"allow": rules.ALLOW_RULE, "ask": rules.ASK_RULE, "deny": rules.DENY_RULE}


class UserRule:
    def __init__(self, stored: StoredRule) -> None:
        self.stored = stored
        self.effect = stored.effect
        self.text = wildcards.composed(stored.text).strip()
        self.tool, self.inner = split_tool(self.text)

    @property
    def title(self) -> str:
        return f'the {self.effect} rule "{self.stored.text}"'

    def finding(self, part: str, paths: tuple[str, ...] = ()) -> Finding:
        """Says that this rule matches a part of a call."""
        reason = f"{self.title} matches"
        if self.stored.advice:
            reason += f". Advice: {self.stored.advice.rstrip('.')}"
        rule = RULE_FOR_EFFECT[self.effect]
        return Finding(part, rule, rule.verdict, reason, paths)


def split_tool(text: str) -> tuple[str, str]:
    """The tool and what is in its brackets. Without brackets, no tool and the whole text."""
    name, bracket, rest = text.partition("(")
    if text.startswith("mcp__"):
        return "", name
    if bracket and name.isalpha() and rest.endswith(")"):
        return name, rest[:-1].strip()
    return "", text


def split_words(command: str) -> list[str]:
    """The words of a command rule, without their quotes, and with the home folder filled in."""
    words = command.split()
    if any(mark in command for mark in "'\"\\"):
        import shlex  # It loads `re`, which the guard is quicker without.

        try:
            words = shlex.split(command)
        except ValueError:
            pass  # A lone apostrophe is only itself.
    return [with_home(word) for word in words]


def with_home(word: str) -> str:
    for variable in ("${HOME}", "$HOME"):
        if word == variable or word.startswith(variable + "/"):
            word = "~" + word.removeprefix(variable)
    if word == "~" or word.startswith("~/"):
        return os.path.expanduser(word)
    return word
