"""When a prompt goes to Slack, how soon its answer takes effect, and what follows a failure."""

import random
from itertools import pairwise

import pytest

from bellhop.base import state
from bellhop.notify import mute
from bellhop.presence.user import Presence, Where
from bellhop.slack import budget
from bellhop.slack_answers import closing
from bellhop.slack_answers.hook import handle
from tests.slack_answers.workspace import Refused
from tests.support import bellhop, configure, payload

BASH = payload("PermissionRequest.Bash")
SUBAGENT = payload("PermissionRequest.Bash.subagent")
HERE = Presence(Where.PRESENT, focused=True)
YES = "white_check_mark"


def start_sessions(world, slack, count):
    """Each session's run, with its message."""
    waiting = []
    for number in range(count):
        event = BASH | {"session_id": f"s{number}", "tool_input": {"command": f"frob {number}."}}
        waiting.append((world.start(handle, event), f"frob {number}."))
    world.wait_for(
        lambda: len(slack.prompts) == count and all(len(m.offered) == 2 for m in slack.prompts)
    )
    return [(run, next(m for m in slack.prompts if call in m.text)) for run, call in waiting]


def failing(error, *methods, retry_after=0):
    def trouble(method):
        if method in methods or not methods:
            raise Refused(error, retry_after)

    return trouble


@pytest.mark.parametrize(("count", "seconds"), [(1, 4), (10, 20)])
def test_an_answer_takes_effect_soon_with_no_429(world, slack, count, seconds):
    """The gaps between polls bound the delay, whenever the tap comes."""
    polled = {}
    read = slack.reactions_get
    slack.reactions_get = lambda given: (
        polled.setdefault(given["timestamp"], []).append(world.now) or read(given)
    )
    waiting = start_sessions(world, slack, count)
    world.sleep(90)
    gaps = [b - a for times in polled.values() for a, b in pairwise(times)]
    print(max(gaps))
    assert max(gaps) + 0.5 < seconds
    rng = random.Random(count)
    for run, message in rng.sample(waiting, count):
        world.sleep(rng.uniform(0, 3))
        message.tap(YES)
        world.wait_for(lambda run=run: run.reply, seconds)
    assert slack.over_limit == []


def test_after_a_429_every_session_waits_and_then_recovers(world, slack):
    waiting = start_sessions(world, slack, 4)
    slack.trouble = failing("ratelimited", "conversations.replies", retry_after=30)
    world.wait_for(lambda: state.read(budget.RECORD).get("reactions.get", [0, 0])[1])
    world.sleep(0.5)
    calls = len(slack.calls["reactions.get"])
    slack.trouble = lambda method: None
    for _, message in waiting:
        message.tap(YES)
    world.sleep(28)
    assert len(slack.calls["reactions.get"]) == calls
    world.wait_for(lambda: all(run.reply for run, _ in waiting), 20)


def test_after_a_sleep_the_sessions_do_not_all_call_at_once(world, slack):
    waiting = start_sessions(world, slack, 10)
    world.sleep(20)
    world.now += 8 * 3600
    world.sleep(65)
    run, message = waiting[3]
    message.tap(YES)
    world.wait_for(lambda: run.reply, 20)
    assert slack.over_limit == []


def test_a_clock_that_is_set_back_stalls_nobody(world):
    budget.back_off("reactions.get", 5)
    world.now -= 3600
    waits = []
    assert budget.wait_for_turn("reactions.get", lambda seconds: waits.append(seconds) or True)
    assert waits == [0]


@pytest.mark.parametrize("method", ["reactions.get", "conversations.replies"])
@pytest.mark.parametrize("error", ["", "internal_error", "HTTP 503, from a proxy"])
def test_an_outage_approves_nothing_and_passes(world, slack, method, error):
    ((run, message),) = start_sessions(world, slack, 1)
    slack.trouble = failing(error, method)
    message.tap(YES)
    world.sleep(20)
    assert not run.ended
    slack.trouble = lambda method: None
    world.wait_for(lambda: run.reply, 10)


def test_a_message_is_posted_once_slack_is_back(world, slack):
    slack.trouble = failing("")
    world.start(handle, BASH)
    world.sleep(30)
    slack.trouble = lambda method: None
    world.sleep(10)
    assert len(slack.prompts) == 1


def test_a_revoked_token_leaves_the_prompt_to_the_terminal(world, slack):
    ((run, message),) = start_sessions(world, slack, 1)
    slack.trouble = failing("token_revoked")
    message.tap(YES)
    world.sleep(4)
    assert run.ended and run.reply is None


def test_a_later_hook_ends_a_message_that_could_not_be_ended(world, slack, monkeypatch):
    ((run, message),) = start_sessions(world, slack, 1)
    slack.trouble = failing("", "chat.update")
    message.tap(YES)
    world.wait_for(lambda: run.reply, 4)
    slack.trouble = lambda method: None
    (left,) = state.read(closing.RECORD).values()
    state.write(closing.RECORD, {message.ts: left | {"pid": 2**30}})
    world.start(handle, BASH)
    world.sleep(4)
    assert message.text.endswith("Allowed here.")
    assert list(state.read(closing.RECORD)) == [slack.prompts[1].ts]


@pytest.mark.parametrize(
    "presence", [HERE, Presence(Where.AWAY, 299), Presence(Where.PRESENT, focused=False)]
)
def test_nothing_is_sent_until_the_user_is_long_away(world, slack, presence):
    world.presence = presence
    world.start(handle, BASH)
    world.sleep(20)
    assert not slack.calls
    world.presence = Presence(Where.AWAY, 300)
    world.wait_for(lambda: slack.prompts, 3)


def test_where_presence_is_unknown_silence_counts_as_absence(world, slack):
    configure(slack={"away_seconds": 20})
    world.presence = Presence(Where.UNKNOWN)
    world.start(handle, BASH)
    world.sleep(19)
    assert not slack.calls
    world.wait_for(lambda: slack.prompts, 4)


def test_a_mute_holds_it_back_but_bellhop_away_sends_it(world, slack):
    bellhop("mute")
    assert mute.until()
    world.start(handle, BASH)
    world.sleep(10)
    assert not slack.calls
    world.presence = HERE
    bellhop("away")
    world.wait_for(lambda: slack.prompts, 3)


@pytest.mark.parametrize(
    ("event", "presence"),
    [(SUBAGENT, HERE), (SUBAGENT, Presence(Where.UNKNOWN)), (payload("Stop"), HERE)],
)
def test_the_terminal_is_not_held_for_a_user_who_may_be_there(world, slack, event, presence):
    configure(dialog={"reply_on_stop": True})
    world.presence = presence
    run = world.start(handle, event)
    world.sleep(0.01)
    assert run.ended and not slack.calls


def test_a_subagent_asks_at_once_and_lets_go_when_the_user_is_back(world, slack):
    world.presence = Presence(Where.AWAY, 30)
    run = world.start(handle, SUBAGENT)
    (message,) = world.wait_for(lambda: slack.prompts, 1)
    world.sleep(10)
    world.presence = HERE
    world.sleep(3)
    assert run.ended and run.reply is None
    assert "can no longer be answered here" in message.text


@pytest.mark.parametrize("number", [0, 5, 7, 9])
def test_so_does_the_earliest_tap_when_ten_prompts_come_at_once(world, slack, number):
    runs = [world.start(handle, BASH | {"session_id": f"s{each}"}) for each in range(10)]
    world.wait_for(lambda: slack.prompts[number:] and slack.prompts[number].offered)
    slack.prompts[number].tap(YES)
    tapped = world.now
    world.wait_for(lambda: any(run.reply for run in runs), 20)
    print(world.now - tapped)
    assert slack.over_limit == []
