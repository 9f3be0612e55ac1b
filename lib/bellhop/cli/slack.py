"""`bellhop slack` and `bellhop try slack`."""

import json
import os
import sys
from typing import Annotated

import typer

from bellhop.base import config, secrets, text
from bellhop.base.errors import BellhopError
from bellhop.client.event import Event
from bellhop.notify import slack_alert
from bellhop.notify.alert import SAMPLE
from bellhop.slack import api, credential, messages
from bellhop.slack.credential import SLACK_API, Login
from bellhop.slack.messages import STATUSES, TEXT_LIMIT
from bellhop.slack.settings import SlackSettings

app = typer.Typer(name="slack")
try_app = typer.Typer()

VARIABLES = ("BELLHOP_SLACK_TOKEN", "BELLHOP_SLACK_WEBHOOK")
STEPS = """Make an app at https://api.slack.com/apps, then do one of these:
  Webhook:   turn on Incoming Webhooks, add one for a channel, and copy its address.
  Bot token: add the scope chat:write under OAuth & Permissions, install the app, copy its
             xoxb- token, and /invite the app to a channel. Each session then gets one thread."""


@app.callback(invoke_without_command=True)
def show(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Get alerts in Slack when you are away, or post a message.

    Example: bellhop slack setup
    """
    if context.invoked_subcommand:
        return
    login = credential.load() if credential.exists() else None
    if as_json:
        method = login and ("webhook" if login.webhook else "token")
        print(
            json.dumps(
                {"method": method, "channel": login.channel if login else ""}
                | vars(SlackSettings.load())
            )
        )
    else:
        print(describe(login) if login else "Slack is not set up. Run `bellhop slack setup`.")


@app.command()
def setup(
    channel: Annotated[
        str, typer.Option(help="Where a bot token posts: a channel's name or id, or your id.")
    ] = "",
    api_url: Annotated[
        str, typer.Option(help="For a bot token on another host, such as GovSlack.")
    ] = SLACK_API,
) -> None:
    """Store a webhook or a bot token, after posting a test message with it.

    It is read from BELLHOP_SLACK_TOKEN or BELLHOP_SLACK_WEBHOOK, or else at a hidden prompt.
    """
    secret = read_secret()
    if "://" in secret:
        login = Login(webhook=secret)
    else:
        if not channel and secret.startswith("xox") and sys.stdin.isatty():
            channel = typer.prompt("Channel, such as #claude")
        login = Login(token=secret, channel=channel.strip(), api_url=api_url.rstrip("/") + "/")
    if problem := credential.fault(login):
        raise BellhopError(f"{problem} Nothing was saved. See `bellhop slack setup --help`.")
    api.post(
        login, messages.compose("Bellhop will post here when Claude needs you and you are away.")
    )
    credential.save(login)
    print(
        "Slack took a test message. "
        f"The credential is in {credential.path()}, which only you can read."
    )
    print(describe(login))


@app.command()
def send(
    message: Annotated[str, typer.Argument(help="The text, or - to read it from standard input.")],
    title: Annotated[str, typer.Option(help="A heading above the text.")] = "",
    status: Annotated[str, typer.Option(help=f"One of: {', '.join(STATUSES)}.")] = "",
) -> None:
    """Post a message now.

    Example: bellhop slack send "Staging is deployed" --title Release --status success
    """
    if status and status not in STATUSES:
        raise BellhopError(
            f"{config.unknown('status', status, STATUSES)} Choose from: {', '.join(STATUSES)}."
        )
    login = credential.load()
    if message == "-":
        message = sys.stdin.buffer.read(100 * TEXT_LIMIT).decode("utf-8-sig", errors="replace")
    if not message.strip():
        raise BellhopError("the message is empty.")
    api.post(login, messages.compose(message, title, status, Event({}).project_name))
    print("Posted to Slack.")
    if messages.escape(message, TEXT_LIMIT) != messages.escape(message, 10 * TEXT_LIMIT):
        print(f"The text was cut to Slack's limit of {TEXT_LIMIT} characters.")
    if secrets.mask(message[:TEXT_LIMIT]) != message[:TEXT_LIMIT]:
        print(f"What looked like a secret was replaced by {secrets.MASK}.")


@app.command()
def off() -> None:
    """Stop posting, and delete the stored credential."""
    if credential.exists():
        os.unlink(credential.path())
    print("Slack is off, and no credential is stored.")


@try_app.command("slack")
def send_sample() -> None:
    """Post a sample alert to Slack."""
    login = credential.load()
    api.post(login, slack_alert.compose(SAMPLE, details=True))
    print("Slack took a sample. If it did not reach you, open the channel and turn on its")
    print(f"notifications for all messages and for replies in threads.\n{describe(login)}")


def read_secret() -> str:
    for name in VARIABLES:
        if secret := os.environ.get(name, "").strip():
            print(f"Using {name}.")
            return secret
    if not sys.stdin.isatty():
        raise BellhopError(
            "run this in your own terminal, where the prompt hides what you type, "
            f"or set {' or '.join(VARIABLES)}."
        )
    print(STEPS)
    return str(typer.prompt("Webhook or bot token (hidden)", hide_input=True)).strip(" \t\"'")


def describe(login: Login) -> str:
    settings = SlackSettings.load()
    where = "the webhook's channel" if login.webhook else text.visible(login.channel)
    what = "with their details" if settings.details else "naming only the session and the event"
    return f"Alerts go to {where} once you have been away for {settings.away_seconds:g} s, {what}."
