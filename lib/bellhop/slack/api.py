"""Posts to Slack through slack-sdk, and explains a refusal.

Slack's answer                     What happens
429, with a wait of up to 30 s     It waits and tries again, twice at most.
429, with a longer wait            It stops, and says when to try again.
`ok: false`, or a webhook's error  It names the error, with the remedy for a common one.
"""

import ssl
import sys
import time
from functools import cache
from http.client import HTTPException
from typing import Any

import truststore
from slack_sdk import WebClient, WebhookClient
from slack_sdk.errors import SlackApiError, SlackClientError

from bellhop.base import secrets, text
from bellhop.base.errors import BellhopError
from bellhop.slack.credential import Login
from bellhop.slack.messages import Message

TIMEOUT = 10
RETRIES = 2
RATE_LIMITED = "ratelimited"
# slack-sdk's own retry would sleep for as long as Slack asks, which can be an hour.
LONGEST_RETRY_SECONDS = 30
# What slack-sdk raises when there is no answer, or one that it cannot read.
NETWORK_ERRORS = (OSError, HTTPException, SlackClientError, ValueError)

SET_UP_AGAIN = "run `bellhop slack setup` again"
BAD_TOKEN = (
    f"The credential is wrong or revoked. Copy it from the Slack app's page, and {SET_UP_AGAIN}."
)
BAD_WEBHOOK = f"The webhook is wrong or removed. Make a new one, and {SET_UP_AGAIN}."
ARCHIVED = f"The channel is archived. To change it, {SET_UP_AGAIN}."
RESTRICTED = "An admin has restricted posting in that channel."
NO_CHANNEL = f"Check the channel, invite the app to it if it is private, and {SET_UP_AGAIN}."
REMEDIES = {
    "invalid_auth": BAD_TOKEN,
    "not_authed": BAD_TOKEN,
    "token_revoked": BAD_TOKEN,
    "token_expired": BAD_TOKEN,
    "account_inactive": BAD_TOKEN,
    "invalid_token": BAD_TOKEN,
    "no_service": BAD_WEBHOOK,
    "no_service_id": BAD_WEBHOOK,
    "no_active_hooks": BAD_WEBHOOK,
    "no_team": BAD_WEBHOOK,
    "is_archived": ARCHIVED,
    "channel_is_archived": ARCHIVED,
    "action_prohibited": RESTRICTED,
    "restricted_action": RESTRICTED,
    "channel_not_found": NO_CHANNEL,
    "not_in_channel": "Type /invite and the app's name in that channel.",
    "missing_scope": "Give the app the scope chat:write, and reinstall it in the workspace.",
}


class CallFailed(BellhopError):
    """`error` is Slack's word for it, or empty with no answer. `retry_after` is 0 unless a 429."""

    def __init__(self, message: str, error: str = "", retry_after: int = 0) -> None:
        super().__init__(message)
        self.error = error
        self.retry_after = retry_after


def call(login: Login, method: str, timeout: int = TIMEOUT, **arguments: Any) -> dict[str, Any]:
    """Tries one Web API method once, with the bot token. Raises CallFailed."""
    client = WebClient(login.token, base_url=login.api_url, timeout=timeout, ssl=_system_trust())
    try:
        # Each method of slack-sdk knows whether Slack wants JSON or a form.
        response = getattr(client, method.replace(".", "_"))(**arguments)
    except SlackApiError as refusal:
        response = refusal.response
    except NETWORK_ERRORS as error:
        raise _unreachable(error, login) from None
    data = response.data if isinstance(response.data, dict) else {}
    if not data.get("ok"):
        raise _refused(response.status_code, response.headers, str(data.get("error", "")), login)
    return data


def post(login: Login, message: Message) -> str:
    """Returns the message's id, which a webhook does not give."""
    for _ in range(RETRIES):
        try:
            return _post_once(login, message)
        except CallFailed as failure:
            if failure.error != RATE_LIMITED or failure.retry_after > LONGEST_RETRY_SECONDS:
                raise
            time.sleep(failure.retry_after)
    return _post_once(login, message)


def _post_once(login: Login, message: Message) -> str:
    if not login.webhook:
        posted = call(login, "chat.postMessage", channel=login.channel, **message)
        return str(posted.get("ts", ""))
    client = WebhookClient(login.webhook, timeout=TIMEOUT, ssl=_system_trust())
    try:
        response = client.send_dict(message)
    except NETWORK_ERRORS as error:
        raise _unreachable(error, login) from None
    if response.body.strip() != "ok":
        raise _refused(response.status_code, response.headers, response.body.strip(), login)
    return ""


@cache
def _system_trust() -> ssl.SSLContext:
    """Python from python.org has no certificates of its own until a separate step is run."""
    if sys.platform != "darwin":
        # These are the system's too, and truststore would load them again for each connection.
        context = ssl.create_default_context()
        if context.get_ca_certs():
            return context
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _refused(status: int, headers: dict[str, Any], error: str, login: Login) -> CallFailed:
    if status == 429:
        seconds = _retry_after(headers)
        advice = f"Slack is limiting the rate of messages (429). Try again in {seconds} s."
        return CallFailed(advice, RATE_LIMITED, seconds)
    if (
        not error.isidentifier()
    ):  # Slack names an error in one word. This is a proxy or a sign-in page.
        error = f"HTTP {status}, with an answer that is not Slack's usual one"
    error = _without_secrets(error, login)
    return CallFailed(
        f"Slack refused the message: {error}. {REMEDIES.get(error, '')}".strip(), error
    )


def _retry_after(headers: dict[str, Any]) -> int:
    seconds = {name.lower(): str(value) for name, value in headers.items()}.get("retry-after", "")
    return int(seconds) if seconds.isdecimal() else 1


def _unreachable(error: Exception, login: Login) -> CallFailed:
    cause = getattr(error, "reason", error)
    advice = "Check the network and any proxy."
    if isinstance(cause, ssl.SSLCertVerificationError):
        advice = "Behind a proxy, add its certificate to those that the system trusts."
    reason = _without_secrets(str(cause), login)
    return CallFailed(f"Slack could not be reached: {reason}. {advice}")


def _without_secrets(words: str, login: Login) -> str:
    return text.one_line(words.replace(login.webhook or login.token, secrets.MASK))
