"""`bellhop away` and `bellhop back`, and the hook between them."""

import pytest

from bellhop.away import hook
from bellhop.away.hook import handle
from bellhop.base import files, state
from bellhop.checkpoints.record import Checkpoint
from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.prompts import away
from bellhop.prompts.request import Answer, Request, announce_judge
from bellhop.sessions import endings
from bellhop.slack_answers import hook as slack_hook
from tests.slack_answers.workspace import Refused
from tests.support import bellhop, payload

BASH = payload("PermissionRequest.Bash")
TYPED = payload("UserPromptSubmit")


def running(command, **changes):
    return BASH | {"tool_input": {"command": command}} | changes


def told(event):
    """What Claude is told, which is never an approval."""
    reply = handle(Event(event))
    assert not reply or replies.decision_in(reply) == "deny"
    return replies.reason_in(reply or {})


@pytest.mark.parametrize(
    "name", ["Bash", "Bash.subagent", "Edit", "AskUserQuestion.multi", "ExitPlanMode"]
)
def test_each_kind_of_prompt_is_declined_at_once(name):
    event = payload(f"PermissionRequest.{name}")
    assert not told(event)
    bellhop("away")
    message = told(event)
    for words in (
        "is away",
        "same end another way",
        "does not depend on it",
        "list what is waiting",
    ):
        assert words in message


def test_a_prompt_waits_until_the_user_says_that_they_are_away(world, client_says):
    client_says("waiting")
    run = world.start(handle, BASH)
    subagent = world.start(handle, payload("PermissionRequest.Bash.subagent"))
    world.sleep(60)
    assert not run.ended
    assert subagent.ended and not subagent.reply  # Its hook would hide it from the terminal.
    bellhop("away")
    world.sleep(2)
    assert run.decision["behavior"] == "deny"


@pytest.mark.parametrize("approves", [True, False])
def test_the_judge_comes_first(world, approves):
    bellhop("away")
    announce_judge(Event(BASH))
    run = world.start(handle, BASH)
    world.sleep(2)
    with Request(Event(BASH), "judge") as judge:
        world.sleep(10)
        assert not run.ended
        if approves:
            assert judge.answer(Answer(replies.allow_request(), "Allowed"), "Harmless.")
    world.sleep(1)
    assert run.ended and bool(run.reply) is not approves


def test_slack_has_ten_minutes(world, slack):
    bellhop("away")
    run = world.start(handle, BASH)
    world.sleep(1)
    world.start(slack_hook.handle, BASH)
    world.sleep(10)
    world.now += 585
    world.sleep(2)
    assert not run.ended
    world.sleep(5)
    assert run.decision["behavior"] == "deny"
    assert slack.prompts[0].text.endswith("Declined because you are away.")


def test_unless_it_cannot_answer(world, slack):
    def refuse(method):
        raise Refused("token_revoked")

    slack.trouble = refuse
    bellhop("away")
    run = world.start(handle, BASH)
    world.start(slack_hook.handle, BASH)
    world.sleep(3)
    assert run.decision["behavior"] == "deny"


def test_a_session_that_keeps_asking_is_left_to_wait():
    bellhop("away")
    assert [bool(told(BASH)) for _ in range(3)] == [True, True, False]
    declined = [bool(told(running(f"frob {n}", session_id="b"))) for n in range(21)]
    assert declined == [True] * hook.MOST_FOR_ONE_SESSION + [False]
    assert told(BASH | {"session_id": "c"})
    assert (
        "  declined Bash: npm test (2 times)\n  waiting  Bash: npm test" in bellhop("back").output
    )
    bellhop("away")
    assert told(BASH)


def test_it_ends_at_its_time(world):
    bellhop("away", "1h30m")
    world.now += 5399
    assert told(BASH)
    world.now += 2
    assert not told(running("frob"))
    assert "declined Bash: npm test" in bellhop("back").output


def test_it_ends_when_the_user_types_and_at_no_wake_up(world, client_says, monkeypatch):
    typed_before = world.now * 1000
    world.sleep(1)
    bellhop("away")
    told(BASH)
    world.sleep(1)
    client_says("busy", promptedAt=typed_before)
    assert handle(Event(TYPED)) is None  # A scheduled prompt, or one that was queued earlier.
    client_says("busy", promptedAt=world.now * 1000)
    assert handle(Event(payload("UserPromptSubmit.rewake"))) is None
    with monkeypatch.context() as script:
        script.setenv("CLAUDE_CODE_SESSION_ATTENDED", "0")
        assert handle(Event(TYPED)) is None
    assert away.current()
    assert "bellhop back" in replies.message_in(handle(Event(TYPED)))
    assert not away.current()
    assert "declined Bash: npm test" in bellhop("back").output


def test_back_reports_by_session(world):
    assert "You were not away" in bellhop("back").output
    endings.record(endings.Ending("old", "blog", "finished", "Before lunch.", world.now - 5))
    bellhop("away")
    told(running("frob --password hunter2 \x1b[2J"))
    told(payload("PermissionRequest.ExitPlanMode", session_id="b", cwd="/srv/shop"))
    world.now += 2700
    endings.record(
        endings.Ending(BASH["session_id"], "app", "finished", "Two tasks done.", world.now)
    )
    endings.record(endings.Ending("c", "docs", "failed", "Overloaded", world.now))
    deleted, refused = (
        Checkpoint("/srv/shop", "rm -r old", "b"),
        Checkpoint("/srv/shop", "rm x", "b"),
    )
    deleted.is_finished = True
    deleted.save()
    refused.save()
    opening, *sessions = bellhop("back").output.strip().split("\n\n")
    assert opening.startswith("You were away for 45m")
    assert sessions == [
        "app\n  declined Bash: frob --password *** \\x1b[2J\n  finished Two tasks done.",
        f"shop\n  declined Add a greeting\n  undo     bellhop undo {deleted.id} (rm -r old)",
        "docs\n  failed   Overloaded",
    ]
    assert not away.current()


@pytest.mark.parametrize("duration", ["soon", "2", "0m", "8d"])
def test_a_bad_duration_changes_nothing(duration):
    assert "duration" in str(bellhop("away", duration).exception)
    assert not away.current()


@pytest.mark.parametrize(
    "stored", [{}, {"since": "x", "until": None}, {"since": 1.0, "until": 1e300}]
)
def test_a_damaged_record_is_no_absence(stored):
    state.write(away.RECORD, stored)
    assert not told(BASH)


def test_it_is_refused_where_nothing_would_decline(home):
    files.write_json(f"{home}/.claude/settings.json", {"enabledPlugins": {"alerts@bellhop": True}})
    assert "interactive-notifications" in str(bellhop("away").exception)
    assert not away.current()


def test_it_names_a_session_whose_wait_it_cannot_decline(world, client_says):
    client_says("waiting", name="cart")
    assert "Answer cart before you go" in bellhop("away").output
    assert "Waiting for you now: cart." in bellhop("back").output
    world.start(handle, BASH)
    world.sleep(1)
    assert "cart" not in bellhop("away").output


def test_an_mcp_servers_form_is_cancelled():
    asked = {"hook_event_name": "Elicitation", "mcp_server_name": "docs", "message": "Which?"}
    assert handle(Event(asked)) is None
    bellhop("away")
    given = [handle(Event(asked)) for _ in range(3)]
    assert given[0]["hookSpecificOutput"]["action"] == "cancel" and given[2] is None
    assert "declined docs asks: Which? (2 times)" in bellhop("back").output
