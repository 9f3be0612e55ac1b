"""`bellhop ci`: the band, by hand."""

import sys
from typing import Annotated

import typer

from bellhop.base import text
from bellhop.base.errors import BellhopError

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
    from bellhop.ci import commands
    from bellhop.ci.github import outages
    from bellhop.ci.polling import follow
    from bellhop.ci.render import terminal

    if watch + wait + log + rerun > 1 or (as_json and (log or rerun)):
        raise typer.BadParameter(
            "choose one of --watch, --wait, --log and --rerun. The last two have no --json."
        )
    if run and not (log or rerun):
        raise typer.BadParameter("a run is named only for --log or --rerun.")
    if wait:
        raise typer.Exit(_wait(timeout, as_json))
    looked = commands.look(".")
    board = looked.board
    if log or rerun:
        print(
            (commands.report if log else commands.rerun)(board, commands.failure(board, run)),
            flush=True,
        )
    elif watch:
        terminal.show(follow.for_ever(looked), as_json)
    elif terminal.show([board], as_json).snapshot.outage.cause:
        raise BellhopError(outages.explain(board.snapshot.outage))


def _wait(timeout: int, as_json: bool) -> int:
    from bellhop.ci import commands
    from bellhop.ci.polling import follow
    from bellhop.ci.render import terminal

    try:
        last = terminal.show(follow.until_head_ends(commands.look("."), timeout), as_json)
    except (BellhopError, OSError) as error:
        print(f"bellhop: {text.visible(str(error))}", file=sys.stderr)
        return NO_RESULT
    return 0 if all(run.ended_well for run in last.snapshot.runs) else 1
