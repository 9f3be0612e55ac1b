"""Keeps all sessions together within Slack's rate limits, by handing out times at which to call.

Slack allows about one message a second in a channel. It allows 50 calls a minute of each other
method that Bellhop uses, provided that the app is the user's own and not a distributed one.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from bellhop.base import state

RECORD = "slack-budget"
LATE_SECONDS = 2


class Pace(NamedTuple):
    seconds: float  # Between calls, in the long run.
    spare_calls: int  # How many more may be made at once, after a quiet spell.


MESSAGE_PACE = Pace(1.2, 0)
USUAL_PACE = Pace(1.5, 7)  # At most 48 in any minute.


class Schedule(NamedTuple):
    next_turn: float = 0.0  # If no spare call were used.
    blocked_until: float = 0.0  # By a 429.
    written_at: float = 0.0


def wait_for_turn(method: str, pause: Callable[[float], bool]) -> bool:
    """Waits until `method` may be called once. Returns False as soon as `pause` does."""
    while True:
        turn = _reserve(method)
        if not pause(turn - time.time()):
            return False
        # After the machine has slept, every turn has passed, and all would call at once.
        is_late = time.time() > turn + LATE_SECONDS
        if not is_late and _read(method).blocked_until <= turn:
            return True


def back_off(method: str, seconds: float) -> None:
    """After a 429: no session calls `method` for that long, and then only at the steady pace."""
    pace, until = _pace(method), time.time() + seconds
    with state.lock_if_possible(RECORD):
        steady_from = until + pace.spare_calls * pace.seconds
        _write(method, max(_read(method).next_turn, steady_from), until)


def _reserve(method: str) -> float:
    pace = _pace(method)
    with state.lock_if_possible(RECORD):
        schedule = _read(method)
        turn = max(time.time(), schedule.next_turn - pace.spare_calls * pace.seconds)
        turn = max(turn, schedule.blocked_until)
        _write(method, max(schedule.next_turn, turn) + pace.seconds, schedule.blocked_until)
    return turn


def _pace(method: str) -> Pace:
    return MESSAGE_PACE if method == "chat.postMessage" else USUAL_PACE


def _read(method: str) -> Schedule:
    match state.read(RECORD).get(method):
        # One that was written in the future dates from before the clock was set back.
        case [float(next_turn), float(blocked_until), float(at)] if at <= time.time():
            return Schedule(next_turn, blocked_until, at)
    return Schedule()


def _write(method: str, next_turn: float, blocked_until: float) -> None:
    schedule = Schedule(next_turn, blocked_until, time.time())
    state.try_write(RECORD, state.read(RECORD) | {method: list(schedule)})
