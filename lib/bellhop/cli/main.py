"""Gathers the verbs. Each module in this package that has an `app` adds its commands."""

import importlib
import pkgutil
import sys

import typer

import bellhop
from bellhop import cli
from bellhop.base import text
from bellhop.base.errors import BellhopError

EXAMPLES = """Examples:

bellhop explain 'make test && git push'

bellhop replay

bellhop log --follow"""


def show_version(wanted: bool) -> None:
    if wanted:
        print(f"bellhop {bellhop.__version__}")
        raise typer.Exit


def options(
    version: bool = typer.Option(False, "--version", callback=show_version, is_eager=True, help="Show the version."),
) -> None:
    """Claude Code hooks that let you walk away from the terminal."""


def build() -> typer.Typer:
    root = typer.Typer(
        name="bellhop", callback=options, epilog=EXAMPLES, no_args_is_help=True, pretty_exceptions_enable=False
    )
    trials = typer.Typer(
        help="Send a sample dialog or alert, to see that it arrives.",
        epilog="Example: bellhop try banner",
        no_args_is_help=True,
    )
    for found in pkgutil.iter_modules(cli.__path__):
        module = importlib.import_module(f"{cli.__name__}.{found.name}")
        for parent, name in ((root, "app"), (trials, "try_app")):
            if hasattr(module, name):
                parent.add_typer(getattr(module, name))
    root.add_typer(trials, name="try")
    return root


def main() -> None:
    try:
        build()(prog_name="bellhop")
    except (BellhopError, OSError) as error:
        sys.exit("bellhop: " + text.visible(str(error), keep="\n"))
