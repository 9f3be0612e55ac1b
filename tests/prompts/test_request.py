"""How the hooks of a prompt find each other, and what the ledger lists."""

import os

import pytest

from bellhop.base import state
from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.prompts import ledger
from bellhop.prompts.request import START_SECONDS, Answer, Request, announce_judge
from tests.support import payload

RAW = payload("PermissionRequest.Bash")
BASH = Event(RAW)
ALLOW = Answer(replies.allow_request(), "Allowed")


def wait_for_judge(event):
    with Request(event, "dialog") as request:
        return request.wait_for_judge()


def test_the_first_answer_wins_even_if_the_ledger_is_deleted():
    dialog, slack = Request(BASH, "dialog"), Request(BASH, "slack")
    state.remove(ledger.RECORD)
    assert slack.answer(ALLOW, "Allowed") == ALLOW.reply
    assert dialog.answer(ALLOW, "Allowed") is None
    assert not dialog.is_open()


def test_a_call_that_is_made_twice_is_two_requests():
    judges = [Request(BASH, "judge"), Request(BASH, "judge")]
    judges[0].answer(ALLOW, "Harmless.")
    assert [Request(BASH, "dialog").is_open() for _ in range(2)] == [False, True]


def test_an_old_answer_to_the_same_call_is_not_believed(world):
    Request(BASH, "judge").answer(ALLOW, "Harmless.")
    world.now += ledger.JOIN_SECONDS + 1
    assert Request(BASH, "dialog").is_open()


def test_waiting_is_instant_with_no_judge(world):
    start = world.now
    assert (wait_for_judge(BASH), world.now) == ("", start)


def test_a_hook_that_starts_first_waits_for_an_announced_judge(world):
    announce_judge(BASH)
    run = world.start(wait_for_judge, RAW)
    other = world.start(wait_for_judge, RAW | {"tool_input": {"command": "frub"}})
    world.sleep(1)
    with Request(BASH, "judge") as judge:
        world.sleep(START_SECONDS)
        assert other.ended and not run.ended
        judge.leave_opinion("Unsure.")
    world.sleep(0.1)
    assert run.reply == "Unsure."


@pytest.mark.parametrize("pid", [2**30, 10**30, -1])
def test_a_judge_that_was_killed_is_not_waited_for(world, pid):
    judge = Request(BASH, "judge")
    with ledger.editing() as entries:
        entries[judge.entry.id].hooks["judge"] = pid
    assert wait_for_judge(BASH) == ""


@pytest.mark.parametrize("damage", [7, [], [None] * 12, {"answered_by": "judge"}])
def test_a_damaged_entry_is_passed_over(damage):
    state.write(ledger.RECORD, {"a": damage})
    assert Request(BASH, "dialog").is_open()


def test_what_is_waiting(world, client_says):
    def waiting():
        return [(entry.kind, entry.wants, entry.client) for entry in ledger.waiting()]

    client_says("waiting")
    event = Event(RAW | {"tool_input": {"command": "frob --token hunter2"}})
    with Request(event, "alert"), Request(event, "judge"):
        assert waiting() == []
    world.now += 3600
    assert waiting() == [("permission", "Bash: frob --token ***", os.getpid())]
    client_says("busy")
    assert waiting() == []
    client_says("waiting")
    assert waiting() == []


def test_the_ledger_stays_small(world):
    for number in range(50):
        with Request(Event(RAW | {"prompt_id": str(number)}), "dialog"):
            world.now += 10
    assert len(ledger.read()) <= 2
