"""Keeps the record of the latest absence, for `bellhop back`."""

import time
from typing import NamedTuple

from bellhop.base import state
from bellhop.prompts import away
from bellhop.prompts.away import NO_END, Away

RECORD = "away-journal"


class Unanswered(NamedTuple):
    """A prompt that came while the user was away."""

    session: str
    name: str
    wants: str
    call: str  # Its fingerprint.
    was_declined: bool = True  # Otherwise the session kept asking, and was left to wait.


class Journal(NamedTuple):
    since: float  # 0 if the user has not been away.
    ended: float  # 0 until they are back.
    prompts: list[Unanswered]


def leave(seconds: float = NO_END) -> Away:
    """Begins an absence. Said again before the user is back, it only sets a new end."""
    with state.lock(RECORD):
        earlier, now = away.stored(), time.time()
        absence = Away(earlier.since if earlier else now, now + seconds)
        if not earlier:
            _write(Journal(now, 0.0, []))
        away.begin(absence)
    return absence


def come_back() -> Journal:
    """Ends the absence, if there is one, and returns the record of the latest."""
    with state.lock_if_possible(RECORD):
        journal = read()
        if absence := away.stored():
            away.end()
            journal = journal._replace(since=absence.since, ended=time.time())
            _write(journal)
    return journal


def add(prompt: Unanswered) -> None:
    with state.lock_if_possible(RECORD):
        journal = read()
        _write(journal._replace(prompts=[*journal.prompts, prompt]))


def read() -> Journal:
    match state.read(RECORD):
        case {"since": float(since), "ended": float(ended), "prompts": list(stored)}:
            return Journal(since, ended, [Unanswered(*each) for each in stored if _is_prompt(each)])
    return Journal(0.0, 0.0, [])


def _is_prompt(stored: object) -> bool:
    return isinstance(stored, list) and list(map(type, stored)) == [str, str, str, str, bool]


def _write(journal: Journal) -> None:
    prompts = [list(prompt) for prompt in journal.prompts]
    state.try_write(RECORD, {"since": journal.since, "ended": journal.ended, "prompts": prompts})
