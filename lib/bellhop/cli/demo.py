"""`bellhop demo`."""

import os
import sys
import textwrap

import typer

from bellhop.base.errors import BellhopError

app = typer.Typer()


@app.command(epilog="Example: bellhop demo")
def demo() -> None:
    """Show the real hooks at work on sample events. It needs no account, and changes nothing."""
    from bellhop.demo import scenes, stage
    from bellhop.install import source

    def starter(script: str) -> list[str]:
        # In another home, Python would not find what `pip install --user` put in this one.
        return [f"PYTHONPATH={os.pathsep.join(sys.path)}", sys.executable, str(source.ROOT / "bin" / script)]

    typer.echo("Bellhop's real hooks, on made-up sample events in a throwaway folder. No sample command is run.")
    with stage.set_up(starter) as sandbox:
        for title, scene in scenes.SCENES.items():
            typer.secho(f"\nSample: {title}", bold=True)
            if not (shown := scene(sandbox)):
                raise BellhopError("this hook showed nothing. Is git installed? `bellhop doctor` checks the rest.")
            typer.echo(textwrap.indent(shown, "  "))
    typer.echo("\nTo have this in Claude Code, run `make install` in the checkout, or `bellhop install`.")
