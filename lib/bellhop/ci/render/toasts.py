"""What is news to a session, and the toasts that say it."""

from collections.abc import Sequence
from typing import NamedTuple

from bellhop.ci.board import Board
from bellhop.ci.records import Run, Snapshot
from bellhop.ci.render import rows

BRIEF_MS = 4000
LONG_MS = 10_000


class Toast(NamedTuple):
    text: str
    milliseconds: int


def phase(run: Run) -> str:
    """How far a run has come. A change of phase is news."""
    if run.finished:
        return f"ended {run.conclusion}"
    if run.status == "waiting":
        return "waiting"
    return "started"


def is_news(run: Run, seen: str | None, since: float) -> bool:
    """Whether a run has moved on from the phase `seen` at the last look, if there was one."""
    if seen == phase(run):
        return False
    # A run may begin, or even end, between two looks.
    if run.finished:
        return run.updated >= int(since)
    return seen is not None or run.started >= int(since)


def toasts(board: Board, changed: Sequence[Run]) -> list[Toast]:
    """The toasts for the news. The worst comes last, since the client may show only the newest."""
    snapshot = board.snapshot
    runs = [run for run in changed if _is_wanted(run, board)]
    started = [run for run in runs if phase(run) == "started"]
    passed = [run for run in runs if run.passed]
    troubled = [run for run in runs if run.needs_attention or phase(run) == "waiting"]
    return [
        *_one_each(started, snapshot, BRIEF_MS),
        *_one_for_all(passed, snapshot),
        *_one_each(troubled, snapshot, LONG_MS),
    ]


def _is_wanted(run: Run, board: Board) -> bool:
    whose = board.settings.toasts
    return whose == "all" or (whose == "mine" and board.is_mine(run))


def _one_each(runs: list[Run], snapshot: Snapshot, milliseconds: int) -> list[Toast]:
    repo = snapshot.repo.name
    return [
        Toast(f"{repo}: {rows.name(run, snapshot)} {_what_happened(run)}", milliseconds)
        for run in runs
    ]


def _one_for_all(passed: list[Run], snapshot: Snapshot) -> list[Toast]:
    if len(passed) > 1:
        return [Toast(f"{snapshot.repo.name}: {len(passed)} runs passed", BRIEF_MS)]
    return _one_each(passed, snapshot, BRIEF_MS)


def _what_happened(run: Run) -> str:
    if phase(run) == "started":
        return "started"
    if run.passed:
        verb = "passed"
    elif run.conclusion == "timed_out":
        verb = "timed out"
    elif run.failed:
        verb = "failed"
    else:
        return "needs approval"
    if run.started:
        return f"{verb} after {rows.elapsed(run, run.updated)}"
    return verb
