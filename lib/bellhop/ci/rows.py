"""How a run is put into words, and how runs line up in columns."""

import re
from collections.abc import Sequence

from bellhop.ci import pulls
from bellhop.ci.cells import Line, Span, clip, cut, width
from bellhop.ci.records import Run, Snapshot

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
WIDEST = (24, 11, 20, 8)  # Subject, state, workflow and duration; the title has the rest.
NARROWEST_SUBJECT, NARROWEST_WORKFLOW, NARROWEST_TITLE = 6, 8, 10


def state(run: Run) -> Span:
    if not run.finished:
        return STATES.get(run.status, QUEUED)
    return STATES.get(run.conclusion) or Span("· " + (run.conclusion.replace("_", " ").capitalize() or "Done"), DIM)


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
    return duration((run.updated if run.finished else now) - run.started) if run.started else ""


def duration(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), 60)
    return f"{minutes}m{rest:02}s" if minutes < 60 else f"{minutes // 60}h{minutes % 60:02}m"


def table(runs: Sequence[Run], snapshot: Snapshot, now: float, columns: int) -> list[Line]:
    """A line for each run."""
    rows = [_cells(run, snapshot, now) for run in runs]
    natural = [max((width(row[index].text) for row in rows), default=0) for index in range(len(WIDEST))]
    widths = _fit([min(pair) for pair in zip(natural, WIDEST, strict=True)], columns)
    lines = []
    for row in rows:
        if not widths[2]:
            row[1] = row[1]._replace(url=row[2].url)  # The state takes over the link to the run.
        line = []
        for span, cells in zip(row, widths, strict=True):
            if cells:
                text = cut(span.text, cells)
                line += [span._replace(text=text), Span(" " * (cells - width(text) + GAP))]
        lines.append(clip(line[:-1], columns))
    return lines


def _cells(run: Run, snapshot: Snapshot, now: float) -> list[Span]:
    first, link = subject(run, snapshot), url(run, snapshot)
    repeats_number = first.url and re.fullmatch(rf"(?i)(pr|pull request)? ?{first.text}", run.title)
    title = Span("" if repeats_number else run.title, DIM, "" if first.url else link)
    if snapshot.outage.cause:  # Nobody knows what has happened since the last answer.
        stale = state(run)._replace(color=DIM)
        return [first, stale, Span(workflow(run), DIM, link), Span(elapsed(run, snapshot.checked), DIM), title]
    return [first, state(run), Span(workflow(run), url=link), Span(elapsed(run, now), DIM), title]


def _fit(widths: list[int], columns: int) -> list[int]:
    """The title gives way first, then the workflow, then the subject."""

    def spare() -> int:
        return columns + GAP - sum(cells + GAP for cells in widths if cells)

    title = spare() - GAP
    if spare() < 0:
        widths[2] = widths[2] + spare() if widths[2] + spare() >= NARROWEST_WORKFLOW else 0
    if spare() < 0:
        widths[0] = max(widths[0] + spare(), min(widths[0], NARROWEST_SUBJECT))
    return [*widths, title if title >= NARROWEST_TITLE else 0]
