"""When a dialog opens, and when it closes."""

import threading
import time
from types import SimpleNamespace

import pytest

from bellhop.away import journal
from bellhop.base import files, paths, programs, state
from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.dialog import timing
from bellhop.presence.user import Presence, Watch, Where
from bellhop.prompts import request
from bellhop.prompts.request import Answer, Request
from tests.dialog.conftest import handle
from tests.support import configure, payload

BASH = payload("PermissionRequest.Bash")
SUBAGENT = payload("PermissionRequest.Bash.subagent")
STOP = payload("Stop")
HERE = Presence(Where.PRESENT, focused=True)
LEAVING = Presence(Where.PRESENT, focused=False)
AWAY = Presence(Where.AWAY, 40)
UNKNOWN = Presence(Where.UNKNOWN)


@pytest.fixture
def clock(monkeypatch):
    """Time passes only in sleeps, so that a busy machine adds no looks."""
    clock = SimpleNamespace(now=time.time() // 1)
    clock.monotonic = clock.time = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(timing, "time", clock)
    monkeypatch.setattr(request, "time", clock)
    configure(dialog={"reply_on_stop": True})
    return clock


@pytest.fixture
def looks(clock, monkeypatch):
    """What each look finds, in turn. A look past the end fails the test."""
    found = []
    monkeypatch.setattr(
        Watch, "look", lambda _: found.pop(0) if found else pytest.fail("one look too many")
    )
    return found


@pytest.fixture
def unanswered(clock, on_path, monkeypatch):
    """Leaves windows open for a quarter of an hour. Lists when each opened and closed."""
    on_path.add("osascript")
    start, spans = clock.now, []

    def run(argv, timeout, cancel, **options):
        opened = clock.now
        while not (cancelled := cancel()) and clock.now < min(opened + timeout, start + 900):
            clock.sleep(1)
        spans.append((opened - start, clock.now - start))
        return programs.Result(programs.CANCELLED if cancelled else programs.TIMED_OUT)

    monkeypatch.setattr(programs, "run", run)
    return spans


@pytest.mark.parametrize(
    ("event", "seen", "opens"),
    [
        (BASH, [AWAY], True),
        (BASH, [UNKNOWN], True),
        (BASH, [HERE, LEAVING, HERE, AWAY], True),
        (BASH | {"session_id": None}, [], True),
        (SUBAGENT, [AWAY], True),
        (SUBAGENT, [LEAVING], True),
        (SUBAGENT, [HERE], False),
        (STOP, [HERE], False),
        (STOP, [Presence(Where.PRESENT)], False),
        (STOP, [LEAVING, HERE], False),
        (STOP, [LEAVING, AWAY], True),
    ],
)
def test_when_a_dialog_opens(user, looks, event, seen, opens):
    looks += seen
    handle(event)
    assert (looks, len(user.windows)) == ([], opens)


@pytest.mark.parametrize(("event", "opens"), [(BASH, True), (SUBAGENT, False)])
def test_the_user_may_come_back_while_the_judge_thinks(user, looks, monkeypatch, event, opens):
    def think(_):
        looks[:] = [HERE, AWAY] if opens else [HERE]
        return ""

    looks.append(AWAY)
    monkeypatch.setattr(Request, "wait_for_judge", think)
    handle(event)
    assert (looks, len(user.windows)) == ([], opens)


def test_a_settled_call_does_not_wait_for_the_user_to_leave(user, looks):
    with Request(Event(BASH), "judge") as judge:
        judge.answer(Answer(replies.allow_request(), "Allowed"), "Harmless.")
    assert handle(BASH) is None
    assert user.windows == []


@pytest.mark.parametrize(("when", "opens"), [("always", True), ("never", False)])
def test_the_setting(user, looks, when, opens):
    configure(dialog={"when": when})
    handle(BASH)
    assert len(user.windows) == opens


def test_a_time_limit_stops_the_wait_for_a_user_who_stays(user, looks):
    configure(dialog={"timeout_seconds": 1})
    looks += [HERE] * 50
    assert handle(BASH) is None
    assert user.windows == []


@pytest.mark.parametrize(
    "variable", ["SSH_CONNECTION=1 2 3 4", "SSH_TTY=/dev/pts/1", "CLAUDE_CODE_SESSION_ATTENDED=0"]
)
def test_nothing_opens_where_nobody_would_see_it(user, monkeypatch, variable):
    monkeypatch.setenv(*variable.split("="))
    assert handle(BASH) is None
    assert user.windows == []


def test_nor_without_a_display(on_path):
    on_path.add("zenity")
    assert handle(BASH) is None


def test_dialogs_queue_but_a_subagent_does_not(user):
    user.will("Allow once")
    given = []
    waiter = threading.Thread(target=lambda: given.append(handle(BASH)))
    with state.lock("dialog"):
        waiter.start()
        assert handle(SUBAGENT) is None
        waiter.join(0.5)
        assert user.windows == []
    waiter.join()
    assert given == [replies.allow_request()]


def test_a_dialog_opens_without_a_state_folder(user):
    files.write(paths.bellhop_file("state"), "")
    user.will("Deny")
    assert handle(BASH)


@pytest.mark.parametrize(
    ("event", "presence", "wanted"),
    [
        (STOP, HERE, False),
        (SUBAGENT, HERE, False),
        (STOP, LEAVING, True),
        (STOP, Presence(Where.PRESENT), True),  # Input, which may be going to the dialog.
        (BASH, HERE, True),
    ],
)
def test_a_dialog_that_holds_the_terminal_closes_when_the_user_is_back(
    monkeypatch, event, presence, wanted
):
    monkeypatch.setattr(Watch, "look", lambda _: presence)
    with Request(Event(event), "dialog") as asked:
        assert timing.Timing(asked, always=False, seconds=60).may_stay() is wanted


def test_the_gap_between_two_windows_is_not_the_users_return(user, clock, monkeypatch):
    """On a Mac the terminal has the focus from one osascript's end to the next one's start."""
    monkeypatch.setattr(Watch, "look", lambda _: HERE if user.windows else AWAY)
    monkeypatch.setattr(timing, "TICK_SECONDS", 0)
    monkeypatch.setattr(timing, "LOOK_SECONDS", 0)
    configure(dialog={"reply_on_stop": True})
    user.will("Reply…", "Carry on")
    assert "Carry on" in str(handle(STOP))


def test_by_default_a_dialog_stays_while_the_user_is_away(unanswered, monkeypatch):
    monkeypatch.setattr(Watch, "look", lambda _: AWAY)
    handle(BASH)
    assert unanswered == [(0, 900)]


def test_it_goes_when_they_are_back_and_returns_when_they_leave(unanswered, clock, monkeypatch):
    start = clock.now
    monkeypatch.setattr(Watch, "look", lambda _: HERE if 100 <= clock.now - start < 500 else AWAY)
    handle(BASH)
    (_, closed), (reopened, _) = unanswered
    assert 100 + timing.RETURN_SECONDS <= closed <= 110
    assert 500 <= reopened <= 503


@pytest.mark.parametrize("when", ["away", "always"])
def test_after_going_to_the_terminal_the_next_dialog_holds_off(user, clock, monkeypatch, when):
    configure(dialog={"when": when})
    monkeypatch.setattr(Watch, "look", lambda _: AWAY)
    user.will("More…", ["Go to"])
    handle(BASH)
    went = clock.now
    handle(SUBAGENT)
    assert len(user.windows) == 2
    handle(BASH | {"session_id": "another"})
    assert len(user.windows) == 3
    assert clock.now - went >= timing.HOLD_OFF_SECONDS


@pytest.mark.parametrize("event", [BASH, SUBAGENT, STOP])
def test_none_opens_under_bellhop_away(user, looks, event):
    configure(dialog={"when": "always", "timeout_seconds": 30, "reply_on_stop": True})
    journal.leave()
    assert handle(event) is None
    assert user.windows == []
