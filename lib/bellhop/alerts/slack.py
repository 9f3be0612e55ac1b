"""Posts to Slack through slack-sdk, and explains a refusal."""

import time
from contextlib import suppress
from http.client import HTTPException
from typing import Any, NamedTuple

from slack_sdk import WebClient, WebhookClient
from slack_sdk.errors import SlackApiError, SlackClientError

from bellhop.alerts import slack_login, slack_message
from bellhop.alerts.alert import Alert, one_line
from bellhop.alerts.slack_login import Login
from bellhop.alerts.slack_message import Message
from bellhop.base import state
from bellhop.base.errors import BellhopError

TIMEOUT = 10
RETRIES = 2
LONGEST_RETRY_SECONDS = 30  # slack-sdk's own retry would sleep for as long as Slack asks, which can be an hour.
SET_UP_AGAIN = "run `bellhop slack setup` again"
REMEDIES = {
    **dict.fromkeys(
        ("invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive", "invalid_token"),
        f"The credential is wrong or revoked. Copy it from the Slack app's page, and {SET_UP_AGAIN}.",
    ),
    **dict.fromkeys(
        ("no_service", "no_service_id", "no_active_hooks", "no_team"),
        f"The webhook is wrong or removed. Make a new one, and {SET_UP_AGAIN}.",
    ),
    **dict.fromkeys(("is_archived", "channel_is_archived"), f"The channel is archived. To change it, {SET_UP_AGAIN}."),
    **dict.fromkeys(("action_prohibited", "restricted_action"), "An admin has restricted posting in that channel."),
    "channel_not_found": f"Check the channel, invite the app to it if it is private, and {SET_UP_AGAIN}.",
    "not_in_channel": "Type /invite and the app's name in that channel.",
    "missing_scope": "Give the app the scope chat:write, and reinstall it in the workspace.",
}


class Answer(NamedTuple):
    status: int
    headers: dict[str, Any]
    error: str = ""
    ts: str = ""  # The id of the message, which a webhook does not give.


def post_alert(alert: Alert, details: bool) -> None:
    """With a bot token, a session's first alert starts a thread and the rest join it."""
    login, message = slack_login.load(), slack_message.for_alert(alert, details)
    if login.webhook or not alert.session:
        post(login, message)
        return
    name = f"slack-thread-{alert.session}"
    with state.turn(name):
        match state.read(name):
            case {"channel": login.channel, "ts": str(ts)}:
                post(login, message | {"thread_ts": ts})
            case _:
                ts = post(login, message)
        with suppress(OSError):
            state.write(name, {"channel": login.channel, "ts": ts})


def post(login: Login, message: Message) -> str:
    """Returns the message's id, where Slack gives one."""
    answer = _request(login, message)
    for _ in range(RETRIES):
        if answer.status != 429 or _retry_after(answer) > LONGEST_RETRY_SECONDS:
            break
        time.sleep(_retry_after(answer))
        answer = _request(login, message)
    if answer.status == 429:
        raise BellhopError(f"Slack is limiting the rate of messages (429). Try again in {_retry_after(answer)} s.")
    if answer.error:
        remedy = REMEDIES.get(answer.error, "")
        raise BellhopError(f"Slack refused the message: {_without_secrets(answer.error, login)}. {remedy}".strip())
    return answer.ts


def _request(login: Login, message: Message) -> Answer:
    try:
        return _by_webhook(login, message) if login.webhook else _by_token(login, message)
    except (OSError, HTTPException, SlackClientError, ValueError) as error:
        reason = _without_secrets(str(getattr(error, "reason", error)), login)
        raise BellhopError(f"Slack could not be reached: {reason}. Check the network and any proxy.") from None


def _by_webhook(login: Login, message: Message) -> Answer:
    response = WebhookClient(login.webhook, timeout=TIMEOUT).send_dict(message)
    word = response.body.strip()
    error = "" if word == "ok" else word if word.isidentifier() else _unexpected(response.status_code)
    return Answer(response.status_code, response.headers, error)


def _by_token(login: Login, message: Message) -> Answer:
    client = WebClient(login.token, base_url=login.api_url, timeout=TIMEOUT)
    try:
        response = client.chat_postMessage(channel=login.channel, **message)
    except SlackApiError as refusal:
        response = refusal.response
    data = response.data if isinstance(response.data, dict) else {}
    word = str(data.get("error"))
    error = (
        "" if data.get("ok") else word if "error" in data and word.isidentifier() else _unexpected(response.status_code)
    )
    return Answer(response.status_code, response.headers, error, str(data.get("ts", "")))


def _unexpected(status: int) -> str:
    return f"HTTP {status}, with an answer that is not Slack's usual one"


def _retry_after(answer: Answer) -> int:
    seconds = {name.lower(): str(value) for name, value in answer.headers.items()}.get("retry-after", "")
    return int(seconds) if seconds.isdecimal() else 1


def _without_secrets(words: str, login: Login) -> str:
    return one_line(words.replace(login.webhook or login.token, "***"))
