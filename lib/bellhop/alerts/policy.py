"""Whether to alert, when, and on which channels. Banner, voice and Slack only deliver."""

from bellhop.alerts.alert import PROMPTS, Alert
from bellhop.alerts.settings import Settings
from bellhop.base.hook import Event
from bellhop.presence.user import Presence, Where

NOTIFICATION_LAG = 6  # The client's notification comes this many seconds into a prompt.
LAST_CHANCES = ("idle", "ci_passed", "ci_failed")  # No later event makes up for keeping quiet about these.


def channels(alert: Alert, settings: Settings, slack_is_set_up: bool) -> list[str]:
    on = {"banner": settings.alerts["banner"] != "off", "voice": settings.voice["enabled"], "slack": slack_is_set_up}
    return [channel for channel in on if on[channel] and channel in settings.alerts[alert.kind]]


def is_subagents_request(event: Event) -> bool:
    return event.get("hook_event_name") == "PermissionRequest" and bool(event.get("agent_id"))


def holds_up_claude(event: Event) -> bool:
    """Whether the client waits for this hook. It draws a background subagent's prompt only after the hook ends."""
    return event.get("hook_event_name") not in ("Notification", "PermissionRequest") or is_subagents_request(event)


def is_mid_turn(event: Event) -> bool:
    """Whether Claude has more work to do as soon as this hook ends."""
    return event.get("hook_event_name") == "PermissionDenied" or is_subagents_request(event)


def is_looking(alert: Alert, presence: Presence) -> bool:
    """When nothing says which window is in front, an active user is taken to be looking, except at a last chance."""
    if presence.where is not Where.PRESENT:
        return False
    return alert.kind not in LAST_CHANCES if presence.focused is None else presence.focused


def is_due(alert: Alert, presence: Presence) -> bool:
    if alert.after_short_turn:  # The user was here a minute ago, so it takes a real sign that they have left.
        return presence.where is Where.AWAY
    return not is_looking(alert, presence)


def patience(alert: Alert, event: Event, settings: Settings) -> float | None:
    """Seconds after which to alert even a user who seems to be looking. None means look once, and never insist."""
    if alert.kind not in PROMPTS or holds_up_claude(event):
        return None
    lag = NOTIFICATION_LAG if event.get("hook_event_name") == "Notification" else 0
    return float(settings.alerts["unanswered_seconds"] - lag)


def quiet_seconds(alert: Alert) -> float:
    """How long the same cause stays quiet. A prompt can truly come again, word for word."""
    return 3 if alert.kind in PROMPTS else 86_400


def seconds_away(presence: Presence, unanswered: float) -> float:
    """Where presence cannot be known, a user who leaves an alert unanswered is away."""
    return unanswered if presence.where is Where.UNKNOWN else presence.seconds
