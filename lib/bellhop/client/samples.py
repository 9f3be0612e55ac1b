"""Made-up parts of a session, for the demo."""

import json

from bellhop.client.event import Event, ToolCall


def question(text: str) -> ToolCall:
    return ToolCall("AskUserQuestion", {"questions": [{"question": text}]})


def transcript(prompt: str, timestamp: str) -> str:
    """A transcript in which the user has typed one prompt."""
    line = {
        "type": "user",
        "uuid": "0-0",
        "timestamp": timestamp,
        "origin": {"kind": "human"},
        "message": {"content": prompt},
    }
    return json.dumps(line, separators=(",", ":")) + "\n"


def request(call: ToolCall, cwd: str) -> Event:
    """The prompt for a call that none of the user's allow rules covers."""
    event = Event.for_call(call, cwd, name="PermissionRequest")
    return Event(event.raw | {"permission_suggestions": []})


def with_transcript(event: Event, path: str) -> Event:
    return Event(event.raw | {"transcript_path": path})
