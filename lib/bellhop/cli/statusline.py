"""`bellhop statusline`: previews the status line, chooses its look, and switches it on or off."""

import json
import shutil
import sys
from typing import Annotated, Any

import typer

from bellhop.base import config, text
from bellhop.base.errors import BellhopError
from bellhop.statusline import line, sample, setup
from bellhop.statusline.layout import ACCENTS
from bellhop.statusline.segments import SEGMENTS
from bellhop.statusline.settings import PRESETS, StatusLineSettings

app = typer.Typer(name="statusline")


@app.callback(invoke_without_command=True)
def show(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="Print the settings as JSON.")] = False,
) -> None:
    """Preview the status line and its presets, or change it.

    Example: bellhop statusline set --preset full --accent teal
    """
    if context.invoked_subcommand:
        return
    settings = config.load(StatusLineSettings.section)
    if as_json:
        print(
            json.dumps(
                settings
                | {"installed": setup.is_ours(), "command": setup.current(), "presets": PRESETS}
            )
        )
        return
    print(f"Your line, with sample values:\n{preview(settings)}\n\nPresets:")
    for name, segments in PRESETS.items():
        print(f"{name}\n{preview(settings | {'segments': segments})}")
    print(f"\nSegments: {', '.join(PRESETS['full'])}\nAccents: {', '.join(ACCENTS)}")
    print(f"Change it with `bellhop statusline set`. {whether_installed()}")


@app.command("set")
def choose(
    preset: Annotated[str | None, typer.Option(help=f"One of: {', '.join(PRESETS)}.")] = None,
    segments: Annotated[
        str | None, typer.Option(help=f"In order, with commas, from: {', '.join(SEGMENTS)}.")
    ] = None,
    accent: Annotated[str | None, typer.Option(help=f"One of: {', '.join(ACCENTS)}.")] = None,
    folder: Annotated[
        str | None, typer.Option(help="How much of the folder to show: name, two or full.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Preview the result, and save nothing.")
    ] = False,
) -> None:
    """Choose the segments, their order and the colour.

    Example: bellhop statusline set --segments folder,git,pr,context --folder two
    """
    given = {"segments": _chosen_segments(preset, segments), "accent": accent, "folder": folder}
    changes = {key: value for key, value in given.items() if value is not None}
    if not changes:
        raise BellhopError("say what to change, as in `bellhop statusline set --preset full`.")
    for key, value in changes.items():
        if problem := config.fault(StatusLineSettings.section, key, value):
            raise BellhopError(problem)
    if not dry_run:
        config.save(StatusLineSettings.section, **changes)
    print(preview(config.load(StatusLineSettings.section) | changes))
    print("Nothing was saved." if dry_run else f"Saved. {whether_installed()}")


def _chosen_segments(preset: str | None, segments: str | None) -> list[str] | None:
    if preset and segments:
        raise BellhopError("give --preset or --segments, not both.")
    if segments:
        return segments.replace(",", " ").split()
    if not preset:
        return None
    if preset not in PRESETS:
        fault = config.unknown("preset", preset, PRESETS)
        raise BellhopError(f"{fault} Choose from: {', '.join(PRESETS)}.")
    return PRESETS[preset]


@app.command()
def install(
    replace: Annotated[
        bool, typer.Option("--replace", help="Take the place of another status line.")
    ] = False,
) -> None:
    """Make this Claude Code's status line."""
    if not setup.install(setup.default_command(), replace):
        raise BellhopError(
            f"you already have a status line: {setup.current()}\n"
            "Add --replace to use Bellhop's. `bellhop statusline uninstall` brings yours back."
        )
    print(whether_installed())


@app.command()
def uninstall() -> None:
    """Take it out of Claude Code's settings, and bring back the line that it replaced."""
    if not setup.uninstall():
        print("Bellhop's status line is not installed, so nothing changed.")
    elif restored := setup.current():
        print(f"Your earlier status line is back: {text.visible(restored)}")
    else:
        print("The status line is removed.")


def preview(settings: dict[str, Any]) -> str:
    cells = max(shutil.get_terminal_size((200, 24)).columns - line.MARGIN, 1)
    drawn = sample.preview(settings, cells, colour=sys.stdout.isatty() and line.wants_colour())
    return "\n".join(f"  {row}" for row in drawn.split("\n"))


def whether_installed() -> str:
    if setup.is_ours():
        return "Claude Code uses this line."
    if setup.current():
        return "Claude Code uses another line now: `bellhop statusline install --replace` switches."
    return "Claude Code does not use it yet: run `bellhop statusline install`."
