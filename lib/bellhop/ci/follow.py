"""Streams of boards for the command line: for ever, or until the runs of HEAD have ended."""

import time
from collections.abc import Iterator

from bellhop.base.errors import BellhopError
from bellhop.ci import outages
from bellhop.ci.board import AFTER_PUSH_SECONDS, EAGER_SECONDS, Board, latest
from bellhop.ci.poll import DEEP_LIMIT, PAGE, PAGE_SIZE, merge
from bellhop.ci.records import Run, Wake
from bellhop.ci.watch import Watch

TICK_SECONDS = 0.5
HARMLESS = ("success", "skipped", "neutral")


def for_ever(watch: Watch) -> Iterator[Board]:
    while True:
        yield watch.board
        time.sleep(TICK_SECONDS)
        watch.refresh(watch.board.settings)


def until_head_ends(watch: Watch, timeout: float) -> Iterator[Board]:
    """Boards that hold HEAD's runs alone. Raises if there will be no result."""
    began, head, settings = time.time(), watch.board.checkout.head, watch.board.settings
    if not head:
        raise BellhopError("This checkout has no commit to wait for.")
    known = _earlier_runs(watch, head)
    everything = settings | dict.fromkeys(("max_rows", "keep_minutes", "keep_failed_minutes"), 1e9)
    while True:
        snapshot, now = watch.board.snapshot, time.time()
        known = merge(known, [], [run for run in snapshot.runs if run.sha == head], settings["events"])
        runs = latest(known.values())
        board = watch.board._replace(snapshot=snapshot._replace(runs=tuple(runs)), wakes=(), settings=everything)
        yield board
        # One workflow's end can start another, so the last word is a poll made a little later.
        settled = all(run.finished and snapshot.checked >= run.updated + EAGER_SECONDS for run in runs)
        if runs and settled and board.awaited(now) is None:  # Runs from before a fresh push are not its result.
            return
        if snapshot.outage.cause in outages.NEED_THE_USER:
            raise BellhopError(outages.explain(snapshot.outage))
        if not runs and now - began > min(timeout, AFTER_PUSH_SECONDS):
            raise BellhopError(f"No run appeared for {head[:7]}. Is it pushed, and does a workflow run on it?")
        if now - began > timeout:
            raise BellhopError(f"The runs of {head[:7]} did not end in {timeout:g} s.")
        time.sleep(TICK_SECONDS)
        on_list = {run.id for run in snapshot.runs}
        far_down = tuple(run.id for run in runs if not run.finished and run.id not in on_list)
        wake = Wake(began=began, ended=began, pushed=(head,), reruns=far_down)
        watch.refresh(settings, [wake], asked=now - EAGER_SECONDS if not snapshot.outage.cause else 0)


def _earlier_runs(watch: Watch, head: str) -> dict[int, Run]:
    """They may be far down the list, even behind the bots that run on the same commit."""
    github, repo = watch.github, watch.board.snapshot.repo
    page = github.changed_runs(repo, f"{PAGE}&head_sha={head}", etag="")[1] or []
    listed = github.runs(repo, DEEP_LIMIT, f"--commit={head}") if len(page) >= PAGE_SIZE else []
    return merge({}, page, listed, watch.board.settings["events"])


def succeeded(runs: tuple[Run, ...]) -> bool:
    return all(run.conclusion in HARMLESS for run in runs)
