"""Reads from a session's transcript when each of the user's messages was sent."""

import mmap
import os
from datetime import datetime

from bellhop.base import paths
from bellhop.base.errors import suppress
from bellhop.client import transcript
from bellhop.client.event import Event

LONGEST_ID = 100
LONGEST_SESSION_ID = 200
LONGEST_QUEUE = 50


def find_transcript(request: Event) -> str:
    """The path of the session's transcript, or "". A mod is told only the session's id."""
    if request.transcript_path:
        candidates = [request.transcript_path]
    else:
        name = os.path.basename(request.session_id[:LONGEST_SESSION_ID]) + ".jsonl"
        projects = os.path.join(paths.claude_dir(), "projects")
        candidates = []
        with suppress(OSError):
            candidates = [f"{projects}/{project}/{name}" for project in os.listdir(projects)]
    return max(filter(os.path.isfile, candidates), key=os.path.getmtime, default="")


def possible_ids(line: bytes) -> list[str]:
    """The ids in a line that may be a message of the user's.

    This only searches the bytes, because parsing every line of a transcript would take seconds.
    """
    if b'"user"' not in line and b'"queued_command"' not in line:
        return []
    if b'"tool_use_id":' in line:
        return []
    values = [after[:LONGEST_ID].lstrip() for after in line.split(b'"uuid":')[1:]]
    return [value.split(b'"')[1].decode(errors="replace") for value in values if value[:1] == b'"']


def sent_at(data: mmap.mmap, offset: int, message_id: str) -> float:
    """When the message in the line at `offset` was sent, or 0 if the line is something else.

    A damaged time raises ValueError or OverflowError.
    """
    line = _line_around(data, offset)
    if line.get("uuid") != message_id:
        return 0
    # The `timestamp` of a prompt that waited for the end of a turn is when it was taken up.
    match line:
        case {"type": "user", "sentAtMs": int(milliseconds)}:
            return milliseconds / 1000
        case {"promptSource": "queued", "timestamp": str(stamp)}:  # Older clients lack sentAtMs.
            return _seconds(_when_queued(data, offset, transcript.prompt_text(line)) or stamp)
        case {"type": "user" | "attachment", "timestamp": str(stamp)}:
            return _seconds(stamp)
    return 0


def _when_queued(data: mmap.mmap, before: int, prompt: str) -> str:
    for _ in range(LONGEST_QUEUE):
        before = data.rfind(b'"enqueue"', 0, before)
        if before < 0:
            break
        line = _line_around(data, before)
        if line.get("operation") == "enqueue" and line.get("content") == prompt:
            return str(line.get("timestamp") or "")
    return ""


def _line_around(data: mmap.mmap, offset: int) -> dict[str, object]:
    return transcript.parse(data[data.rfind(b"\n", 0, offset) + 1 : data.find(b"\n", offset)])


def _seconds(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()
