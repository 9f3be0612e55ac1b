"""Finds where each message is in a transcript. It is read once, and then only what it gains.

The stored index has each message's id and position, but not its text.
"""

import os
import zlib
from io import BufferedReader, FileIO

from bellhop.base import state
from bellhop.base.hints import Any
from bellhop.client import message_times

Offsets = dict[str, int]  # Of each message's line, by its id.

CHECKED_BYTES = 1024


def offsets(file: "BufferedReader[FileIO]") -> Offsets:
    name = f"sent-{os.path.basename(file.name)}"
    stored = state.read(name)
    if not _is_index_of(file, stored):
        stored = {"end": 0, "offsets": {}}
    found: Offsets = stored["offsets"]
    end = file.seek(stored["end"])
    for line in file:
        if not line.endswith(b"\n"):
            break  # The client is still writing it.
        for message_id in message_times.possible_ids(line):
            found.setdefault(message_id, end)
        end += len(line)
    if end > stored["end"]:
        state.try_write(name, {"end": end, "check": _checksum(file, end), "offsets": found})
    return found


def _is_index_of(file: "BufferedReader[FileIO]", stored: dict[str, Any]) -> bool:
    """Whether a stored index is whole, and the transcript has only grown since."""
    end, found = stored.get("end"), stored.get("offsets")
    if not isinstance(end, int) or not isinstance(found, dict):
        return False
    if not 0 < end <= os.fstat(file.fileno()).st_size:
        return False
    if stored.get("check") != _checksum(file, end):
        return False
    return all(type(offset) is int and 0 <= offset < end for offset in found.values())


def _checksum(file: "BufferedReader[FileIO]", end: int) -> int:
    start = max(end - CHECKED_BYTES, 0)
    return zlib.crc32(os.pread(file.fileno(), end - start, start))
