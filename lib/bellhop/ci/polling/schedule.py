"""How often to ask GitHub while it answers. `github/outages.py` has the delays after a failure.

A poll is a conditional request, and GitHub does not count an unchanged answer against the rate
limit. That is what makes the fastest pace affordable. A push, or another trigger, polls at once.
"""

from bellhop.ci.board import Board
from bellhop.ci.records import Run

EAGER_SECONDS = 5  # While a run of yours is moving, or is expected.
BUSY_SECONDS = 15  # While anyone's run is in flight, and for a while after a push.
IDLE_SECONDS = 60
AFTER_PUSH_SECONDS = 360
STUCK_SECONDS = 6 * 3600  # The longest that GitHub lets a job run.


def interval(board: Board, now: float) -> int:
    """The seconds between two polls."""
    runs = board.snapshot.runs
    polls_are_free = any(etag.value for etag in board.snapshot.etags)
    if polls_are_free and _expects_news(board, now):
        return EAGER_SECONDS
    just_pushed = now - board.last_trigger().ended < AFTER_PUSH_SECONDS
    if just_pushed or not all(run.finished for run in runs):
        return BUSY_SECONDS
    return IDLE_SECONDS


def _expects_news(board: Board, now: float) -> bool:
    if board.awaited(now) is not None:
        return True
    return any(_is_moving(run, now) and board.is_mine(run) for run in board.snapshot.runs)


def _is_moving(run: Run, now: float) -> bool:
    return not run.finished and run.status != "waiting" and now - run.updated < STUCK_SECONDS
