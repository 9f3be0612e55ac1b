"""`bellhop ci`: the band, by hand."""

import sys
from typing import Annotated

import typer

from bellhop.base import text
from bellhop.base.errors import BellhopError
from bellhop.ci import commands
from bellhop.ci.github import outages
from bellhop.ci.polling import follow
from bellhop.ci.render import terminal

app = typer.Typer()

NO_RESULT = 2
EXAMPLES = """Examples:

git push && bellhop ci --wait && gh pr merge

bellhop ci --json | jq '.runs[].conclusion'

bellhop ci --log 1234567890"""


@app.command(epilog=EXAMPLES)
def ci(
    run: Annotated[
        str,
        typer.Argument(
            help="For --log and --rerun: a run's id or URL. Default: your last failure."
        ),
    ] = "",
    watch: Annotated[bool, typer.Option("--watch", help="Follow the runs until Ctrl-C.")] = False,
    wait: Annotated[
        bool,
        typer.Option(
            "--wait",
            help="Wait for the runs of HEAD. Exit 0 if they pass, 1 if not, 2 with no result.",
        ),
    ] = False,
    timeout: Annotated[
        int, typer.Option(min=0, help="Seconds after which --wait gives up.")
    ] = 3600,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON: a line for each change.")
    ] = False,
    log: Annotated[
        bool, typer.Option("--log", help="Print the end of the failing step's log.")
    ] = False,
    rerun: Annotated[bool, typer.Option("--rerun", help="Rerun the failed jobs.")] = False,
) -> None:
    """Show this repository's GitHub Actions runs."""
    _check_options(run, as_json, watch=watch, wait=wait, log=log, rerun=rerun)
    if wait:
        raise typer.Exit(_wait(timeout, as_json))
    looked = commands.look(".")
    board = looked.board
    if log:
        print(commands.report(board, commands.failure(board, run)), flush=True)
    elif rerun:
        print(commands.rerun(board, commands.failure(board, run)), flush=True)
    elif watch:
        terminal.show(follow.for_ever(looked), as_json)
    else:
        terminal.show([board], as_json)
        if board.snapshot.outage.cause:
            raise BellhopError(outages.explain(board.snapshot.outage))


def _check_options(
    run: str, as_json: bool, watch: bool, wait: bool, log: bool, rerun: bool
) -> None:
    is_about_one_run = log or rerun
    if sum((watch, wait, log, rerun)) > 1 or (as_json and is_about_one_run):
        raise typer.BadParameter(
            "choose one of --watch, --wait, --log and --rerun. The last two have no --json."
        )
    if run and not is_about_one_run:
        raise typer.BadParameter("a run is named only for --log or --rerun.")


def _wait(timeout: int, as_json: bool) -> int:
    """Waits for the runs of HEAD, and returns the exit code."""
    try:
        last = terminal.show(follow.until_head_ends(commands.look("."), timeout), as_json)
    except (BellhopError, OSError) as error:
        print(f"bellhop: {text.visible(str(error))}", file=sys.stderr)
        return NO_RESULT
    if all(run.ended_well for run in last.snapshot.runs):
        return 0
    return 1
