"""One session's band: which checkouts it follows, what it draws, and what it has already said."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from bellhop.base import config, text
from bellhop.base.errors import BellhopError
from bellhop.ci import band, cache, cells, outages, wakes
from bellhop.ci.announcer import Announcer
from bellhop.ci.board import AFTER_PUSH_SECONDS, Board
from bellhop.ci.github import GitHub
from bellhop.ci.records import Job, Wake
from bellhop.ci.settings import CI
from bellhop.ci.watch import Watch

Message = dict[str, Any]

BUTTON_CELLS = 12


class View(NamedTuple):
    """What the shim knows of the client."""

    session: str = ""
    cwd: str = "/"
    columns: int = 75
    rows: int = 10
    pane_columns: int = 0  # 0 while the pane is closed.


class Session:
    def __init__(self, view: View, send: Callable[[Message], None], github: GitHub) -> None:
        self.view, self.send, self.github = view, send, github
        self.settings = config.defaults(CI)
        self.watches: dict[str, Watch] = {}
        self.started = time.time()
        self.announcers: dict[str, Announcer] = {}
        self.jobs: dict[str, list[Job] | str] = {}
        self.told: set[str] = set()
        self.drawn: Message = {}

    def refresh(self) -> None:
        """Everything that may call gh."""
        try:
            self.settings = config.load(CI)
        except BellhopError as error:
            self._tell(str(error), str(error))
        noted = wakes.recorded(self.view.session)
        roots = [
            cache.checkout_root(self.view.cwd),
            *(wake.folder for wake in noted[::-1] if self._still_matters(wake)),
        ]
        self.watches = {root: self.watches.get(root) or Watch(root, self.github, self.settings) for root in roots}
        for root, watch in self.watches.items():
            watch.refresh(self.settings, [wake for wake in noted if wake.folder == root])
        boards = {board.snapshot.repo.url: board for board in self.boards()}
        self.announcers = {url: self.announcers.get(url) or self._announcer(board) for url, board in boards.items()}
        for url, board in boards.items():
            self._report_outage(board)
            for message in self.announcers[url].announce(board, self.view.session):
                self.send(message)
        self._fetch_jobs()

    def draw(self) -> None:
        view, now = self.view, time.time()
        lines: list[cells.Line] = []
        details: list[cells.Line] = []
        for board in self.boards():
            lines += band.band(board, now, view.columns, max(view.rows - len(lines), 0))
            details += band.pane(board, self.jobs, now, view.pane_columns) if view.pane_columns else []
        button = bool(lines) and cells.width(cells.plain(lines[0])) + BUTTON_CELLS <= view.columns
        frame = {"band": [*map(cells.tree, lines)], "pane": [*map(cells.tree, details)], "button": button}
        if frame != self.drawn:
            self.drawn = frame
            self.send({"frame": frame})

    def boards(self) -> list[Board]:
        """One for each repository, however many of its worktrees are followed."""
        boards: dict[str, Board] = {}
        for watch in self.watches.values():
            first = boards.setdefault(watch.board.snapshot.repo.url, watch.board)
            if first is not watch.board:
                boards[first.snapshot.repo.url] = first._replace(wakes=[*first.wakes, *watch.board.wakes])
        return list(boards.values())

    def _still_matters(self, wake: Wake) -> bool:
        """A push from another folder is followed until your runs there have left the band."""
        now, watch = time.time(), self.watches.get(wake.folder)
        on_show = watch is not None and any(map(watch.board.is_mine, watch.board.shown(now)))
        return on_show or now - wake.ended < AFTER_PUSH_SECONDS

    def _announcer(self, board: Board) -> Announcer:
        """On arriving in a repository, only what came of this session's own commands is news."""
        recent = (wake.began for wake in board.wakes if time.time() - wake.ended < AFTER_PUSH_SECONDS)
        return Announcer(since=max(self.started, min(recent, default=time.time())))

    def _report_outage(self, board: Board) -> None:
        outage = board.snapshot.outage
        blip = outage.cause in (outages.OFFLINE, outages.OTHER) and outage.failures < 2
        if outage.cause not in ("", outages.NO_REMOTE) and not blip:
            self._tell(outage.cause, f"{outages.explain(outage)} The CI band recovers by itself.")

    def _tell(self, topic: str, message: str) -> None:
        if topic not in self.told:
            self.told.add(topic)
            self.send({"notice": text.visible(message)})

    def _fetch_jobs(self) -> None:
        """For one run at a time, so that polls go on. Errors are forgotten when the pane closes."""
        if not self.view.pane_columns:
            self.jobs = {key: jobs for key, jobs in self.jobs.items() if not isinstance(jobs, str)}
            return
        for board in self.boards():
            for run in band.pane_runs(board):
                if run.failed and run.key not in self.jobs and not board.snapshot.outage.cause:
                    try:
                        self.jobs[run.key] = self.github.failed_jobs(board.snapshot.repo, run)
                    except outages.GhError as error:
                        self.jobs[run.key] = f"No jobs: {error}"
                    return
