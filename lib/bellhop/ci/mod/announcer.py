"""Acts on a repository's news: toasts, alerts, and waking Claude."""

import os
import time
from collections.abc import Iterator
from typing import Any

from bellhop.base import state
from bellhop.ci.board import Board
from bellhop.ci.records import Run
from bellhop.ci.render import rows, toasts
from bellhop.notify.ci import ci_finished

FIXES_PER_BRANCH = 2
OLD_NEWS_SECONDS = 1800  # A laptop that wakes up must not announce the whole night's runs.


class Announcer:
    def __init__(self, since: float) -> None:
        self.since = since
        self.phases: dict[str, str] = {}
        self.failed_commits: set[str] = set()  # Whether or not Claude was woken for them.

    def announce(self, board: Board, session: str) -> Iterator[dict[str, Any]]:
        """Yields messages for the shim."""
        since = max(self.since, time.time() - OLD_NEWS_SECONDS)
        news = [
            run
            for run in board.snapshot.runs
            if toasts.is_news(run, self.phases.get(run.key), since)
        ]
        self.phases = {run.key: toasts.phase(run) for run in board.snapshot.runs}
        for toast in toasts.toasts(board, news):
            yield {"toast": toast._asdict()}
        for run in news:
            if (run.passed or run.failed) and board.is_mine(run):
                _alert(board, run)
        if board.settings.wake_claude:
            yield from self._fixes(board, session)

    def _fixes(self, board: Board, session: str) -> Iterator[dict[str, Any]]:
        """Yields a request to wake Claude for each commit of its own that has failed."""
        # The news is not enough: the command that pushed may end after its run has.
        for run in board.shown(time.time()):
            if run.failed and board.pushed_here(run) and run.sha not in self.failed_commits:
                self.failed_commits.add(run.sha)
                if _may_fix(board, run, session):
                    yield {"fix": {"cwd": board.checkout.root, "args": str(run.id)}}


def _alert(board: Board, run: Run) -> None:
    project = os.path.basename(board.checkout.root)
    key = f"{board.snapshot.repo.url}/{run.key}"
    ci_finished(project, run.passed, rows.name(run, board.snapshot), key)


def _may_fix(board: Board, run: Run, session: str) -> bool:
    """Counts an attempt at a fix, if one is left: one for a commit, and two for a branch."""
    # The count is on disk, so that a restarted child cannot begin the round of fixes again.
    name, branch = f"ci-fixes-{session}", f"{board.snapshot.repo.url} {run.branch}"
    counted = state.read(name)
    commits = counted.get(branch, [])
    if not isinstance(commits, list) or run.sha in commits or len(commits) >= FIXES_PER_BRANCH:
        return False
    return state.try_write(name, counted | {branch: [*commits, run.sha]})
