"""Whether to alert, when, and on which channels. Banner, voice and Slack only deliver."""

from bellhop.base.hook import Event
from bellhop.notify.alert import PROMPTS, Alert
from bellhop.notify.settings import Settings

NOTIFICATION_LAG = 6  # The client's notification comes this many seconds into a prompt.


def is_subagents_request(event: Event) -> bool:
    return event.get("hook_event_name") == "PermissionRequest" and bool(event.get("agent_id"))


def holds_up_claude(event: Event) -> bool:
    """Whether the client waits for this hook. It draws a background subagent's prompt only after the hook ends."""
    return event.get("hook_event_name") not in (
        "Notification",
        "PermissionRequest",
    ) or is_subagents_request(event)


def is_mid_turn(event: Event) -> bool:
    """Whether Claude has more work to do as soon as this hook ends."""
    return event.get("hook_event_name") == "PermissionDenied" or is_subagents_request(event)


def patience(alert: Alert, event: Event, settings: Settings) -> float | None:
    """Seconds after which to alert even a user who seems to be looking. None means look once, and never insist."""
    if alert.kind not in PROMPTS or holds_up_claude(event):
        return None
    lag = NOTIFICATION_LAG if event.get("hook_event_name") == "Notification" else 0
    return float(settings.alerts["unanswered_seconds"] - lag)
