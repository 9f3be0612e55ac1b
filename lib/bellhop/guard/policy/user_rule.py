"""One of the user's rules, taken apart: `Tool(text)`, the bare name of a tool, or a command."""

import os

from bellhop.base.errors import suppress
from bellhop.base.slow import shlex
from bellhop.client.made_up import KNOWN_TOOLS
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
TOOLS = (*KNOWN_TOOLS, "Agent", "Task", "Skill")
RULE_FOR_EFFECT = {"allow": rules.ALLOW_RULE, "ask": rules.ASK_RULE, "deny": rules.DENY_RULE}


class UserRule:
    def __init__(self, stored: StoredRule) -> None:
        self.stored = stored
        self.effect = stored.effect
        self.text = wildcards.composed(stored.text).strip()
        self.tool, self.inner = split_tool(self.text)
        if self.effect == "allow" and self.text in ("Read", "Edit"):
            self.tool, self.inner = self.text, "/*"

    @property
    def title(self) -> str:
        return f'the {self.effect} rule "{self.stored.text}"'

    @property
    def is_for_paths(self) -> bool:
        return self.tool in ACCESS

    @property
    def is_for_commands(self) -> bool:
        if self.tool or self.text == "Bash":
            return "Bash" in (self.tool, self.text)
        return not self.text.startswith("mcp__") and self.text not in TOOLS

    @property
    def is_for_a_tool(self) -> bool:
        """A single word with a capital, such as `Rscript`, may be a tool as well as a program."""
        if self.tool:
            return self.tool != "Bash" and not self.is_for_paths
        return self.text.startswith("mcp__") or (self.text.isalpha() and self.text[0].isupper())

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
        with suppress(ValueError):  # A lone apostrophe is only itself.
            words = shlex.split(command)
    return [with_home(word) for word in words]


def with_home(word: str) -> str:
    for variable in ("${HOME}", "$HOME"):
        if word == variable or word.startswith(variable + "/"):
            word = "~" + word.removeprefix(variable)
    if word == "~" or word.startswith("~/"):
        return os.path.expanduser(word)
    return word
