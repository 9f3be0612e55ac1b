"""What the slash commands and `bellhop ci` do: look at the runs, report a failure, rerun it."""

import re
import time

from bellhop.base import repository, text
from bellhop.base.errors import BellhopError
from bellhop.ci import triggers
from bellhop.ci.board import Board, latest
from bellhop.ci.github import excerpt, outages
from bellhop.ci.github.gh import GitHub
from bellhop.ci.polling.schedule import EAGER_SECONDS
from bellhop.ci.polling.watch import CheckoutWatch
from bellhop.ci.records import Run, Trigger
from bellhop.ci.render import rows
from bellhop.ci.settings import CiSettings
from bellhop.client import mods
from bellhop.client.event import Event
from bellhop.client.replies import Reply

PAUSE_SECONDS = 0.25
RUN_ID_OR_URL = r"(?:https?://\S+/actions/runs/)?([0-9]{1,18})(?:[/?]\S*)?"
MOST_JOBS_NAMED = 10


def slash_command(request: Event) -> Reply:
    """Answers the shim with a `prompt` for Claude or a `text` for the user."""
    try:
        board = look(request.cwd).board
        run = failure(board, str(mods.argument(request, "args") or "").strip())
        if mods.argument(request, "command") != "gh-ci-rerun":
            return {"prompt": excerpt.prompt(rows.url(run, board.snapshot), report(board, run))}
        began = time.time()
        done = rerun(board, run)
        trigger = Trigger(board.checkout.root, began, time.time(), reruns=(run.id,))
        triggers.record(str(mods.argument(request, "session")), trigger)
        return {"text": done}
    except BellhopError as error:
        return {"text": text.visible(str(error))}


def look(folder: str) -> CheckoutWatch:
    """A checkout's runs as they are now, or as they last were if GitHub cannot be asked."""
    settings = CiSettings.load()
    asked = time.time() - EAGER_SECONDS
    root = repository.root(folder)
    if root is None:
        raise BellhopError("This folder is not in a git checkout.")
    watch = CheckoutWatch(root, GitHub(), settings)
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
        return _newest_failure(board)
    number = re.fullmatch(RUN_ID_OR_URL, wanted)
    if not number:
        raise BellhopError(f'"{text.shorten(wanted, 80)}" is neither the id nor the URL of a run.')
    run = GitHub().run(board.snapshot.repo, int(number[1]))
    if not run.failed:
        raise BellhopError(f"Run {run.id} has not failed: {rows.state(run).text}.")
    return run


def _newest_failure(board: Board) -> Run:
    for run in board.ordered(latest(board.snapshot.runs)):
        if run.failed and board.is_mine(run):
            return run
    raise BellhopError("None of your latest runs has failed. For any other run, give its id.")


def report(board: Board, run: Run) -> str:
    """Names a run's failed jobs, and gives the end of the first one's log."""
    github, repo = GitHub(), board.snapshot.repo
    jobs = github.failed_jobs(repo, run)
    lines = [f"Run: {rows.name(run, board.snapshot)}, commit {run.sha[:12]}"]
    for job in jobs[:MOST_JOBS_NAMED]:
        at_step = f", at step: {job.step}" if job.step else ""
        lines.append(f"Failed job: {job.name}{at_step}")
    if not jobs:
        return "\n".join([*lines, "No job failed. The workflow file may be invalid."])
    try:
        ending = excerpt.ending(github.log(repo, jobs[0]), jobs[0])
        lines += [f"The end of the log of {jobs[0].name}:", ending]
    except outages.GhError as error:
        lines.append(f"The log could not be fetched: {error.detail}")
    return "\n".join(lines)


def rerun(board: Board, run: Run) -> str:
    GitHub().rerun(board.snapshot.repo, run)
    return f"Rerunning the failed jobs of {rows.name(run, board.snapshot)}."
