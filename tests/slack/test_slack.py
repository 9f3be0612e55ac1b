"""The layout and the credentials. tests/e2e/test_slack.py has the posting."""

import html
import random

import pytest
from slack_sdk.models.blocks import Block

from bellhop.base import files
from bellhop.slack import api, credential
from bellhop.slack.credential import Login
from bellhop.slack.messages import compose
from tests.support import bellhop


def texts(message):
    return [block.get("text") or block["elements"][0] for block in message["blocks"]]


def test_the_layout_has_an_optional_title_and_status():
    full = compose("Staging is up", "Release", "success", "app")
    assert [block["type"] for block in full["blocks"]] == ["header", "section", "context"]
    assert [part["text"] for part in texts(full)] == [
        "Release",
        "Staging is up",
        "✅ Success · app",
    ]
    assert full["text"] == "Release: Staging is up"
    assert [part["text"] for part in texts(compose("Two\r\nlines"))] == ["Two\nlines"]


def test_any_text_fits_slacks_limits_and_pings_nobody():
    chance = random.Random(3)
    pieces = [
        "<!channel>",
        "<@U1>",
        "@here",
        "&",
        "&lt;",
        "🙂",
        "é",
        "a" * 50,
        "\n",
        "\x1b",
        "\ud800",
    ]
    for _ in range(200):
        body, title, project = (
            "x" + "".join(chance.choices(pieces, k=chance.choice((3, 40, 900)))) for _ in range(3)
        )
        message = compose(body, title, "info", project)
        for block in Block.parse_all(message["blocks"]):
            block.validate_json()
        assert message["mrkdwn"] is False
        assert {part["type"] for part in texts(message)} == {"plain_text"}
        sent = [*(part["text"] for part in texts(message)), message["text"]]
        for words, limit in zip(sent, (150, 3000, 300, 3000), strict=True):
            assert len(words.encode("utf-16-le")) <= 2 * limit
            assert html.escape(html.unescape(words), quote=False) == words, (
                "a bare <, > or &, or a split entity"
            )


def test_only_text_past_the_limit_is_cut():
    assert texts(compose("a" * 3000))[0]["text"] == "a" * 3000
    assert texts(compose("a" * 20_000_000))[0]["text"] == "a" * 2999 + "…"


@pytest.mark.parametrize(
    ("secret", "args", "message"),
    [
        ("http://hooks.slack.com/services/hush", [], "a webhook is an address like https://"),
        ("https://hooks.slack.com/services/hu sh", [], "no spaces"),
        ("xapp-1-hush", [], "starts with xoxb-"),
        ("xoxb-1-hush", [], "needs a channel"),
        (
            "xoxb-1-hush",
            ["--channel", "c", "--api-url", "http://example.com/api"],
            "must look like https://",
        ),
    ],
)
def test_a_wrong_credential_is_explained_and_neither_repeated_nor_saved(
    monkeypatch, secret, args, message
):
    monkeypatch.setenv("BELLHOP_SLACK_TOKEN", secret)
    result = bellhop("slack", "setup", *args)
    assert message in str(result.exception)
    assert secret not in f"{result.output} {result.exception}"
    assert not credential.exists()


def test_a_credential_is_not_taken_from_a_pipe():
    assert "your own terminal" in str(bellhop("slack", "setup", input="xoxb-1-hush\n").exception)


@pytest.mark.parametrize(
    "login", [Login(webhook="https://hooks.slack.com/hush"), Login("", "xoxb-hush", "#claude")]
)
def test_the_credential_is_never_shown_and_off_deletes_it(login):
    credential.save(login)
    printed = bellhop("slack").output + bellhop("slack", "--json").output + repr(login)
    assert "away for 300 s" in printed and "hush" not in printed
    bellhop("slack", "off")
    assert "not set up" in str(bellhop("slack", "send", "Hello").exception)


def test_a_damaged_credential_file_is_named():
    files.write(credential.path(), '{"webhook": ["hush"]}')
    message = str(bellhop("try", "slack").exception)
    assert "slack.json" in message and "hush" not in message


@pytest.mark.parametrize(
    ("args", "message"), [([" "], "is empty"), (["Hi", "--status", "sucess"], '"success"?')]
)
def test_a_bad_message_is_refused(args, message):
    credential.save(Login(webhook="https://hooks.slack.com/hush"))
    assert message in str(bellhop("slack", "send", *args).exception)


def test_setup_for_answers_gives_the_manifest_and_the_notice_and_stores_the_member(monkeypatch):
    replies = {"conversations.open": {"channel": {"id": "D1"}}}
    monkeypatch.setattr(api, "call", lambda login, method, **_: replies.get(method, {"ts": "1"}))
    monkeypatch.setenv("BELLHOP_SLACK_TOKEN", "xoxb-1-hush")
    printed = bellhop("slack", "setup", "--answers", "--user", "u012ab").output
    assert "oauth_config" in printed and "will be sent to Slack" in printed
    assert "U012AB can answer" in printed and "hush" not in printed
    assert credential.load() == Login(
        "", "xoxb-1-hush", "D1", answers_from="U012AB", answers_in="D1"
    )


@pytest.mark.parametrize(
    ("secret", "args", "message"),
    [
        ("https://hooks.slack.com/hush", "--answers --user U1", "need a bot token"),
        ("xoxb-1-hush", "--answers", "with --user"),
        ("xoxb-1-hush", "--user U1", "needs --answers"),
        ("xoxb-1-hush", "--answers --user U1 --api-url http://example.com", "must look like https"),
    ],
)
def test_a_wrong_setup_for_answers_saves_nothing(monkeypatch, secret, args, message):
    monkeypatch.setenv("BELLHOP_SLACK_TOKEN", secret)
    assert message in str(bellhop("slack", "setup", *args.split()).exception)
    assert not credential.exists()


def test_a_credential_from_before_answers_opens_whole():
    files.write(credential.path(), '{"token": "xoxb-1-hush", "channel": "#claude"}')
    assert credential.load() == Login(token="xoxb-1-hush", channel="#claude")
