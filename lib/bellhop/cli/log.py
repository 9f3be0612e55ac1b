"""`bellhop log`."""

import json
import time
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from itertools import islice
from typing import Annotated, Literal

import typer

from bellhop.base.errors import BellhopError
from bellhop.client import decisions
from bellhop.history import entries, view
from bellhop.history.entries import Entry, Filter
from bellhop.history.reader import Reader

app = typer.Typer()

POLL_SECONDS = 0.2
BATCH_LINES = 500
EXAMPLES = """Examples:

bellhop log --follow

bellhop log "git push" --verdict deny --project shop

bellhop log --summary --since 7d"""

Verdict = Literal["allow", "ask", "deny", "pass"]
Decider = Literal["guard", "judge", "user", "away"]


@app.command(epilog=EXAMPLES)
def log(
    containing: Annotated[
        str, typer.Argument(metavar="TEXT", help="Only calls or reasons with this text.")
    ] = "",
    follow: Annotated[
        bool, typer.Option("--follow", "-f", help="Keep showing decisions as they are made.")
    ] = False,
    lines: Annotated[
        int, typer.Option("--lines", "-n", min=0, help="How many of the latest to show.")
    ] = 20,
    everything: Annotated[
        bool, typer.Option("--all", help="Show all that match, not just the latest.")
    ] = False,
    since: Annotated[str, typer.Option(help="today, yesterday, 30m, 2h, 7d, 4w or a date.")] = "",
    project: Annotated[str, typer.Option(help="The name of the project's folder.")] = "",
    tool: Annotated[str, typer.Option(help="A tool, such as Bash or Edit.")] = "",
    verdict: Annotated[
        Verdict | None, typer.Option(help="`pass` is a call left to Claude Code.")
    ] = None,
    by: Annotated[Decider | None, typer.Option(help="Who decided.")] = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Count by day, project and who decided.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON: one line for each decision.")
    ] = False,
) -> None:
    """Show, follow or sum up the decisions in permission.log."""
    if summary and follow:
        raise BellhopError("--summary counts what is there now, so it cannot go with --follow.")
    start = entries.start_of(since, datetime.now()) if since else ""
    wanted = Filter(start, containing, project=project, tool=tool, verdict=verdict, by=by)
    with closing(Reader(decisions.LOG)) as reader:
        if summary:
            found = show_summary(wanted.select(reader.new_lines()), as_json)
        elif everything:
            found = show(wanted.select(reader.new_lines()), as_json)
        else:
            latest = list(islice(wanted.select(reader.lines_from_the_end()), lines))
            found = show(reversed(latest), as_json) or not lines
        if not found:
            explain_silence(reader)
        while follow:
            time.sleep(POLL_SECONDS)
            show(wanted.select(reader.new_lines()), as_json)


def show(found: Iterable[Entry], as_json: bool) -> bool:
    """Prints a few at a time, since a log can be large. Returns whether there were any."""
    lines = map(view.json_line if as_json else view.line, found)
    shown = False
    while batch := list(islice(lines, BATCH_LINES)):
        typer.echo("\n".join(batch))
        shown = True
    return shown


def show_summary(found: Iterable[Entry], as_json: bool) -> bool:
    sums = entries.sum_up(found)
    if as_json:
        typer.echo(json.dumps(sums, indent=2))
    elif sums["day"]:
        typer.echo(view.tables(sums))
    return bool(sums["day"])


def explain_silence(reader: Reader) -> None:
    if reader.was_empty:
        typer.echo(f"No decisions yet in {reader.path}", err=True)
    else:
        typer.echo("No decision matches.", err=True)
