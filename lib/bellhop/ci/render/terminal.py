"""The band outside the client: on a terminal, in a pipe, or as JSON."""

import json
import shutil
import sys
import time
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from rich.live import Live
from rich.style import Style
from rich.text import Text

from bellhop.ci import pulls
from bellhop.ci.board import Board
from bellhop.ci.records import Run
from bellhop.ci.render import band, cells, rows
from bellhop.ci.render.cells import Line, Span

STYLES = {"warning": "yellow", "error": "red", "success": "green", rows.DIM: "dim"}


def show(boards: Iterable[Board], as_json: bool) -> Board:
    """Shows each board as it comes, and returns the last."""
    if sys.stdout.isatty() and not as_json:
        return _redraw_in_place(boards)
    return _print_changes(boards, as_json)


def _redraw_in_place(boards: Iterable[Board]) -> Board:
    with Live(auto_refresh=False) as live:
        for board in boards:
            lines = map(_styled, _lines(board, time.time()))
            live.update(Text("\n").join(lines), refresh=True)
    return board


def _print_changes(boards: Iterable[Board], as_json: bool) -> Board:
    printed = None
    for board in boards:
        now = time.time()
        content = (board.shown(now), board.snapshot.outage.cause)
        if content == printed:
            continue
        printed = content
        if as_json:
            print(json.dumps(summary(board, now)), flush=True)
        else:
            print("\n".join(map(cells.plain, _lines(board, now))), flush=True)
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


def _styled(line: Line) -> Text:
    styled = Text()
    for span in line:
        color = Style.parse(STYLES.get(span.color, "none"))
        styled.append(span.text, color + Style(link=span.url or None))
    return styled
