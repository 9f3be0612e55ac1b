"""Hands an alert to a background process, and brings back the terminal's banner if one is due."""

from bellhop.alerts import memory, policy
from bellhop.base.hook import Event
from bellhop.notify import background, banner, causes, mute, settings
from bellhop.notify.alert import PROMPTS, Alert
from bellhop.notify.ci import ci_finished as ci_finished

LONGEST_HOLD_UP_SECONDS = 1.5


def dispatch(alert: Alert, event: Event) -> str:
    """Returns the escape sequence for the terminal's own notification, if one is due."""
    chosen = settings.load_or_banners()
    channels = chosen.channels(alert.kind)
    if not channels or mute.until():
        return ""
    if alert.kind not in PROMPTS and causes.is_claimed(
        alert.cause
    ):  # A prompt's claim may lapse before it is due.
        return ""
    method = chosen.alerts["banner"]
    if method == "auto" and policy.is_mid_turn(event) and banner.desktop_program():
        method = "desktop"  # The hook need not wait for that.
    by_terminal = "banner" in channels and banner.prefers_terminal(method)
    if by_terminal and policy.is_subagents_request(
        event
    ):  # This hook cannot stay for as long as the judge may take.
        memory.leave_to_notification(alert)
        return ""
    job = {"alert": alert, "event": event, "by_terminal": by_terminal}
    wait: float | None = 0
    if by_terminal:
        wait = LONGEST_HOLD_UP_SECONDS if policy.holds_up_claude(event) else None
    return background.start("bellhop.alerts.waiting", job, wait)
