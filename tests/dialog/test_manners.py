import threading
from types import SimpleNamespace

import pytest

from bellhop.base import files, paths, state
from bellhop.dialog import manners
from bellhop.dialog.session import handle
from bellhop.judge import outcome
from bellhop.presence.user import Presence, Watch, Where
from tests.support import configure, payload

BASH, SUBAGENT, STOP = map(payload, ("PermissionRequest.Bash", "PermissionRequest.Bash.subagent", "Stop"))
HERE, LEAVING = Presence(Where.PRESENT, focused=True), Presence(Where.PRESENT, focused=False)
AWAY, UNKNOWN = Presence(Where.AWAY, 40), Presence(Where.UNKNOWN)


@pytest.fixture
def looks(monkeypatch):
    """What each look finds, in turn. A look past the end fails the test."""
    found = []
    monkeypatch.setattr(Watch, "look", lambda _: found.pop(0) if found else pytest.fail("one look too many"))
    monkeypatch.setattr(manners.Manners, "_user_is_back", lambda _: False)
    # Time passes only in sleeps, so that a busy machine adds no looks.
    now = [0.0]
    clock = SimpleNamespace(monotonic=lambda: now[0], sleep=lambda seconds: now.__setitem__(0, now[0] + seconds))
    monkeypatch.setattr(manners, "time", clock)
    configure(dialog={"reply_on_stop": True})
    return found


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


@pytest.mark.parametrize(
    ("event", "seen", "opens"), [(BASH, [AWAY, HERE, AWAY], True), (SUBAGENT, [AWAY, HERE], False)]
)
def test_the_user_may_come_back_while_the_judge_thinks(user, looks, monkeypatch, event, seen, opens):
    monkeypatch.setattr(outcome, "wait", lambda *_: manners.time.sleep(5) or outcome.Outcome())
    looks += seen
    handle(event)
    assert (looks, len(user.windows)) == ([], opens)


def test_a_settled_call_does_not_wait_for_the_user_to_leave(user, looks):
    looks.append(HERE)
    outcome.publish(BASH, outcome.Outcome(settled=True))
    assert handle(BASH) is None
    assert user.windows == []


@pytest.mark.parametrize(("when", "opens"), [("always", True), ("never", False)])
def test_the_setting(user, looks, when, opens):
    configure(dialog={"when": when})
    handle(BASH)
    assert len(user.windows) == opens


def test_it_stops_waiting_for_a_user_who_stays(user, looks):
    configure(dialog={"timeout_seconds": 1})
    looks += [HERE] * 50
    assert handle(BASH) is None
    assert user.windows == []


@pytest.mark.parametrize("variable", ["SSH_CONNECTION=1 2 3 4", "SSH_TTY=/dev/pts/1", "CLAUDE_CODE_SESSION_ATTENDED=0"])
def test_nothing_opens_where_nobody_would_see_it(user, monkeypatch, variable):
    monkeypatch.setenv(*variable.split("="))
    assert handle(BASH) is None
    assert user.windows == []


def test_nor_without_a_display(on_path):
    on_path.add("zenity")
    assert handle(BASH) is None


def test_dialogs_queue_but_a_subagent_does_not(user):
    user.will("Allow once")
    replies = []
    waiter = threading.Thread(target=lambda: replies.append(handle(BASH)))
    with state.lock("dialog"):
        waiter.start()
        assert handle(SUBAGENT) is None
        waiter.join(0.5)
        assert user.windows == []
    waiter.join()
    assert replies[0]["hookSpecificOutput"]["decision"] == {"behavior": "allow"}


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
def test_a_dialog_that_holds_the_terminal_closes_when_the_user_is_back(monkeypatch, event, presence, wanted):
    monkeypatch.setattr(Watch, "look", lambda _: presence)
    assert manners.Manners(event, always=False, seconds=60).is_wanted() is wanted


def test_the_gap_between_two_windows_is_not_the_users_return(user, monkeypatch):
    """On a Mac the terminal has the focus from one osascript's end to the next one's start."""
    monkeypatch.setattr(Watch, "look", lambda _: HERE if user.windows else AWAY)
    monkeypatch.setattr(manners, "LOOK_SECONDS", 0)
    configure(dialog={"reply_on_stop": True})
    user.will("Reply…", "Carry on")
    assert "Carry on" in str(handle(STOP))
