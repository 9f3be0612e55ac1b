"""Where each message is in a transcript. The transcript is read once, and then only what it gains."""

import os
import re
import zlib
from contextlib import suppress
from typing import Any, BinaryIO

from bellhop.base import state

Offsets = dict[str, int]  # Of each message's line, by its id.

# Parsing every line would take seconds. These only pick candidates, and a line is parsed when it is asked for.
MAY_BE_A_PROMPT = re.compile(rb'"(?:user|queued_command)"')
TOOL_RESULT = b'"tool_use_id":'
ID = re.compile(rb'"uuid": ?"([\w-]{1,100})"')
CHECKED_BYTES = 1024


def offsets(file: BinaryIO) -> Offsets:
    name = f"sent-{os.path.basename(file.name)}"
    start, found = _resume(file, state.read(name))
    file.seek(end := start)
    for line in file:
        if not line.endswith(b"\n"):
            break  # The client is still writing it.
        if MAY_BE_A_PROMPT.search(line) and TOOL_RESULT not in line:
            for uuid in ID.findall(line):
                found.setdefault(uuid.decode(), end)
        end += len(line)
    if end > start:
        with suppress(OSError):
            state.write(name, {"end": end, "check": _check(file, end), "offsets": found})
    return found


def _resume(file: BinaryIO, stored: dict[str, Any]) -> tuple[int, Offsets]:
    with suppress(OverflowError, OSError):
        match stored:
            case {"end": int(end), "offsets": dict(found)} if end > 0 and stored.get(
                "check"
            ) == _check(file, end):
                if all(type(offset) is int and 0 <= offset < end for offset in found.values()):
                    return end, found
    return 0, {}


def _check(file: BinaryIO, end: int) -> int:
    """Differs if the transcript has been rewritten."""
    start = max(end - CHECKED_BYTES, 0)
    return zlib.crc32(os.pread(file.fileno(), end - start, start))
