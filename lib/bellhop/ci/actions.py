"""What can be done about a failed run, from a slash command or by hand."""

import re
import time

from bellhop.base import config, text
from bellhop.base.errors import BellhopError
from bellhop.base.hook import Event, Reply
from bellhop.ci import cache, excerpt, outages, rows, wakes
from bellhop.ci.board import EAGER_SECONDS, Board, latest
from bellhop.ci.github import GitHub
from bellhop.ci.records import Run, Wake
from bellhop.ci.settings import CI
from bellhop.ci.watch import Watch

PAUSE_SECONDS = 0.25


def slash_command(request: Event) -> Reply:
    """Answers the shim with a `prompt` for Claude or a `text` for the user."""
    try:
        board = look(str(request.get("cwd"))).board
        run = failure(board, str(request.get("args") or "").strip())
        if request.get("command") != "gh-ci-rerun":
            return {"prompt": excerpt.prompt(rows.url(run, board.snapshot), report(board, run))}
        now, done = time.time(), rerun(board, run)
        wakes.record(str(request.get("session")), Wake(board.checkout.root, now, time.time(), reruns=(run.id,)))
        return {"text": done}
    except BellhopError as error:
        return {"text": text.visible(str(error))}


def look(folder: str) -> Watch:
    """A checkout's runs as they are now, or as they last were if GitHub cannot be asked."""
    settings, asked = config.load(CI), time.time() - EAGER_SECONDS
    if (root := cache.checkout_root(folder)) == "/":
        raise BellhopError("This folder is not in a git checkout.")
    watch = Watch(root, GitHub(), settings)
    watch.refresh(settings, asked=asked)
    while watch.is_being_polled():
        time.sleep(PAUSE_SECONDS)
        watch.refresh(settings, asked=asked)
    snapshot = watch.board.snapshot
    if snapshot.outage.cause and not snapshot.runs:
        raise BellhopError(outages.explain(snapshot.outage))
    return watch


def failure(board: Board, wanted: str) -> Run:
    """The run with the id or URL `wanted`, or else your newest failure."""
    if not wanted:
        runs = board.ordered(run for run in latest(board.snapshot.runs) if run.failed and board.is_mine(run))
        if not runs:
            raise BellhopError("None of your latest runs has failed. For any other run, give its id.")
        return runs[0]
    if not (number := re.fullmatch(r"(?:https?://\S+/actions/runs/)?([0-9]{1,18})(?:[/?]\S*)?", wanted)):
        raise BellhopError(f'"{text.shorten(wanted, 80)}" is neither the id nor the URL of a run.')
    run = GitHub().run(board.snapshot.repo, int(number[1]))
    if not run.failed:
        raise BellhopError(f"Run {run.id} has not failed: {rows.state(run).text}.")
    return run


def report(board: Board, run: Run) -> str:
    github, repo = GitHub(), board.snapshot.repo
    jobs = github.failed_jobs(repo, run)
    lines = [f"Run: {rows.name(run, board.snapshot)}, commit {run.sha[:12]}"]
    lines += [f"Failed job: {job.name}" + (job.step and f", at step: {job.step}") for job in jobs[:10]]
    if not jobs:
        return "\n".join([*lines, "No job failed. The workflow file may be invalid."])
    try:
        lines += [f"The end of the log of {jobs[0].name}:", excerpt.ending(github.log(repo, jobs[0]), jobs[0])]
    except outages.GhError as error:
        lines.append(f"The log could not be fetched: {error.detail}")
    return "\n".join(lines)


def rerun(board: Board, run: Run) -> str:
    GitHub().rerun(board.snapshot.repo, run)
    return f"Rerunning the failed jobs of {rows.name(run, board.snapshot)}."
