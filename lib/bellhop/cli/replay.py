"""`bellhop replay`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bellhop.base import paths
from bellhop.base.errors import BellhopError
from bellhop.cli.config import AsJson

app = typer.Typer()


@app.command(epilog="Example: bellhop replay --top 30")
def replay(
    places: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", exists=True, help="Transcripts or their folders. By default, all."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many blocked and unknown commands to list.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Show what the guard would have done with your past sessions. Nothing is run."""
    from bellhop.replay import past_calls, report
    from bellhop.replay.weigh import weigh

    places = places or [Path(paths.claude_dir(), "projects")]
    if not (files := past_calls.transcripts(places)):
        raise BellhopError(f"there are no transcripts in {', '.join(map(str, places))}.")
    size = sum(file.stat().st_size for file in files)
    bar = typer.progressbar(
        length=size, label="Replaying", file=sys.stderr, hidden=not sys.stderr.isatty(), update_min_steps=size // 200
    )
    with bar:
        summed = report.sum_up(map(weigh, past_calls.read(files, bar.update)), top)
    typer.echo(json.dumps(summed, indent=2) if as_json else report.as_text(summed))
