"""When each message of a transcript was sent. The transcript is read once, and then only what it gains."""

import os
from contextlib import suppress
from datetime import datetime
from typing import Any, BinaryIO

from bellhop.base import state, transcript

CHECK_BYTES = 1024
LATEST = 1e11  # In seconds; datetime cannot go much further.
BUFFER_BYTES = 1 << 20


def sent_times(path: str) -> dict[str, float]:
    """Seconds since 1970, by message id."""
    name = f"sent-{os.path.basename(path)}"
    with open(path, "rb", BUFFER_BYTES) as file:
        start, times = _resume(file, state.read(name))
        file.seek(end := start)
        for line in file:
            if not line.endswith(b"\n"):
                break  # The client is still writing it.
            end += len(line)
            # Parsing only the few lines that may be messages is what makes this quick.
            if b'"tool_result"' not in line and (b'"user"' in line or b'"queued_command"' in line):
                times.update(_times_in(transcript.parse(line)))
        if end > start:
            with suppress(OSError):
                state.write(name, {"end": end, "before": _before(file, end), "times": times})
    return times


def _resume(file: BinaryIO, stored: dict[str, Any]) -> tuple[int, dict[str, float]]:
    match stored:
        # The bytes before the stored position show whether the transcript has been rewritten.
        case {"end": int(end), "before": before, "times": dict(times)} if 0 < end < 1 << 50:
            if before == _before(file, end) and all(_is_time(sent) for sent in times.values()):
                return end, times
    return 0, {}


def _is_time(value: object) -> bool:
    return isinstance(value, float) and 0 < value < LATEST


def _before(file: BinaryIO, end: int) -> str:
    start = max(end - CHECK_BYTES, 0)
    return os.pread(file.fileno(), end - start, start).hex()


def _times_in(line: dict[str, Any]) -> dict[str, float]:
    match line:
        # A prompt that waited for the end of a turn is stamped when it is taken up, and has its own time beside that.
        case {"type": "user", "uuid": str(uuid), "sentAtMs": int(sent)} if 0 < sent < LATEST * 1000:
            return {uuid: sent / 1000}
        case {"type": "user" | "attachment", "uuid": str(uuid), "timestamp": str(timestamp)}:
            with suppress(ValueError):
                if _is_time(stamped := datetime.fromisoformat(timestamp).timestamp()):
                    return {uuid: stamped}
    return {}
