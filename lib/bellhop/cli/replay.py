"""`bellhop replay`: the guard's verdicts on past sessions, and the rules that would help most."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bellhop.base.errors import BellhopError
from bellhop.cli.options import AsJson

app = typer.Typer()


@app.command(epilog="Example: bellhop replay --top 30")
def replay(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(exists=True, help="Transcripts or their folders. By default, all."),
    ] = None,
    top: Annotated[
        int, typer.Option(min=1, help="How many blocked calls and proposed rules to list.")
    ] = 10,
    as_json: AsJson = False,
) -> None:
    """Try the guard on your past sessions, and get rules that save prompts. Nothing is run."""
    # `bellhop --help` loads this module too, and has no use for the guard.
    from bellhop.client import past_calls
    from bellhop.replay import report
    from bellhop.replay.tally import Tally

    paths = paths or [past_calls.default_folder()]
    files = past_calls.transcripts(paths)
    if not files:
        raise BellhopError(f"there are no transcripts in {', '.join(map(str, paths))}.")
    size = sum(file.stat().st_size for file in files)
    with typer.progressbar(
        length=size,
        label="Replaying",
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        update_min_steps=size // 200,
    ) as bar:
        summed = report.sum_up(Tally(past_calls.read(files, bar.update)), top)
    typer.echo(json.dumps(summed, indent=2) if as_json else report.as_text(summed))
