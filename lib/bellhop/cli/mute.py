"""`bellhop mute` and `bellhop unmute`."""

import time
from typing import Annotated

import typer

from bellhop.base import durations, state
from bellhop.base.errors import BellhopError
from bellhop.notify import mute

app = typer.Typer()


@app.command("mute")
def start(
    duration: Annotated[str, typer.Argument(help="Such as 20m, 1h30m or 2d; or off.")] = "1h",
) -> None:
    """Silence all alerts for a while.

    Example: bellhop mute 45m
    """
    if duration == "off":
        unmute()
        return
    length = durations.parse(duration)
    if length > state.KEEP_DAYS * durations.DAY:  # Older state is pruned.
        raise BellhopError(
            f"a mute lasts {state.KEEP_DAYS} days at most. For longer, disable the alerts plugin."
        )
    mute.start(length)
    until = time.strftime("%a %H:%M", time.localtime(time.time() + length))
    print(f"Alerts are muted until {until}. `bellhop unmute` ends it sooner.")


@app.command()
def unmute() -> None:
    """Let alerts through again."""
    mute.end()
    print("Alerts are not muted.")
