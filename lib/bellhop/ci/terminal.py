"""The band outside the client: on a terminal, in a pipe, or as JSON."""

import json
import shutil
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from typing import Any

from bellhop.ci import band, cells, pulls, rows
from bellhop.ci.board import Board
from bellhop.ci.cells import Line, Span
from bellhop.ci.records import Run

STYLES = {"warning": "yellow", "error": "red", "success": "green", rows.DIM: "dim"}


def show(boards: Iterable[Board], as_json: bool) -> Board:
    """Returns the last board. On a terminal each replaces the one before; elsewhere each change is printed."""
    printed: object = None
    with ExitStack() as stack:
        if redrawn := sys.stdout.isatty() and not as_json:
            from rich.live import Live

            live = stack.enter_context(Live(auto_refresh=False))
        for board in boards:
            now = time.time()
            if redrawn:
                live.update(_styled(_lines(board, now)), refresh=True)
            elif printed != (printed := (board.shown(now), board.snapshot.outage.cause)):
                plain = "\n".join(map(cells.plain, _lines(board, now)))
                print(json.dumps(summary(board, now)) if as_json else plain, flush=True)
    return board


def summary(board: Board, now: float) -> dict[str, Any]:
    snapshot = board.snapshot
    return {
        "repo": snapshot.repo.name,
        "url": snapshot.repo.url,
        "branch": board.checkout.branch,
        "pr": board.branch_pull(),
        "checked": _iso(snapshot.checked),
        "problem": snapshot.outage.cause or None,
        "runs": [_run_summary(run, board) for run in board.shown(now)],
    }


def _run_summary(run: Run, board: Board) -> dict[str, Any]:
    times = {name: _iso(getattr(run, name)) for name in ("created", "started", "updated")}
    links = {"pr": pulls.number_for(run, board.snapshot), "url": rows.url(run, board.snapshot)}
    return run._asdict() | times | links | {"mine": board.is_mine(run)}


def _iso(moment: float) -> str | None:
    return datetime.fromtimestamp(int(moment), UTC).isoformat() if moment else None


def _lines(board: Board, now: float) -> Sequence[Line]:
    columns, height = shutil.get_terminal_size((120, 100))
    quiet = [*band.header(board, [], now), Span(" · no recent runs", rows.DIM)]
    return band.band(board, now, columns, height) or [cells.clip(quiet, columns)]


def _styled(lines: Sequence[Line]) -> Any:
    from rich.style import Style
    from rich.text import Text

    def style(span: Span) -> Style:
        return Style.parse(STYLES.get(span.color, "none")) + Style(link=span.url or None)

    return Text("\n").join(Text.assemble(*((span.text, style(span)) for span in line)) for line in lines)
