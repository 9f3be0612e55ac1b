"""`bellhop log`."""

import json
import time
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Annotated, Literal

import typer

from bellhop.base import decisions
from bellhop.base.errors import BellhopError
from bellhop.history import entries
from bellhop.history.reader import Reader

app = typer.Typer()

POLL_SECONDS = 0.2
EXAMPLES = """Examples:

bellhop log --follow

bellhop log "git push" --verdict deny --project shop

bellhop log --summary --since 7d"""


@app.command(epilog=EXAMPLES)
def log(
    containing: Annotated[str, typer.Argument(metavar="TEXT", help="Only calls or reasons with this text.")] = "",
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Keep showing decisions as they are made.")] = False,
    lines: Annotated[int, typer.Option("--lines", "-n", min=0, help="How many of the latest to show.")] = 20,
    everything: Annotated[bool, typer.Option("--all", help="Show all that match, not just the latest.")] = False,
    since: Annotated[str | None, typer.Option(help="today, yesterday, 30m, 2h, 7d, 4w or a date.")] = None,
    project: Annotated[str | None, typer.Option(help="The name of the project's folder.")] = None,
    tool: Annotated[str | None, typer.Option(help="A tool, such as Bash or Edit.")] = None,
    verdict: Annotated[
        Literal["allow", "ask", "deny", "pass"] | None, typer.Option(help="`pass` is a call left to Claude Code.")
    ] = None,
    by: Annotated[Literal["guard", "judge", "user"] | None, typer.Option(help="Who decided.")] = None,
    summary: Annotated[bool, typer.Option("--summary", help="Count by day, project and who decided.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON: one line for each decision.")] = False,
) -> None:
    """Show, follow or sum up the decisions in permission.log."""
    from bellhop.history import view

    if summary and follow:
        raise BellhopError("--summary counts what is there now, so it cannot go with --follow.")
    start = entries.start_of(since, datetime.now()) if since else ""
    select = partial(
        entries.select, since=start, containing=containing, project=project, tool=tool, verdict=verdict, by=by
    )

    def show(found: Iterable[entries.Entry]) -> None:
        if shown := [json.dumps(entry._asdict()) if as_json else view.line(entry) for entry in found]:
            typer.echo("\n".join(shown))

    with closing(Reader(decisions.LOG)) as reader:
        logged = reader.new_lines()
        newest_first = select(entries.parse(reversed(logged)))
        if summary:
            sums = entries.sum_up(newest_first)
            found = bool(sums["day"])
            if found or as_json:
                typer.echo(json.dumps(sums, indent=2) if as_json else view.tables(sums))
        else:
            latest = list(islice(newest_first, None if everything else lines))
            found = bool(latest) or not lines
            show(reversed(latest))
        if not found:
            typer.echo("No decision matches." if logged else f"No decisions yet in {reader.path}", err=True)
        while follow:
            time.sleep(POLL_SECONDS)
            show(select(entries.parse(reader.new_lines())))
