"""Runs the user's own command. The alert reaches it as JSON, and never as part of the command."""

import json

from bellhop.base import paths, programs, text
from bellhop.base.errors import BellhopError
from bellhop.notify.alert import Alert

TIMEOUT = 30


def run(command: str, alert: Alert) -> None:
    fields = {
        "event": alert.kind,
        "headline": alert.headline,
        "detail": alert.detail,
        "name": alert.name,
        "session_id": alert.session,
        "time": int(alert.at),
    }
    line = json.dumps(fields, ensure_ascii=False) + "\n"
    result = programs.run(["/bin/sh", "-c", command], TIMEOUT, stdin=line, cwd=paths.home())
    if result.code == programs.TIMED_OUT:
        raise BellhopError(f"your command was stopped after {TIMEOUT} s.")
    if result.code:
        complaint = text.one_line(result.err, source=command)
        raise BellhopError(f"your command exited with {result.code}. {complaint}".strip())
