"""`bellhop demo`."""

import os
import sys
import textwrap

import typer

from bellhop.base.errors import BellhopError
from bellhop.demo import scenes
from bellhop.install import source, stage

app = typer.Typer()


@app.command(epilog="Example: bellhop demo")
def demo() -> None:
    """Show the real hooks at work on sample events. It needs no account, and changes nothing."""
    typer.echo("Bellhop's real hooks, on made-up events in a throwaway folder.")
    with stage.set_up(command_for) as sandbox:
        for title, scene in scenes.SCENES.items():
            typer.secho(f"\nSample: {title}", bold=True)
            if not (shown := scene(sandbox)):
                raise BellhopError(
                    "this hook showed nothing. Is git installed? `bellhop doctor` checks the rest."
                )
            typer.echo(textwrap.indent(shown, "  "))
    typer.echo("\nTo have this in Claude Code, run `make install`, or `bellhop install`.")


def command_for(script: str) -> list[str]:
    # In another home, Python would not find what `pip install --user` put in this one.
    search_path = f"PYTHONPATH={os.pathsep.join(sys.path)}"
    return [search_path, sys.executable, str(source.ROOT / "bin" / script)]
