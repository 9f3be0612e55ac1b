"""Turns the client's events into alerts, one for each cause."""

import time

from bellhop.alerts import memory
from bellhop.base import hook
from bellhop.base.hook import Event, Reply
from bellhop.notify import listeners, settings
from bellhop.notify.alert import (
    PROJECT_LIMIT,
    PROMPTS,
    Alert,
    describe_call,
    describe_request,
    one_line,
)

# The client asks about several calls to these tools at the same moment.
ASKED_TOGETHER = ("Read", "Grep", "Glob", "WebFetch", "WebSearch")
ENDED = ("completed", "failed", "killed", "stopped", "cancelled")


def handle(event: Event) -> Reply | None:
    if hook.is_headless():
        return None
    if "tool_name" in event:  # A call typed by hand need not name its event.
        event.setdefault("hook_event_name", "PermissionRequest")
    if event.get("hook_event_name") in ("SessionStart", "UserPromptSubmit"):
        begin(event)
        settings.load()  # Raises on a broken file, at a moment when the client shows the message.
    elif alert := recognise(event):
        from bellhop.alerts import send  # Most events end without starting a process.

        if sequence := send.dispatch(alert, event):
            return {"terminalSequence": sequence}
    return None


def begin(event: Event) -> None:
    listeners.add_this_client()
    if event["hook_event_name"] == "SessionStart":
        return
    woken = _text(event, "prompt").startswith("<task-notification>")
    if not woken:
        memory.note_typing()
        memory.take_request(_session(event))
    # Background work that reports back is part of the turn that started it.
    if not (woken and memory.turn(_session(event)).background):
        memory.save_turn(_session(event), memory.Turn(started=time.time(), short=True))


def recognise(event: Event) -> Alert | None:
    match event.get("hook_event_name"), event.get("notification_type"):
        case "PermissionRequest", _:
            return _request(event)
        case "Notification", "permission_prompt":
            return _unanswered_request(event)
        case "Notification", "elicitation_dialog":
            return _alert(event, "question", _text(event, "message"), cause="elicitation")
        case "Notification", "idle_prompt":
            return _idle(event)
        case "Stop", _:
            return _finished(event)
        case "StopFailure", _:
            return _failed(event)
        case "PermissionDenied", _:
            return _alert(
                event, "denied", describe_call(event), cause=f"denied {_prompt_id(event)}"
            )
    return None


def _request(event: Event) -> Alert:
    kind, detail = describe_request(event)
    tool = _text(event, "tool_name")
    alert = _alert(
        event, kind, detail, cause=tool if tool in ASKED_TOGETHER else f"{kind} {one_line(detail)}"
    )
    memory.cover_request(alert)
    return alert


def _unanswered_request(event: Event) -> Alert | None:
    match memory.take_request(_session(event)):
        case {"covered": True}:
            return None
        case {"kind": str(kind), "detail": str(detail)} if kind in PROMPTS:
            return _alert(event, kind, detail, cause="unanswered")
    return _alert(event, "permission", _text(event, "message"), cause="unanswered")


def _finished(event: Event) -> Alert | None:
    session, now = _session(event), time.time()
    turn = memory.turn(session)
    if has_background_work(event):
        memory.save_turn(session, turn._replace(background=True))
        return None
    continued = bool(
        event.get("stop_hook_active") and turn.ended
    )  # Another hook sent Claude back to work.
    since = turn.ended if continued else turn.started
    short = now - since < settings.load_or_banners().alerts["short_turn_seconds"]
    cause = turn.cause if continued and short else f"ended {_prompt_id(event)} {since}"
    memory.save_turn(session, memory.Turn(turn.started, now, short=short, cause=cause))
    return (
        None if short else _alert(event, "finished", _text(event, "last_assistant_message"), cause)
    )


def _failed(event: Event) -> Alert:
    turn = memory.turn(_session(event))
    cause = f"failed {_prompt_id(event)} {turn.started}"
    memory.save_turn(_session(event), memory.Turn(turn.started, time.time(), cause=cause))
    return _alert(
        event, "failed", _text(event, "last_assistant_message") or _text(event, "error"), cause
    )


def _idle(event: Event) -> Alert | None:
    turn = memory.turn(_session(event))
    if turn.background:
        return None
    alert = _alert(
        event, "idle", _text(event, "message"), turn.cause or f"idle {_prompt_id(event)}"
    )
    return alert._replace(after_short_turn=turn.short)


def has_background_work(event: Event) -> bool:
    tasks = event.get("background_tasks")
    return isinstance(tasks, list) and any(
        isinstance(task, dict) and task.get("status") not in ENDED for task in tasks
    )


def _alert(event: Event, kind: str, detail: str, cause: str) -> Alert:
    project = one_line(hook.project_name(event), PROJECT_LIMIT)
    return Alert(
        kind, project, one_line(detail), _session(event), f"{_session(event)} {cause}", time.time()
    )


def _session(event: Event) -> str:
    return _text(event, "session_id")[:100]


def _prompt_id(event: Event) -> str:
    """An event typed by hand has none, and is a new cause each time."""
    return _text(event, "prompt_id")[:100] or str(time.time())


def _text(event: Event, key: str) -> str:
    value = event.get(key)
    return value if isinstance(value, str) else ""
