"""Works out where a program's input comes from, by the parts that came before it."""

import os
from collections.abc import Iterator

from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

MAX_FILE_BYTES = 1_000_000  # A dump drops its tables near its start.
MAX_LOOK_BACK = 200


def earlier_calls(call: Call) -> Iterator[Call]:
    """The parts before this one, the nearest first."""
    recent = call.context.calls[-MAX_LOOK_BACK:]
    if call in recent:
        yield from reversed(recent[: recent.index(call)])


def input_text(call: Call) -> str:
    """What a heredoc, an `echo`, a `cat` or a `<` gives the program, as far as that is known."""
    if not call.stdin or call.stdin.strip(values.RESERVED):
        return call.stdin
    for source in earlier_calls(call):
        if source.name in ("echo", "printf"):
            return "\n".join(source.argv[1:]).replace("\\n", "\n")
        if source.name in ("<", "cat"):
            return "\n".join([source.stdin, *(file_text(source, p) for p in source.argv[1:])])
        if source.is_program and call.argv[0] not in source.argv:  # Not a wrapper of this one.
            break
    return call.stdin


def file_text(call: Call, path: str) -> str:
    """The start of a file, or what an earlier part of the command writes to it."""
    place = call.locate(path)
    if not place:
        return ""
    for earlier in earlier_calls(call):
        if earlier.name == ">" and earlier.argv[1:] == [path]:
            return earlier.stdin
    if call.context.machine or not os.path.isfile(place.real):
        return ""
    try:
        with open(place.real, encoding="utf-8-sig", errors="replace") as file:
            return file.read(MAX_FILE_BYTES)
    except OSError:
        return ""
