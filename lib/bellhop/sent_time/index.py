"""When each message of a transcript was sent. The transcript is read once, and then only what it gains."""

import os
import re
import zlib
from contextlib import suppress
from datetime import datetime
from typing import Any, BinaryIO

from bellhop.base import state, transcript

Times = dict[str, float]  # Seconds since 1970.

WORTH_PARSING = re.compile(rb'"(?:user|queued_command|enqueue)"')
LATEST = 1e11  # datetime cannot go much further.
CHECKED_BYTES = 1024
BUFFER_BYTES = 1 << 20


def sent_times(path: str) -> Times:
    """By message id."""
    name = f"sent-{os.path.basename(path)}"
    with open(path, "rb", BUFFER_BYTES) as file:
        start, times, queued = _resume(file, state.read(name))
        file.seek(end := start)
        for line in file:
            if not line.endswith(b"\n"):
                break  # The client is still writing it.
            end += len(line)
            if WORTH_PARSING.search(line) and b'"tool_use_id":' not in line:
                with suppress(ValueError, OverflowError):
                    _note(transcript.parse(line), times, queued)
        if end > start:
            with suppress(OSError):
                state.write(name, {"end": end, "check": _check(file, end), "times": times, "queued": queued})
    return times


def _note(line: dict[str, Any], times: Times, queued: Times) -> None:
    """A prompt that waited for the end of a turn is stamped when it is taken up, which is not when it was sent."""
    match line:
        case {"type": "user", "uuid": str(uuid), "sentAtMs": int(milliseconds)}:
            times[uuid] = _checked(milliseconds / 1000)
        case {"operation": "enqueue", "content": str(prompt), "timestamp": str(stamp)}:
            queued[_digest(prompt)] = _seconds(stamp)
        case {"promptSource": "queued", "uuid": str(uuid), "timestamp": str(stamp)}:  # Older clients lack sentAtMs.
            times[uuid] = queued.pop(_digest(transcript.prompt_text(line)), _seconds(stamp))
        case {"type": "user" | "attachment", "uuid": str(uuid), "timestamp": str(stamp)}:
            times[uuid] = _seconds(stamp)


def _resume(file: BinaryIO, stored: dict[str, Any]) -> tuple[int, Times, Times]:
    with suppress(ValueError, OverflowError, OSError):
        match stored:
            case {"end": int(end), "times": dict(times), "queued": dict(queued)} if end > 0:
                for value in (*times.values(), *queued.values()):
                    _checked(value)
                if stored.get("check") == _check(file, end):
                    return end, times, queued
    return 0, {}, {}


def _check(file: BinaryIO, end: int) -> int:
    """Differs if the transcript has been rewritten."""
    start = max(end - CHECKED_BYTES, 0)
    return zlib.crc32(os.pread(file.fileno(), end - start, start))


def _digest(prompt: str) -> str:
    return str(zlib.crc32(prompt.encode(errors="replace")))


def _seconds(stamp: str) -> float:
    return _checked(datetime.fromisoformat(stamp).timestamp())


def _checked(seconds: object) -> float:
    if isinstance(seconds, float) and 0 < seconds < LATEST:
        return seconds
    raise ValueError("not a time")
