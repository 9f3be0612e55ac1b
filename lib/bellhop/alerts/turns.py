"""Remembers each session's last turn: how long it took, and what work it left running.

No hook runs at the start of a turn, which would cost every turn another Python. The client's own
record of the session says when that was.
"""

import time

from bellhop.base import state
from bellhop.client import sessions, stop
from bellhop.client.event import Event, field, number_field, text_field

# A dev server never ends, and an idle teammate counts as running. So work can only delay an alert.
HOLD_SECONDS = 120


class Turn:
    """What is stored may be missing or damaged, and then reads as a turn long ago."""

    def __init__(self, stored: object) -> None:
        self.started = number_field(stored, "started") or 0.0
        self.ended = number_field(stored, "ended") or 0.0
        self.prompted_at = number_field(stored, "prompted_at") or 0.0
        self.is_short = field(stored, "is_short") is True
        self.cause = text_field(stored, "cause")  # Shared by "finished" and the "idle" after it.
        # Each running task, and until when it holds back an alert: 0 if an earlier turn started it.
        tasks = field(stored, "tasks")
        names = tasks if isinstance(tasks, dict) else {}
        self.tasks = {name: number_field(tasks, name) or 0.0 for name in names}

    @property
    def own_work(self) -> dict[str, float]:
        return {name: until for name, until in self.tasks.items() if until}

    @property
    def held_until(self) -> float:
        return max(self.tasks.values(), default=0.0)


def last(event: Event) -> Turn:
    return Turn(state.read(f"alerts-turn-{event.session_id}"))


def prompted_at(event: Event) -> float:
    """When the user last sent this session a message. 0 if that cannot be known."""
    return sessions.own().prompted_at or stop.typed_at(event)


def finish(event: Event, short_seconds: float) -> Turn:
    """On Stop: records the turn that has just ended, and returns it."""
    before, turn = last(event), _ending_now(event)
    was_typed = turn.prompted_at != before.prompted_at
    # Claude has been at work since the user's message, or else since something woke it.
    at_work_since = turn.prompted_at if was_typed else sessions.own().status_since
    at_work_since = max(at_work_since, before.ended)

    # Work that reports back is part of the turn that started it, until the user types again.
    own_work = before.own_work if turn.prompted_at and not was_typed else {}
    turn.tasks = _holds(stop.running_tasks(event), before, own_work)
    turn.started = before.started if own_work else at_work_since

    has_reported = not own_work.keys() <= turn.tasks.keys()
    seconds = turn.ended - (turn.started if has_reported else at_work_since)
    turn.is_short = seconds < short_seconds and turn.held_until < turn.ended
    if turn.is_short and event.was_continued and at_work_since == before.ended:
        turn.cause = before.cause  # Another hook sent Claude back to work, for a moment.
    _save(event, turn)
    return turn


def fail(event: Event) -> Turn:
    """On StopFailure: records the turn that has just failed, and returns it."""
    turn = _ending_now(event)
    turn.tasks = dict.fromkeys(last(event).tasks, 0.0)
    _save(event, turn)
    return turn


def _ending_now(event: Event) -> Turn:
    now = time.time()
    return Turn({"ended": now, "prompted_at": prompted_at(event), "cause": f"ended {now}"})


def _holds(running: list[str], before: Turn, own_work: dict[str, float]) -> dict[str, float]:
    holds = {}
    for name in running:
        if name in before.tasks:
            holds[name] = own_work.get(name, 0.0)
        else:
            holds[name] = time.time() + HOLD_SECONDS
    return holds


def _save(event: Event, turn: Turn) -> None:
    state.try_write(f"alerts-turn-{event.session_id}", vars(turn))
