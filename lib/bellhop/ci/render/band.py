"""The lines of the band, and of the details pane."""

from collections.abc import Mapping, Sequence

from bellhop.base import durations
from bellhop.ci.board import Board
from bellhop.ci.github import outages
from bellhop.ci.records import Job, Run
from bellhop.ci.render import rows
from bellhop.ci.render.cells import Line, Span, clip
from bellhop.ci.render.rows import DIM

LASTING_OUTAGE_SECONDS = 120
PANE_RUNS = 20

# By the run's key: its failed jobs, or why they could not be fetched.
Jobs = Mapping[str, Sequence[Job] | str]


def band(board: Board, now: float, columns: int, height: int) -> list[Line]:
    """The band's lines, or none when there is nothing to show."""
    snapshot, runs, awaited = board.snapshot, board.shown(now), board.awaited(now)
    lasting_outage = snapshot.outage.cause and now - snapshot.outage.since > LASTING_OUTAGE_SECONDS
    if not snapshot.repo.name or not (runs or awaited is not None or lasting_outage):
        return []
    lines = [header(board, runs, now)]
    if awaited is not None:
        lines.append([Span(f"◌ Waiting for a run to start  {durations.show(awaited)}", DIM)])
    count = _rows_that_fit(len(runs), int(board.settings.max_rows), height - len(lines))
    lines += rows.table(runs[:count], snapshot, now, columns)
    if count < len(runs):
        lines.append([Span(f"… {len(runs) - count} more", DIM)])
    return [clip(line, columns) for line in lines[:height]]


def _rows_that_fit(runs: int, max_rows: int, free_lines: int) -> int:
    if runs <= min(max_rows, free_lines):
        return runs
    return max(min(max_rows, free_lines - 1), 0)  # One line counts the rest.


def header(board: Board, runs: Sequence[Run], now: float) -> Line:
    repo, outage = board.snapshot.repo, board.snapshot.outage
    finished = sum(run.finished for run in runs)
    counts = {"running": len(runs) - finished, "finished": finished}
    line = [Span("⚙ ", DIM), Span(repo.name, DIM, repo.url), Span(" · ", DIM)]
    line.append(Span("Actions", DIM, f"{repo.url}/actions"))
    if outage.cause:
        age = durations.show(now - (board.snapshot.checked or outage.since))
        line.append(Span(f" · stale {age}: {outage.cause}", "warning"))
    return line + [Span(f" · {count} {word}", DIM) for word, count in counts.items() if count]


def pane_runs(board: Board) -> list[Run]:
    return board.ordered(board.snapshot.runs[:PANE_RUNS])


def pane(board: Board, jobs: Jobs, now: float, columns: int) -> list[Line]:
    """Recent runs however old, and under each failure the jobs and steps that failed."""
    snapshot, runs = board.snapshot, pane_runs(board)
    lines = [header(board, runs, now)] if snapshot.repo.name else []
    if snapshot.outage.cause:
        lines.append([Span(outages.explain(snapshot.outage), "warning")])
    elif not runs:
        lines.append([Span("No runs yet." if snapshot.checked else "Loading…", DIM)])
    for run, row in zip(runs, rows.table(runs, snapshot, now, columns), strict=True):
        lines.append(row)
        for note in _notes(run, jobs, rows.url(run, snapshot)):
            lines.append([Span("  "), *note])
    return [clip(line, columns) for line in lines]


def _notes(run: Run, jobs: Jobs, url: str) -> list[Line]:
    """The lines under a run in the pane."""
    if run.failed:
        return _failure_notes(run, jobs, url)
    if run.needs_attention or run.status == "waiting":
        return [[Span("Approve it on GitHub", "warning", url)]]
    return []


def _failure_notes(run: Run, jobs: Jobs, url: str) -> list[Line]:
    failed = jobs.get(run.key, "Loading jobs…") or "No job failed: see the run's page."
    if isinstance(failed, str):
        return [[Span(failed, DIM, url)]]
    lines: list[Line] = []
    for job in failed:
        line = [Span("✗ ", "error"), Span(job.name, url=f"{url}/job/{job.id}")]
        if job.step:
            line.append(Span(f" › {job.step}"))
        lines.append(line)
    return [*lines, [Span(f"/gh-ci-fix {run.id} · /gh-ci-rerun {run.id}", DIM)]]
