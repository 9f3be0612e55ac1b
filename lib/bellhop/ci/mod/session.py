"""One session's band: which checkouts it follows, what it draws, and what it has already said."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from bellhop.base import repository, text
from bellhop.base.errors import BellhopError
from bellhop.ci import triggers
from bellhop.ci.board import Board
from bellhop.ci.github import outages
from bellhop.ci.github.gh import GitHub
from bellhop.ci.mod.announcer import Announcer
from bellhop.ci.polling.schedule import AFTER_PUSH_SECONDS
from bellhop.ci.polling.watch import CheckoutWatch
from bellhop.ci.records import Job, Run, Trigger
from bellhop.ci.render import band, cells
from bellhop.ci.settings import CiSettings

Message = dict[str, Any]

BUTTON_CELLS = 12


class BandView(NamedTuple):
    """What the shim knows of the client."""

    session: str = ""
    cwd: str = "/"
    columns: int = 75
    rows: int = 10
    pane_columns: int = 0  # 0 while the pane is closed.


class BandSession:
    def __init__(self, view: BandView, send: Callable[[Message], None], github: GitHub) -> None:
        self.view = view
        self.send = send
        self.github = github
        self.settings = CiSettings()
        self.watches: dict[str, CheckoutWatch] = {}
        self.started = time.time()
        self.announcers: dict[str, Announcer] = {}
        self.jobs: dict[str, list[Job] | str] = {}
        self.told: set[str] = set()
        self.drawn: Message = {}

    def refresh(self) -> None:
        """Does everything that may call gh."""
        try:
            self.settings = CiSettings.load()
        except BellhopError as error:
            self._tell(str(error), str(error))
        self._refresh_watches()
        self._announce()
        self._fetch_jobs()

    def draw(self) -> None:
        """Sends a frame, if it differs from the last."""
        view, now = self.view, time.time()
        lines: list[cells.Line] = []
        pane: list[cells.Line] = []
        for board in self.boards():
            lines += band.band(board, now, view.columns, max(view.rows - len(lines), 0))
            if view.pane_columns:
                pane += band.pane(board, self.jobs, now, view.pane_columns)
        frame = {
            "band": [cells.tree(line) for line in lines],
            "pane": [cells.tree(line) for line in pane],
            "button": bool(lines) and _has_room_for_button(lines[0], view.columns),
        }
        if frame != self.drawn:
            self.drawn = frame
            self.send({"frame": frame})

    def boards(self) -> list[Board]:
        """One board for each repository, however many of its worktrees are followed."""
        boards: dict[str, Board] = {}
        for watch in self.watches.values():
            board, url = watch.board, watch.board.snapshot.repo.url
            if first := boards.get(url):
                board = first._replace(triggers=[*first.triggers, *board.triggers])
            boards[url] = board
        return list(boards.values())

    def _refresh_watches(self) -> None:
        """Follows the session's own checkout, and each one that it has lately pushed from."""
        noted = triggers.recorded(self.view.session)
        roots = [repository.root(self.view.cwd) or "/"]
        roots += [trigger.folder for trigger in reversed(noted) if self._still_matters(trigger)]
        self.watches = {
            root: self.watches.get(root) or CheckoutWatch(root, self.github, self.settings)
            for root in roots
        }
        for root, watch in self.watches.items():
            watch.refresh(self.settings, [trigger for trigger in noted if trigger.folder == root])

    def _still_matters(self, trigger: Trigger) -> bool:
        """Whether a push is recent, or your runs in its repository are still on the band."""
        now = time.time()
        if now - trigger.ended < AFTER_PUSH_SECONDS:
            return True
        watch = self.watches.get(trigger.folder)
        return watch is not None and any(map(watch.board.is_mine, watch.board.shown(now)))

    def _announce(self) -> None:
        announcers = {}
        for board in self.boards():
            url = board.snapshot.repo.url
            announcers[url] = self.announcers.get(url) or self._new_announcer(board)
            self._report_outage(board)
            for message in announcers[url].announce(board, self.view.session):
                self.send(message)
        self.announcers = announcers

    def _new_announcer(self, board: Board) -> Announcer:
        # On arriving in a repository, only what came of this session's own commands is news.
        now = time.time()
        recent = [each.began for each in board.triggers if now - each.ended < AFTER_PUSH_SECONDS]
        return Announcer(since=max(self.started, min(recent, default=now)))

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
        """Fetches failed jobs for the pane, for one run at a time, so that polls go on."""
        if not self.view.pane_columns:
            # Errors are forgotten when the pane closes, so that opening it tries again.
            self.jobs = {key: jobs for key, jobs in self.jobs.items() if isinstance(jobs, list)}
            return
        for board in self.boards():
            for run in band.pane_runs(board):
                if run.failed and run.key not in self.jobs and not board.snapshot.outage.cause:
                    self.jobs[run.key] = self._failed_jobs(board, run)
                    return

    def _failed_jobs(self, board: Board, run: Run) -> list[Job] | str:
        try:
            return self.github.failed_jobs(board.snapshot.repo, run)
        except outages.GhError as error:
            return f"No jobs: {error}"


def _has_room_for_button(header: cells.Line, columns: int) -> bool:
    return text.width(cells.plain(header)) + BUTTON_CELLS <= columns
