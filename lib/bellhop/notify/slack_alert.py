"""Posts an alert to Slack. With a bot token, the alerts of one session share a thread."""

from collections.abc import Callable

from bellhop.base import state
from bellhop.notify.alert import Alert
from bellhop.slack import api, budget, credential, messages
from bellhop.slack.credential import Login
from bellhop.slack.messages import Message

METHOD = "chat.postMessage"
STATUSES = {
    "finished": "success",
    "ci_passed": "success",
    "failed": "failure",
    "ci_failed": "failure",
    "denied": "warning",
}


def compose(alert: Alert, details: bool) -> Message:
    body = alert.headline
    if details and alert.detail:
        body += f"\n{alert.detail}"
    return messages.compose(body, status=STATUSES.get(alert.kind, ""))


def post(alert: Alert, details: bool, pause: Callable[[float], bool]) -> None:
    """`pause` sleeps, and returns whether the alert still stands."""
    login, message = credential.load(), compose(alert, details)
    if login.webhook:
        api.post(login, message)
    elif budget.wait_for_turn(METHOD, pause):  # Prompts that take an answer share the rate limit.
        try:
            _post_in_thread(login, message, alert.session)
        except api.CallFailed as failure:
            if failure.retry_after:
                budget.back_off(METHOD, failure.retry_after)
            raise


def _post_in_thread(login: Login, message: Message, session: str) -> None:
    if not session:
        api.post(login, message)
        return
    name = f"slack-thread-{session}"
    with state.lock_if_possible(name):
        match state.read(name):
            case {"channel": login.channel, "ts": str(thread)}:
                api.post(login, message | {"thread_ts": thread})
            case _:
                thread = api.post(login, message)
        state.try_write(name, {"channel": login.channel, "ts": thread})
