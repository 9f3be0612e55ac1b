"""How a run is put into words, and how runs line up in columns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bellhop.base import durations, text
from bellhop.ci import pulls
from bellhop.ci.records import Run, Snapshot
from bellhop.ci.render.cells import Line, Span, clip

DIM = "inactive"
STATES = {
    "in_progress": Span("◐ Running", "warning"),
    "waiting": Span("○ Waiting", "warning"),
    "success": Span("● Success", "success"),
    "failure": Span("✗ Failed", "error"),
    "startup_failure": Span("✗ Failed", "error"),
    "timed_out": Span("✗ Timed out", "error"),
    "action_required": Span("! Needs you", "warning"),
    "cancelled": Span("⊘ Cancelled", DIM),
}
QUEUED = Span("○ Queued", "warning")
GAP = 2
WIDEST = {"subject": 24, "state": 11, "workflow": 20, "duration": 8}  # The title has the rest.
NARROWEST = {"subject": 6, "workflow": 8, "title": 10}


class RunRow(NamedTuple):
    subject: Span
    state: Span
    workflow: Span
    duration: Span
    title: Span


def state(run: Run) -> Span:
    if not run.finished:
        return STATES.get(run.status, QUEUED)
    words = run.conclusion.replace("_", " ").capitalize() or "Done"
    return STATES.get(run.conclusion, Span(f"· {words}", DIM))


def subject(run: Run, snapshot: Snapshot) -> Span:
    if number := pulls.number_for(run, snapshot):
        return Span(f"#{number}", url=f"{snapshot.repo.url}/pull/{number}")
    return Span(run.branch or run.sha[:7])


def workflow(run: Run) -> str:
    return run.workflow or "Workflow"


def name(run: Run, snapshot: Snapshot) -> str:
    return f"{workflow(run)} on {subject(run, snapshot).text}"


def url(run: Run, snapshot: Snapshot) -> str:
    return f"{snapshot.repo.url}/actions/runs/{run.id}"


def elapsed(run: Run, now: float) -> str:
    if not run.started:
        return ""
    end = run.updated if run.finished else now
    return durations.show(end - run.started)


def table(runs: Sequence[Run], snapshot: Snapshot, now: float, columns: int) -> list[Line]:
    """A line for each run."""
    rows = [_row(run, snapshot, now) for run in runs]
    wanted = {}
    for column, widest in WIDEST.items():
        longest = max((text.width(getattr(row, column).text) for row in rows), default=0)
        wanted[column] = min(longest, widest)
    widths = _fit(wanted, columns)
    return [clip(_padded(row, widths), columns) for row in rows]


def _row(run: Run, snapshot: Snapshot, now: float) -> RunRow:
    first, link = subject(run, snapshot), url(run, snapshot)
    if not first.url:
        title = Span(run.title, DIM, link)
    elif re.fullmatch(rf"(?i)(pr|pull request)? ?{first.text}", run.title):
        title = Span("")  # It only repeats the pull request's number.
    else:
        title = Span(run.title, DIM)
    row = RunRow(
        first, state(run), Span(workflow(run), url=link), Span(elapsed(run, now), DIM), title
    )
    if not snapshot.outage.cause:
        return row
    # Nobody knows what has happened since the last answer, so the row dims and its clock stops.
    return row._replace(
        state=row.state._replace(color=DIM),
        workflow=row.workflow._replace(color=DIM),
        duration=Span(elapsed(run, snapshot.checked), DIM),
    )


def _padded(row: RunRow, widths: dict[str, int]) -> Line:
    if not widths["workflow"]:
        # The state takes over the link to the run.
        row = row._replace(state=row.state._replace(url=row.workflow.url))
    line = []
    for span, cells in zip(row, widths.values(), strict=True):
        if cells:
            shown = text.clip(span.text, cells)
            line += [span._replace(text=shown), Span(" " * (cells - text.width(shown) + GAP))]
    return line[:-1]


def _fit(wanted: dict[str, int], columns: int) -> dict[str, int]:
    """Sizes the columns. The title gives way first, then the workflow, then the subject."""
    title = _spare_cells(wanted, columns) - GAP
    if title >= NARROWEST["title"]:
        return wanted | {"title": title}
    widths = wanted | {"title": 0}
    if (spare := _spare_cells(widths, columns)) < 0:
        widths["workflow"] += spare
        if widths["workflow"] < NARROWEST["workflow"]:
            widths["workflow"] = 0
    if (spare := _spare_cells(widths, columns)) < 0:
        narrowest = min(widths["subject"], NARROWEST["subject"])
        widths["subject"] = max(widths["subject"] + spare, narrowest)
    return widths


def _spare_cells(widths: dict[str, int], columns: int) -> int:
    return columns + GAP - sum(cells + GAP for cells in widths.values() if cells)
