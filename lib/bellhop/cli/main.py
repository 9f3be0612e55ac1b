"""The `bellhop` command. It loads only the verb that was typed, which halves its start-up."""

import gc
import importlib
import sys
from typing import Annotated

import typer

import bellhop
from bellhop.base import text
from bellhop.base.errors import BellhopError

# Each verb, and the module of this package whose `app` has it, in the order of the help.
COMMANDS = {
    "away": "away",
    "back": "away",
    "undo": "undo",
    "explain": "explain",
    "rules": "explain",
    "config": "config",
    "log": "log",
    "replay": "replay",
    "policy": "policy",
    "sessions": "sessions",
    "next": "sessions",
    "mute": "mute",
    "unmute": "mute",
    "banner": "banner",
    "voice": "voice",
    "slack": "slack",
    "ci": "ci",
    "statusline": "statusline",
    "install": "install",
    "uninstall": "install",
    "doctor": "doctor",
    "demo": "demo",
}
# The modules whose `try_app` has a verb of `bellhop try`.
TRIALS = ("dialog", "banner", "voice", "slack", "command")
EXAMPLES = """Examples:

bellhop explain 'make test && git push'

bellhop replay

bellhop log --follow"""


def show_version(wanted: bool) -> None:
    if wanted:
        print(f"bellhop {bellhop.__version__}")
        raise typer.Exit


def options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Claude Code hooks that let you walk away from the terminal."""


def build(verb: str = "") -> typer.Typer:
    """The command line. Given one of its verbs, only as much as that needs."""
    root = typer.Typer(
        name="bellhop",
        callback=options,
        epilog=EXAMPLES,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )
    if verb in COMMANDS:
        root.add_typer(_load(COMMANDS[verb], "app"))
    else:
        for module in dict.fromkeys(COMMANDS.values()):
            root.add_typer(_load(module, "app"))
        root.add_typer(_trials(), name="try")
    return root


def _trials() -> typer.Typer:
    trials = typer.Typer(
        help="Send a sample dialog or alert, to see that it arrives.",
        epilog="Example: bellhop try banner",
        no_args_is_help=True,
    )
    for module in TRIALS:
        trials.add_typer(_load(module, "try_app"))
    return trials


def _load(module: str, name: str) -> typer.Typer:
    app: typer.Typer = getattr(importlib.import_module(f"bellhop.cli.{module}"), name)
    return app


def main() -> None:
    try:
        build(*sys.argv[1:2])(prog_name="bellhop")
    except (BellhopError, OSError) as error:
        sys.exit("bellhop: " + text.visible(str(error), keep="\n"))
    finally:
        gc.freeze()  # Python would spend a tenth of the run collecting what is about to go.
