"""`bellhop slack` and `bellhop try slack`."""

import json
import os
import sys
from typing import Annotated

import typer

from bellhop.base import config, secrets, text
from bellhop.base.errors import BellhopError
from bellhop.cli.options import AsJson
from bellhop.client.event import Event
from bellhop.notify import slack_alert
from bellhop.notify.alert import SAMPLE
from bellhop.prompts.plugin import require_plugin
from bellhop.slack import api, credential, messages
from bellhop.slack.credential import SLACK_API, Login
from bellhop.slack.messages import STATUSES, TEXT_LIMIT
from bellhop.slack.settings import SlackSettings
from bellhop.slack_answers import setup as answers_setup

app = typer.Typer(name="slack")
try_app = typer.Typer()

VARIABLES = ("BELLHOP_SLACK_TOKEN", "BELLHOP_SLACK_WEBHOOK")
GREETING = "Bellhop will post here when Claude needs you and you are away."
STEPS = """Make an app at https://api.slack.com/apps, then do one of these:
  Webhook:   turn on Incoming Webhooks, add one for a channel, and copy its address.
  Bot token: add the scope chat:write under OAuth & Permissions, install the app, copy its
             xoxb- token, and /invite the app to a channel. Each session then gets one thread."""


@app.callback(invoke_without_command=True)
def show(
    context: typer.Context,
    as_json: AsJson = False,
) -> None:
    """Get alerts in Slack when you are away, or post a message.

    Example: bellhop slack setup
    """
    if context.invoked_subcommand:
        return
    if as_json:
        print(json.dumps(stored_facts() | vars(SlackSettings.load())))
    elif credential.exists():
        print(describe(credential.load()))
    else:
        print("Slack is not set up. Run `bellhop slack setup`.")


@app.command()
def setup(
    answers: Annotated[
        bool, typer.Option("--answers", help="Also answer prompts from Slack, in a direct message.")
    ] = False,
    user: Annotated[str, typer.Option(help="With --answers: your member ID, as U012AB3CD.")] = "",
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
    if user and not answers:
        raise BellhopError("--user names who may answer prompts, so it needs --answers.")
    blank = Login(channel=channel.strip(), api_url=api_url.rstrip("/") + "/")
    login = connect_for_answers(blank, user) if answers else connect_for_alerts(blank)
    credential.save(login)
    print("Slack took a test message.")
    print(f"The credential is in {credential.path()}, which only you can read.")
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


def connect_for_alerts(blank: Login) -> Login:
    secret = read_secret("Webhook or bot token", STEPS)
    login = Login(webhook=secret) if "://" in secret else blank._replace(token=secret)
    if secret.startswith("xox") and not login.channel and sys.stdin.isatty():
        login = login._replace(channel=typer.prompt("Channel, such as #claude").strip())
    check(login)
    api.post(login, messages.compose(GREETING))
    return login


def connect_for_answers(blank: Login, user: str) -> Login:
    require_plugin()
    print(answers_setup.instructions())
    login = blank._replace(token=read_secret("Bot token"))
    answers_setup.require_bot(login)
    if not (user or sys.stdin.isatty()):
        raise BellhopError("give your member ID with --user. Nothing was saved.")
    user = user or typer.prompt("Your member ID")
    check(login._replace(channel=user))
    login = answers_setup.connect(login, user)
    if blank.channel:  # Alerts go there, and not to the direct message that was just tried.
        api.post(login, messages.compose(GREETING))
    return login


def check(login: Login) -> None:
    if problem := credential.fault(login):
        raise BellhopError(f"{problem} Nothing was saved. See `bellhop slack setup --help`.")


def read_secret(what: str, steps: str = "") -> str:
    for name in VARIABLES:
        if secret := os.environ.get(name, "").strip():
            print(f"Using {name}.")
            return secret
    if not sys.stdin.isatty():
        raise BellhopError(
            "run this in your own terminal, where the prompt hides what you type, "
            f"or set {' or '.join(VARIABLES)}."
        )
    print(steps)
    return str(typer.prompt(f"{what} (hidden)", hide_input=True)).strip(" \t\"'")


def stored_facts() -> dict[str, str | None]:
    """What can be shown of the credential."""
    if not credential.exists():
        return {"method": None, "channel": "", "answers_from": ""}
    login = credential.load()
    method = "webhook" if login.webhook else "token"
    return {"method": method, "channel": login.channel, "answers_from": login.answers_from}


def describe(login: Login) -> str:
    settings = SlackSettings.load()
    where = login.channel
    if login.webhook:
        where = "the webhook's channel"
    elif login.channel == login.answers_in:
        where = "your direct message"
    what = "with their details" if settings.details else "naming only the session and the event"
    lines = [
        f"Alerts go to {where} once you have been away for {settings.away_seconds:g} s, {what}."
    ]
    if login.answers_from:
        lines.append(f"Prompts arrive whole and masked, and {login.answers_from} can answer them.")
    return "\n".join(map(text.visible, lines))
