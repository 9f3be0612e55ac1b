"""Keeps polling for the command line: for ever, or until the runs of HEAD have ended."""

import time
from collections.abc import Iterator

from bellhop.base.errors import BellhopError
from bellhop.ci.board import Board, latest
from bellhop.ci.github import outages
from bellhop.ci.polling.poll import DEEP_LIMIT, PAGE, PAGE_SIZE, merge
from bellhop.ci.polling.schedule import AFTER_PUSH_SECONDS, EAGER_SECONDS
from bellhop.ci.polling.watch import CheckoutWatch
from bellhop.ci.records import Run, Trigger

TICK_SECONDS = 0.5
NO_LIMIT = 10**8


def for_ever(watch: CheckoutWatch) -> Iterator[Board]:
    while True:
        yield watch.board
        time.sleep(TICK_SECONDS)
        watch.refresh(watch.board.settings)


def until_head_ends(watch: CheckoutWatch, timeout: float) -> Iterator[Board]:
    """Yields boards that hold HEAD's runs alone. Raises if there will be no result."""
    began = time.time()
    head, settings = watch.board.checkout.head, watch.board.settings
    if not head:
        raise BellhopError("This checkout has no commit to wait for.")
    known = _earlier_runs(watch, head)
    while True:
        snapshot, now = watch.board.snapshot, time.time()
        of_head = [run for run in snapshot.runs if run.sha == head]
        known = merge(known, [], of_head, settings.events)
        board = _showing_only(latest(known.values()), watch.board)
        yield board
        if _has_ended(board, now):
            return
        _give_up_if_hopeless(board, now - began, timeout)
        time.sleep(TICK_SECONDS)
        far_down = _in_flight_elsewhere(board.snapshot.runs, of_head)
        trigger = Trigger(began=began, ended=began, pushed=(head,), reruns=far_down)
        asked = 0 if snapshot.outage.cause else now - EAGER_SECONDS
        watch.refresh(settings, [trigger], asked)


def _showing_only(runs: list[Run], board: Board) -> Board:
    """A board with all of `runs`, however many or old, and no others."""
    settings = board.settings.replace(
        max_rows=NO_LIMIT, keep_minutes=NO_LIMIT, keep_failed_minutes=NO_LIMIT
    )
    snapshot = board.snapshot._replace(runs=tuple(runs))
    return board._replace(snapshot=snapshot, triggers=(), settings=settings)


def _has_ended(board: Board, now: float) -> bool:
    runs, checked = board.snapshot.runs, board.snapshot.checked
    if not runs or board.awaited(now) is not None:
        return False  # Runs from before a fresh push are not its result.
    # One workflow's end can start another, so the last word is a poll made a little later.
    return all(run.finished and checked >= run.updated + EAGER_SECONDS for run in runs)


def _give_up_if_hopeless(board: Board, waited: float, timeout: float) -> None:
    commit, outage = board.checkout.head[:7], board.snapshot.outage
    if outage.cause in outages.NEED_THE_USER:
        raise BellhopError(outages.explain(outage))
    if not board.snapshot.runs and waited > min(timeout, AFTER_PUSH_SECONDS):
        raise BellhopError(
            f"No run appeared for {commit}. Is it pushed, and does a workflow run on it?"
        )
    if waited > timeout:
        raise BellhopError(f"The runs of {commit} did not end in {timeout:g} s.")


def _in_flight_elsewhere(runs: tuple[Run, ...], polled: list[Run]) -> tuple[int, ...]:
    """The ids of the unfinished runs that an ordinary poll does not reach."""
    reached = {run.id for run in polled}
    return tuple(run.id for run in runs if not run.finished and run.id not in reached)


def _earlier_runs(watch: CheckoutWatch, head: str) -> dict[int, Run]:
    """Finds the runs that a commit already has, even far down the list or behind bots."""
    github, repo = watch.github, watch.board.snapshot.repo
    page = github.changed_runs(repo, f"{PAGE}&head_sha={head}", etag="")[1] or []
    listed = github.runs(repo, DEEP_LIMIT, f"--commit={head}") if len(page) >= PAGE_SIZE else []
    return merge({}, page, listed, watch.board.settings.events)
