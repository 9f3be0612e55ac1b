"""The folders that a session has beside its project: from `--add-dir`, `/add-dir` and settings.

An event names none of them. The client notes them in its transcript, each time that they change.
"""

import mmap
import os
import time

from bellhop.base.errors import BellhopError, suppress
from bellhop.base.text import is_ordinary
from bellhop.client import settings, transcript
from bellhop.client.event import Event, list_field, text_field

SNAPSHOT = b'"attachment":{"type":"environment"'
# The transcript is written a moment late, so a session's first call can come before it.
WAIT_SECONDS = 0.3
NEW_TRANSCRIPT_BYTES = 4096
NEW_TRANSCRIPT_SECONDS = 2


def additional(event: Event) -> list[str]:
    """Absolute paths. What cannot be read adds none."""
    return _in_settings(event.project_dir) + _in_transcript(event.transcript_path)


def _in_settings(project: str) -> list[str]:
    found = []
    for file in settings.all_files(project):
        with suppress(BellhopError, OSError):
            found += settings.additional_directories(file)
    return [
        os.path.join(project, os.path.expanduser(folder)) for folder in found if is_ordinary(folder)
    ]


def _in_transcript(path: str) -> list[str]:
    deadline = time.monotonic() + WAIT_SECONDS
    with suppress(OSError, ValueError):
        while (folders := _last_snapshot(path)) is None:
            if not _is_new(path) or time.monotonic() > deadline:
                return []
            time.sleep(0.01)
        return folders
    return []


def _is_new(path: str) -> bool:
    status = os.stat(path)
    is_recent = time.time() - status.st_mtime < NEW_TRANSCRIPT_SECONDS
    return is_recent and status.st_size < NEW_TRANSCRIPT_BYTES


def _last_snapshot(path: str) -> list[str] | None:
    if not os.path.isfile(path) or not os.path.getsize(path):
        return None
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = len(data)
        while (found := data.rfind(SNAPSHOT, 0, end)) >= 0:
            end = data.rfind(b"\n", 0, found) + 1
            line = transcript.parse(data[end : data.find(b"\n", found) + 1 or None])
            # A tool's input can hold the same words, but not at the top of a line.
            if text_field(line, "attachment", "type") == "environment":
                listed = list_field(line, "attachment", "snapshot", "additionalWorkingDirectories")
                return [item for item in listed if isinstance(item, str) and os.path.isabs(item)]
    return None
