"""The alerts plugin's hook. Most turns end with nothing to tell, and those start no process."""

from bellhop.alerts import turns
from bellhop.base.errors import BellhopError
from bellhop.client import hook, process, replies
from bellhop.client.event import Event
from bellhop.client.replies import Reply
from bellhop.notify import listeners
from bellhop.notify.settings import AlertSettings, VoiceSettings
from bellhop.prompts import away
from bellhop.slack.settings import SlackSettings


def handle(event: Event) -> Reply | None:
    if process.is_headless():
        return None
    if event.name not in ("SessionStart", "Stop"):
        return _alert(event) or None

    listeners.add_this_client()
    settings, reply = _check_settings(event)
    if event.name == "Stop":
        turn = turns.finish(event, settings.short_turn_seconds)
        if not turn.is_short or away.current():  # `bellhop back` reports short turns too.
            reply |= _alert(event)
    return reply or None


def _check_settings(event: Event) -> tuple[AlertSettings, Reply]:
    """The settings, and a complaint if they are broken. The client shows one at these events."""
    try:
        VoiceSettings.load()
        SlackSettings.load()
        return AlertSettings.load(), {}
    except BellhopError as error:
        return AlertSettings(), hook.tell_once(event, str(error))


def _alert(event: Event) -> Reply:
    from bellhop.alerts import events, send  # These would double the cost of a short turn.

    alert = events.alert_for(event)
    if alert and (sequence := send.dispatch(alert, event)):
        return replies.write_to_terminal(sequence)
    return {}
