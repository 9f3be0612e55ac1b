"""Alerts beside the other hooks of a prompt, and for a client that waits for something else."""

import pytest

from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.notify import mute
from bellhop.prompts import away, ledger
from bellhop.prompts.request import Answer, Request
from bellhop.slack import credential
from tests.support import configure, payload

BASH, NOTICE = "PermissionRequest.Bash", "Notification.permission_prompt"


def other_hook(role, name=BASH):
    return Request(Event(payload(name, session_id="one")), role)


@pytest.fixture
def with_answers():
    credential.save(
        credential.Login(token="xoxb-1", channel="D1", answers_from="U1", answers_in="D1")
    )


@pytest.mark.parametrize("name", [BASH, "Stop"])
def test_what_slack_can_answer_is_not_posted_as_an_alert_too(desk, with_answers, name):
    desk.leave()
    other_hook("slack", name)
    desk.send(name)
    assert (len(desk.banners), desk.posted) == (1, [])


def test_the_alert_is_posted_if_the_answerable_message_fails(desk, with_answers):
    desk.leave()
    desk.after(303, other_hook("slack").__exit__)
    desk.send(BASH)
    assert len(desk.posted) == 1


@pytest.mark.parametrize("seconds", [3, 600])
def test_what_away_declines_raises_no_alert(desk, seconds):
    away.begin(away.Away(desk.now))
    declining = other_hook("away")
    decline = Answer(replies.deny_request("Away."), "Declined")
    desk.after(seconds, lambda: declining.answer(decline, "away"))
    desk.send(BASH)
    desk.send(NOTICE)
    assert desk.banners == []


def test_leaving_while_a_prompt_is_open_posts_nothing_before_it_is_declined(desk):
    credential.save(credential.Login(webhook="https://hooks.slack.com/services/T/B/x"))
    declining = other_hook("away")
    decline = Answer(replies.deny_request("Away."), "Declined")
    desk.after(60, lambda: away.begin(away.Away(desk.now)))
    desk.after(62, lambda: declining.answer(decline, "away"))
    desk.send(BASH)
    assert desk.posted == []


def test_what_away_leaves_to_wait_goes_to_slack_without_the_usual_delay(desk):
    credential.save(credential.Login(webhook="https://hooks.slack.com/services/T/B/x"))
    away.begin(away.Away(desk.now - 60))
    asked = desk.now
    other_hook("away").__exit__()
    desk.send(BASH)
    assert (len(desk.banners), len(desk.posted)) == (1, 1) and desk.now - asked < 5


@pytest.mark.parametrize("notification", ["permission_prompt", "idle_prompt", "something_new"])
def test_any_other_cause_of_waiting_alerts_once(desk, notification):
    desk.after(0.1, lambda: desk.report("busy"))
    desk.report("waiting")
    desk.send(BASH)  # It is answered before its notification comes.
    desk.report("waiting", waitingFor="sandbox request")
    for _ in range(2):
        desk.send(NOTICE, notification_type=notification)
    assert desk.banners == [("app needs you", "Sandbox request")]


def test_a_sandboxs_request_is_not_taken_for_the_prompt_before_it(desk):
    desk.send(BASH)
    desk.send(NOTICE, message="A sandboxed command needs network access")
    assert desk.banners[1] == ("app needs you", "A sandboxed command needs network access")


def test_a_notification_with_nothing_waiting_is_quiet(desk):
    desk.report("idle")
    desk.send(NOTICE, notification_type="auth_success")
    assert desk.banners == []


def test_a_muted_prompt_is_still_listed(desk):
    mute.start(60)
    desk.report("waiting")
    desk.send(BASH)
    assert (desk.banners, [entry.wants for entry in ledger.waiting()]) == ([], ["Bash: npm test"])


def test_monitor_is_described_as_bash_is(desk):
    desk.send(BASH, tool_name="Monitor", tool_input={"description": "Logs", "command": "tail -f x"})
    assert desk.banners == [("app needs permission", "Monitor: tail -f x")]


@pytest.mark.parametrize(
    "words",
    [
        "curl -H 'Authorization: Bearer {}' https://example.com",
        "x" * 175 + " API_KEY={} deploy",
        "cat <<EOF\npassword: {}\nEOF",
        "psql postgres://app:{}@db/app",
    ],
)
def test_no_channel_gets_a_secret(desk, words):
    secret = "Zq8hunter2Vb71xK"
    credential.save(credential.Login(webhook="https://hooks.slack.com/services/T/B/x"))
    phrases = dict.fromkeys(("permission", "finished"), "{project} {detail}")
    configure(voice={"enabled": True, "phrases": phrases}, slack={"details": True})
    desk.report("busy", name=f"token={secret}", nameSource="user")
    desk.send(BASH, tool_input={"command": words.format(secret)})
    desk.work(60, last_assistant_message=words.format(secret))
    assert len(desk.banners) == len(desk.spoken) == len(desk.posted) == 2
    assert secret[:4] not in str((desk.banners, desk.spoken, desk.posted))
