"""What the client's suggested allow rules reveal about why it is asking.

It suggests none for a call that an ask rule or a hook stopped. But when an ask rule matches one
part of a compound command, it still suggests rules for the other parts.

This is the only sign of a rule that is in no file, such as one given by `--settings`. It cannot
show such a rule on one of the UNPROMPTED programs, so with that flag they are not let through.
"""

import os
import shlex
from collections.abc import Iterator

from bellhop.client import process, suggestions
from bellhop.client.event import Event
from bellhop.guard.commands import commands_in

Part = tuple[list[str], str | None]  # A program's words, and its folder if that is known.

# The client runs these unasked, so it suggests no rule for them.
UNPROMPTED = "cd pwd echo true head tail wc grep sort uniq cut tr cat"


def would_end_prompt(event: Event) -> bool:
    """Whether the client suggests allow rules for this tool, and nothing else."""
    tools = {rule.tool for rule in suggestions.allow_rules(event)}
    own_tools = {event.call.name}
    if event.call.is_shell:
        own_tools.add("Bash")  # Its rules are the ones that cover Monitor.
    return bool(tools) and tools <= own_tools and suggestions.are_all_allow_rules(event)


def cover(parts: list[Part], event: Event, cwd: str) -> bool:
    """Whether each command that the client would ask about has a suggested rule to itself."""
    commands = list(_with_what_they_wrap(parts, cwd))
    if len(commands) == 1:
        return True
    unused = _suggested_programs(event, cwd)
    for command in commands:
        if suggested := [name for name in _names(command) if name in unused]:
            unused.remove(suggested[0])
        elif not _is_unprompted(*command[0]) or process.may_have_settings_flag():
            return False
    return True


def _suggested_programs(event: Event, cwd: str) -> list[str]:
    """The first program in each suggested rule."""
    names = []
    for rule in suggestions.allow_rules(event):
        command = (rule.pattern or "").removesuffix(" *")
        names += _names(commands_in(command, cwd))[:1]
    return names


def _with_what_they_wrap(parts: list[Part], cwd: str) -> Iterator[list[Part]]:
    """Groups the parts: `uv run frob` is two programs to the guard, but one to the client."""
    while parts:
        first_words, _ = parts[0]
        started = _names(commands_in(shlex.join(first_words), cwd))
        size = 1
        if started and started == _names(parts[: len(started)]):
            size = len(started)
        yield parts[:size]
        parts = parts[size:]


def _names(parts: list[Part]) -> list[str]:
    return [argv[0] for argv, _ in parts]


def _is_unprompted(argv: list[str], folder: str | None) -> bool:
    """One that names a file is not: a rule about reading that file may have caused the prompt."""
    if argv[0] not in UNPROMPTED.split() or folder is None:
        return False
    if argv[0] in ("cd", "echo"):
        return True
    return not any(_may_name_file(word, folder) for word in argv[1:])


def _may_name_file(word: str, folder: str) -> bool:
    is_glob_or_unknown = any(char in word for char in "*?[…")
    return is_glob_or_unknown or os.path.lexists(os.path.join(folder, word))
