"""Answers the time plugin with a label for each message that it asks about."""

import glob
import os
from contextlib import suppress
from datetime import datetime, time, timedelta
from typing import Any

from bellhop.base import config, hook, paths, text
from bellhop.base.errors import BellhopError
from bellhop.base.hook import Event, Reply
from bellhop.sent_time.settings import TIME
from bellhop.sent_time.times import sent_times


def answer(request: Event) -> Reply:
    """Labels every message, unless `ids` names some. The labels hold until midnight, when today's gain a date."""
    try:
        settings, reply = config.load(TIME), {}
    except BellhopError as error:
        settings, reply = config.defaults(TIME), hook.tell_once(request, str(error))
    wanted = request.get("ids")
    ids = {item for item in wanted if isinstance(item, str)} if isinstance(wanted, list) else None
    times: dict[str, float] = {}
    with suppress(OSError, ValueError):  # A new session has no transcript yet, or an empty one.
        times = sent_times(find_transcript(request), ids)
    now = datetime.now()
    midnight = datetime.combine(now.date() + timedelta(days=1), time.min)
    labels = {uuid: label(seconds, now, settings) for uuid, seconds in times.items()}
    return reply | {"labels": labels, "expires": midnight.timestamp() * 1000}


def label(timestamp: float, now: datetime, settings: dict[str, Any]) -> str:
    sent = datetime.fromtimestamp(timestamp).astimezone()
    return text.visible(
        sent.strftime(settings["format" if sent.date() == now.date() else "older_format"])
    )


def find_transcript(request: Event) -> str:
    """A mod is told the id of its session, but not where the transcript is."""
    if isinstance(path := request.get("transcript_path"), str):
        return path if os.path.isfile(path) else ""
    name = os.path.basename(str(request.get("session_id"))[:200]) + ".jsonl"
    found = glob.glob(
        os.path.join(glob.escape(paths.claude_dir()), "projects", "*", glob.escape(name))
    )
    return max(found, key=os.path.getmtime, default="")
