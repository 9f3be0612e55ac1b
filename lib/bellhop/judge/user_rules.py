"""Whether one of the user's ask or deny rules for Claude Code may be about a call."""

import re

from bellhop.client.event import ToolCall

FILE_TOOLS = ("Read", "Edit", "Write")


def may_match(rule: str, call: ToolCall, command: str) -> bool:
    """Errs towards yes, so as not to copy the client's matching."""
    tool, _, pattern = rule.partition("(")
    if not call.is_shell:
        return call.name.startswith(tool.partition("*")[0])
    # The client applies a rule for Bash to Monitor too.
    is_about_commands = tool in ("Bash", call.name)
    is_about_files = bool(pattern) and tool in FILE_TOOLS
    return (is_about_commands or is_about_files) and _has_each_word(command, pattern)


def _has_each_word(command: str, pattern: str) -> bool:
    for star_before, word, star_after in re.findall(r"(\*?)(\w+)(?=(\*?))", pattern):
        # A word that touches a wildcard may be part of a longer one.
        start = "" if star_before else r"\b"
        end = "" if star_after else r"\b"
        if not re.search(start + word + end, command, re.IGNORECASE):
            return False
    return True
