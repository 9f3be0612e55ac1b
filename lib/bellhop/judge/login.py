"""Tells the user when the judge cannot log in, and so approves nothing."""

from bellhop.base import state
from bellhop.client import hook, one_shot
from bellhop.client.event import Event
from bellhop.client.replies import Reply
from bellhop.judge.settings import JudgeSettings

LOGGED_OUT = (
    "the judge cannot log in, so it approves nothing. Claude Code keeps CLAUDE_CODE_OAUTH_TOKEN "
    "from its hooks, and API keys too when it scrubs their environment. Run `claude auth login`, "
    "or `bellhop config set judge.enabled false`."
)


def problem() -> str | None:
    """For doctor: why the judge could not log in, if it is on and could not."""
    if JudgeSettings.load().enabled and one_shot.hook_is_logged_out():
        return LOGGED_OUT
    return None


def note_failure(event: Event) -> None:
    """Saves the news for the end of the turn, since the client shows none from a prompt."""
    state.try_write(_note(event), {"logged_out": True})


def tell_of_failure(event: Event) -> Reply | None:
    if not state.read(_note(event)):
        return None
    state.remove(_note(event))
    return hook.tell_once(event, LOGGED_OUT)


def _note(event: Event) -> str:
    """The plugin looks for this file, to start no Python at the end of other turns."""
    return f"judge-logged-out-{event.session_id}"
