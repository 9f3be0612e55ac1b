"""What is news to a session, and the toasts that say it."""

from collections.abc import Sequence
from typing import NamedTuple

from bellhop.ci import rows
from bellhop.ci.board import Board
from bellhop.ci.records import Run, Snapshot

BRIEF_MS, LONG_MS = 4000, 10_000


class Toast(NamedTuple):
    text: str
    milliseconds: int


def phase(run: Run) -> str:
    return f"ended {run.conclusion}" if run.finished else "waiting" if run.status == "waiting" else "started"


def is_news(run: Run, seen: str | None, since: float) -> bool:
    """`seen` is the run's phase at the last look. A run may begin, or even end, between two looks."""
    if run.finished:
        return seen != phase(run) and run.updated >= int(since)
    return seen != phase(run) and (seen is not None or run.started >= int(since))


def toasts(board: Board, changed: Sequence[Run]) -> list[Toast]:
    """The worst news comes last, since the client may show only the newest toast."""
    whose, snapshot = board.settings["toasts"], board.snapshot
    runs = [run for run in changed if whose == "all" or (whose == "mine" and board.is_mine(run))]
    passed = [run for run in runs if run.passed]
    brief = [describe(run, snapshot) for run in runs if phase(run) == "started"]
    brief += [f"{len(passed)} runs passed"] if len(passed) > 1 else [describe(run, snapshot) for run in passed]
    long = [describe(run, snapshot) for run in runs if run.needs_attention or phase(run) == "waiting"]
    timed = ((brief, BRIEF_MS), (long, LONG_MS))
    return [Toast(f"{snapshot.repo.name}: {text}", milliseconds) for texts, milliseconds in timed for text in texts]


def describe(run: Run, snapshot: Snapshot) -> str:
    name = rows.name(run, snapshot)
    if not (run.passed or run.failed):
        return f"{name} {'started' if phase(run) == 'started' else 'needs approval'}"
    verb = "passed" if run.passed else "timed out" if run.conclusion == "timed_out" else "failed"
    return f"{name} {verb} after {rows.elapsed(run, run.updated)}" if run.started else f"{name} {verb}"
