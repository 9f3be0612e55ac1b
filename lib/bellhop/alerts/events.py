"""Turns the client's events into alerts, one for each cause."""

import time

from bellhop.alerts import handover, turns
from bellhop.base import text
from bellhop.client import notifications, sessions
from bellhop.client.event import Event
from bellhop.notify.alert import Alert
from bellhop.notify.kinds import PROMPTS
from bellhop.prompts import ledger, summary
from bellhop.sessions import endings, name

# The client asks about several calls to these tools at the same moment.
ASKED_TOGETHER = ("Read", "Grep", "Glob", "WebFetch", "WebSearch")
ID_LIMIT = 100


def is_request(event: Event) -> bool:
    """A call that is typed by hand need not name its event."""
    return event.name == "PermissionRequest" or (not event.name and bool(event.call.name))


def alert_for(event: Event) -> Alert | None:
    if is_request(event):
        return _request(event)
    match event.name:
        case "Notification":
            return _notification(event)
        case "Stop":
            return _finished(event)
        case "StopFailure":
            return _failed(event)
        case "PermissionDenied":
            return _alert(event, "denied", summary.wants(event), f"denied {_prompt_id(event)}")
    return None


def _request(event: Event) -> Alert:
    kind, detail = summary.kind(event), summary.wants(event)
    cause = event.call.name if event.call.name in ASKED_TOGETHER else f"{kind} {detail}"
    alert = _alert(event, kind, detail, cause)
    handover.keep(alert)
    return alert


def _notification(event: Event) -> Alert | None:
    topic, session = notifications.topic(event), sessions.own()
    if topic in PROMPTS:
        return _alert(event, topic, event.message, f"notified {topic}")
    if notifications.waits_without_request(session):
        detail = session.waiting_for.capitalize()
        return _alert(event, "waiting", detail, f"waiting {session.status_since}")
    if topic == "prompt":
        return _unanswered_request(event)
    if topic == "idle":
        return _idle(event)
    return None


def _unanswered_request(event: Event) -> Alert | None:
    handed_over = handover.take(event.session_id[:ID_LIMIT])
    if _waits_on_unrecorded_prompt():
        handed_over = {}  # It is about an earlier prompt, answered before its notification was due.
    match handed_over:
        case {"covered": True}:
            return None
        case {"kind": str(kind), "detail": str(detail)} if kind in PROMPTS:
            return _alert(event, kind, detail, "unanswered")
    return _alert(event, "permission", event.message, "unanswered")


def _waits_on_unrecorded_prompt() -> bool:
    """Some prompts have no PermissionRequest, as when auto mode cannot reach its check."""
    session = sessions.own()
    with_judge = [prompt for prompt in ledger.read().values() if prompt.is_with("judge")]
    clients = {prompt.client for prompt in ledger.waiting() + with_judge}
    return session.is_waiting and session.pid not in clients


def _finished(event: Event) -> Alert | None:
    turn = turns.last(event)
    alert = _alert(event, "finished", event.last_reply, turn.cause or str(time.time()))
    _record_ending(alert)
    return None if turn.is_short else alert._replace(held_until=turn.held_until)


def _failed(event: Event) -> Alert:
    turn = turns.fail(event)
    alert = _alert(event, "failed", event.last_reply or event.error, turn.cause)
    _record_ending(alert)
    return alert


def _idle(event: Event) -> Alert | None:
    turn = turns.last(event)
    if turn.prompted_at != turns.prompted_at(event):
        # The turn had no Stop, so the user interrupted it, and was here a minute ago.
        alert = _alert(event, "idle", event.message, f"idle {_prompt_id(event)}")
        return alert._replace(after_short_turn=True)
    if time.time() < turn.held_until:
        return None  # Its "finished" is still to come.
    alert = _alert(event, "idle", event.message, turn.cause or f"idle {_prompt_id(event)}")
    return alert._replace(after_short_turn=turn.is_short)


def _record_ending(alert: Alert) -> None:
    endings.record(endings.Ending(alert.session, alert.name, alert.kind, alert.detail, alert.at))


def _alert(event: Event, kind: str, detail: str, cause: str) -> Alert:
    session = event.session_id[:ID_LIMIT]
    cause = f"{session} {cause}"
    return Alert(kind, name.of(event), text.one_line(detail), session, cause, time.time())


def _prompt_id(event: Event) -> str:
    """An event typed by hand has none, and is a new cause each time."""
    return event.prompt_id[:ID_LIMIT] or str(time.time())
