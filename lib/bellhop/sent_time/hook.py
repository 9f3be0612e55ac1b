"""Answers the time plugin with a label for each message that it asks about."""

import mmap
from datetime import datetime, time, timedelta
from io import BufferedReader, FileIO

from bellhop.base import text
from bellhop.base.errors import BellhopError, suppress
from bellhop.client import hook, message_times, mods
from bellhop.client.event import Event
from bellhop.client.replies import Reply
from bellhop.sent_time import index
from bellhop.sent_time.settings import TimeSettings

BUFFER_BYTES = 1 << 20
LATEST = 1e11  # datetime cannot go much further.


def handle(request: Event) -> Reply:
    """Labels the messages in `ids`, or all. At midnight the labels expire, to gain a date."""
    warning: Reply = {}
    try:
        settings = TimeSettings.load()
    except BellhopError as error:
        settings = TimeSettings()
        warning = hook.tell_once(request, str(error))
    times: dict[str, float] = {}
    with suppress(OSError, ValueError):  # A new session has no transcript yet, or an empty one.
        times = sent_times(message_times.find_transcript(request), _wanted_ids(request))
    now = datetime.now()
    midnight = datetime.combine(now.date() + timedelta(days=1), time.min)
    labels = {message_id: label(seconds, now, settings) for message_id, seconds in times.items()}
    return warning | {"labels": labels, "expires": midnight.timestamp() * 1000}


def sent_times(path: str, ids: set[str] | None) -> dict[str, float]:
    """When each of `ids`, or each message, was sent. One not in the transcript is left out."""
    times = {}
    with BufferedReader(FileIO(path), BUFFER_BYTES) as file:
        offsets = index.offsets(file)
        if ids is not None:
            offsets = {message_id: offsets[message_id] for message_id in ids & offsets.keys()}
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            for message_id, offset in offsets.items():
                with suppress(ValueError, OverflowError):
                    seconds = message_times.sent_at(data, offset, message_id)
                    if 0 < seconds < LATEST:
                        times[message_id] = seconds
    return times


def label(timestamp: float, now: datetime, settings: TimeSettings) -> str:
    sent = datetime.fromtimestamp(timestamp).astimezone()
    pattern = settings.format if sent.date() == now.date() else settings.older_format
    return text.visible(sent.strftime(pattern))


def _wanted_ids(request: Event) -> set[str] | None:
    ids = mods.argument(request, "ids")
    if not isinstance(ids, list):
        return None
    return {item for item in ids if isinstance(item, str)}
