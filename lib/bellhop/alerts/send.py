"""Hands an alert to a background process, and brings back the terminal's banner if one is due."""

from bellhop.alerts import events, handover, timing
from bellhop.client.event import Event
from bellhop.notify import background, banner, causes, mute
from bellhop.notify.alert import Alert
from bellhop.notify.channels import Channels
from bellhop.prompts.request import Request

LONGEST_HOLD_UP_SECONDS = 1.5


def dispatch(alert: Alert, event: Event) -> str:
    """Returns the escape sequence for the terminal's own notification, or an empty text."""
    channels = Channels()
    names = channels.on_for(alert.kind)
    # A prompt's claim may lapse before its alert is due.
    is_repeat = not alert.is_prompt and causes.is_claimed(alert.cause)
    if not names or is_repeat or mute.until():
        _note_request(event)
        return ""

    by_hook = "banner" in names and _banner_needs_hook(alert, event, channels.alerts.banner)
    if by_hook and timing.is_subagents_request(event):
        # This hook cannot stay for as long as the judge may take.
        _note_request(event)
        handover.pass_on(alert)
        return ""
    seconds = _seconds_to_stay(event, by_hook)
    return background.start("bellhop.alerts.waiting", (alert, event, by_hook), seconds)


def _banner_needs_hook(alert: Alert, event: Event, method: str) -> bool:
    """The client passes a hook's reply on to the terminal, so that hook stays for the decision."""
    if alert.held_until > alert.at:
        return False
    if method == "auto" and timing.is_mid_turn(event) and banner.desktop_program():
        return False
    return banner.prefers_terminal(method)


def _seconds_to_stay(event: Event, by_hook: bool) -> float | None:
    if not by_hook:
        return 0
    return LONGEST_HOLD_UP_SECONDS if timing.holds_up_claude(event) else None


def _note_request(event: Event) -> None:
    """With no alert to watch it, `bellhop sessions` must still know what a prompt wants."""
    if events.is_request(event):
        with Request(event, "alert"):
            pass
