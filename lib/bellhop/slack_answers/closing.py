"""Makes each message show how it ended, even if its hook was killed or Slack was down then."""

import os
import time

from bellhop.base import log, processes, state
from bellhop.slack import api, budget
from bellhop.slack.credential import Login
from bellhop.slack.messages import Message

RECORD = "slack-messages"  # The plugin starts no Python while this file names no "pid".
TIMEOUT = 3  # An answer may be waiting for this.
PASSING_ERRORS = (
    "ratelimited",
    "internal_error",
    "fatal_error",
    "service_unavailable",
    "request_timeout",
)


def remember(ts: str, ended: Message) -> None:
    """Records what the message `ts` is to say once this hook has no more use for it."""
    with state.lock_if_possible(RECORD):
        record = {"pid": os.getpid(), "message": ended}
        state.try_write(RECORD, state.read(RECORD) | {ts: record})


def show(login: Login, ts: str, ended: Message) -> None:
    """Tries once. If that fails, a later hook tries again."""
    if not (budget.wait_for_turn("chat.update", _sleep_if_brief) and _update(login, ts, ended)):
        remember(ts, ended)
        return
    with state.lock_if_possible(RECORD):
        state.try_write(
            RECORD, {key: kept for key, kept in state.read(RECORD).items() if key != ts}
        )


def show_left_over(login: Login) -> None:
    """Ends the messages of hooks that are gone."""
    for ts, record in state.read(RECORD).items():
        match record:
            case {"pid": int(pid), "message": dict(ended)} if not processes.is_running(pid):
                show(login, ts, ended)


def may_pass(failure: api.CallFailed) -> bool:
    """Whether trying again may help. An error that is not one word did not come from Slack."""
    return failure.error in PASSING_ERRORS or not failure.error.isidentifier()


def _update(login: Login, ts: str, ended: Message) -> bool:
    """Returns whether there is nothing more to try."""
    try:
        api.call(login, "chat.update", TIMEOUT, channel=login.answers_in, ts=ts, **ended)
    except api.CallFailed as failure:
        log.debug("slack", f"a message could not be ended. {failure}")
        if failure.retry_after:
            budget.back_off("chat.update", failure.retry_after)
        return not may_pass(failure)
    return True


def _sleep_if_brief(seconds: float) -> bool:
    if seconds > TIMEOUT:
        return False
    time.sleep(max(seconds, 0))
    return True
