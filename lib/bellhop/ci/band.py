"""The lines of the band, and of the details pane."""

from collections.abc import Mapping, Sequence

from bellhop.ci import outages, rows
from bellhop.ci.board import Board
from bellhop.ci.cells import Line, Span, clip
from bellhop.ci.records import Job, Run
from bellhop.ci.rows import DIM

LASTING_OUTAGE_SECONDS = 120
PANE_RUNS = 20

Jobs = Mapping[str, Sequence[Job] | str]  # By the run's key: its failed jobs, or why they could not be fetched.


def band(board: Board, now: float, columns: int, height: int) -> list[Line]:
    """No lines when there is nothing to show."""
    snapshot, runs, awaited = board.snapshot, board.shown(now), board.awaited(now)
    lasting_outage = snapshot.outage.cause and now - snapshot.outage.since > LASTING_OUTAGE_SECONDS
    if not snapshot.repo.name or not (runs or awaited is not None or lasting_outage):
        return []
    lines = [header(board, runs, now)]
    if awaited is not None:
        lines.append([Span(f"◌ Waiting for a run to start  {rows.duration(awaited)}", DIM)])
    count = min(len(runs), int(board.settings["max_rows"]))
    if count + (count < len(runs)) > height - len(lines):
        count = max(height - len(lines) - 1, 0)
    lines += rows.table(runs[:count], snapshot, now, columns)
    if count < len(runs):
        lines.append([Span(f"… {len(runs) - count} more", DIM)])
    return [clip(line, columns) for line in lines[:height]]


def header(board: Board, runs: Sequence[Run], now: float) -> Line:
    repo, outage = board.snapshot.repo, board.snapshot.outage
    finished = sum(run.finished for run in runs)
    counts = {"running": len(runs) - finished, "finished": finished}
    line = [Span("⚙ ", DIM), Span(repo.name, DIM, repo.url), Span(" · ", DIM)]
    line.append(Span("Actions", DIM, f"{repo.url}/actions"))
    if outage.cause:
        age = rows.duration(now - (board.snapshot.checked or outage.since))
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
        lines += [row, *([Span("  "), *line] for line in _notes(run, jobs, rows.url(run, snapshot)))]
    return [clip(line, columns) for line in lines]


def _notes(run: Run, jobs: Jobs, url: str) -> list[Line]:
    if not run.failed:
        held = run.needs_attention or run.status == "waiting"
        return [[Span("Approve it on GitHub", "warning", url)]] if held else []
    failed = jobs.get(run.key, "Loading jobs…") or "No job failed: see the run's page."
    if isinstance(failed, str):
        return [[Span(failed, DIM, url)]]
    lines: list[Line] = [
        [Span("✗ ", "error"), Span(job.name, url=f"{url}/job/{job.id}"), Span(job.step and f" › {job.step}")]
        for job in failed
    ]
    return [*lines, [Span(f"/gh-ci-fix {run.id} · /gh-ci-rerun {run.id}", DIM)]]
