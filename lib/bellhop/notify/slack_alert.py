"""Posts an alert to Slack. With a bot token, the alerts of one session share a thread."""

from bellhop.base import state
from bellhop.notify.alert import Alert
from bellhop.slack import api, credential, messages
from bellhop.slack.messages import Message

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


def post(alert: Alert, details: bool) -> None:
    login, message = credential.load(), compose(alert, details)
    if login.webhook or not alert.session:
        api.post(login, message)
        return
    name = f"slack-thread-{alert.session}"
    with state.lock_if_possible(name):
        match state.read(name):
            case {"channel": login.channel, "ts": str(thread)}:
                api.post(login, message | {"thread_ts": thread})
            case _:
                thread = api.post(login, message)
        state.try_write(name, {"channel": login.channel, "ts": thread})
