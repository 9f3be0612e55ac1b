"""When a transcript's messages were sent, in seconds since 1970."""

import mmap
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from bellhop.base import transcript
from bellhop.sent_time import index

BUFFER_BYTES = 1 << 20
LATEST = 1e11  # datetime cannot go much further.
LONGEST_QUEUE = 50


def sent_times(path: str, ids: Collection[str] | None) -> dict[str, float]:
    """Of all messages if `ids` is None. Those that are not in the transcript are left out."""
    times = {}
    with open(path, "rb", BUFFER_BYTES) as file:
        offsets = index.offsets(file)
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            for uuid in offsets if ids is None else offsets.keys() & ids:
                with suppress(ValueError, OverflowError):
                    if 0 < (seconds := _sent(data, offsets[uuid], uuid)) < LATEST:
                        times[uuid] = seconds
    return times


def _sent(data: mmap.mmap, offset: int, uuid: str) -> float:
    """A prompt that waited for the end of a turn is stamped when it is taken up, which is not when it was sent."""
    match line := _line_around(data, offset):
        case _ if line.get("uuid") != uuid:
            return 0
        case {"type": "user", "sentAtMs": int(milliseconds)}:
            return milliseconds / 1000
        case {"promptSource": "queued", "timestamp": str(stamp)}:  # Older clients lack sentAtMs.
            return _seconds(_when_queued(data, offset, transcript.prompt_text(line)) or stamp)
        case {"type": "user" | "attachment", "timestamp": str(stamp)}:
            return _seconds(stamp)
    return 0


def _when_queued(data: mmap.mmap, before: int, prompt: str) -> str:
    for _ in range(LONGEST_QUEUE):
        if (before := data.rfind(b'"enqueue"', 0, before)) < 0:
            break
        match _line_around(data, before):
            case {"operation": "enqueue", "content": content, "timestamp": str(stamp)} if (
                content == prompt
            ):
                return stamp
    return ""


def _line_around(data: mmap.mmap, offset: int) -> dict[str, object]:
    return transcript.parse(data[data.rfind(b"\n", 0, offset) + 1 : data.find(b"\n", offset)])


def _seconds(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()
