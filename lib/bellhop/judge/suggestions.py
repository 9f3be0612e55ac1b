"""What the client's suggested allow rules reveal about why it is asking.

It suggests none for a call that an ask rule or a hook stopped. But when an ask rule matches one part of a compound
command, it still suggests rules for the other parts.
"""

import os
import shlex
from collections.abc import Iterator

from bellhop.base.hook import Event
from bellhop.guard.commands import commands_in

Part = tuple[list[str], str | None]  # A program's words, and its folder if that is known.

# The client runs these unasked, so it suggests no rule for them.
COMPANIONS = ("cd", "pwd", "echo", "true", "head", "tail", "wc", "grep", "sort", "uniq", "cut", "tr", "cat")


def rules(event: Event) -> list[str]:
    """The allow rules that would end the prompt. None do if it would take more, such as access to a folder."""
    found = []
    suggestions = event.get("permission_suggestions")
    for suggestion in suggestions if isinstance(suggestions, list) else []:
        match suggestion:
            case {"type": "addRules", "behavior": "allow", "rules": list(offered)} if all(
                isinstance(rule, dict) and rule.get("toolName") == event["tool_name"] for rule in offered
            ):
                found += [str(rule.get("ruleContent")) for rule in offered]
            case _:
                return []
    return found


def cover(parts: list[Part], event: Event, cwd: str) -> bool:
    """Whether each command that is more than a companion has a suggested rule to itself."""
    commands = list(_with_what_they_wrap(parts, cwd))
    if len(commands) == 1:
        return True
    unused = [name for rule in rules(event) for name in _names(commands_in(rule.removesuffix(" *"), cwd))[:1]]
    for command in commands:
        if name := next((name for name in _names(command) if name in unused), None):
            unused.remove(name)
        elif not _is_companion(*command[0]):
            return False
    return True


def _with_what_they_wrap(parts: list[Part], cwd: str) -> Iterator[list[Part]]:
    """`uv run frob` is two programs to the guard, but one command to the client."""
    while parts:
        started = _names(commands_in(shlex.join(parts[0][0]), cwd))
        size = len(started) if started and started == _names(parts[: len(started)]) else 1
        yield parts[:size]
        parts = parts[size:]


def _names(parts: list[Part]) -> list[str]:
    return [argv[0] for argv, _ in parts]


def _is_companion(argv: list[str], folder: str | None) -> bool:
    """One that names a file is not: a rule about reading that file may be the cause of the prompt."""
    if argv[0] not in COMPANIONS or folder is None:
        return False
    names_a_file = any(os.path.lexists(os.path.join(folder, word)) or set(word) & set("*?[…") for word in argv[1:])
    return argv[0] in ("cd", "echo") or not names_a_file
