"""`bellhop mute` and `bellhop unmute`."""

import re
import time
from typing import Annotated

import typer

from bellhop.base import state
from bellhop.base.errors import BellhopError
from bellhop.notify import mute

app = typer.Typer()

UNITS = {"s": 1, "m": 60, "h": 3600, "d": state.DAY}
PART = r"(\d{1,9}(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?|rs?)?|d(?:ays?)?) ?"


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
    length = seconds(duration)
    mute.start(length)
    until = time.strftime("%a %H:%M", time.localtime(time.time() + length))
    print(f"Alerts are muted until {until}. `bellhop unmute` ends it sooner.")


@app.command()
def unmute() -> None:
    """Let alerts through again."""
    mute.end()
    print("Alerts are not muted.")


def seconds(duration: str) -> float:
    spelled = duration.strip().lower()
    if not re.fullmatch(f"(?:{PART})+", spelled):
        raise BellhopError(
            f'"{duration}" is not a duration. Give a number and a unit, as in 20m, 1h30m or 2d.'
        )
    total = sum(float(number) * UNITS[unit[0]] for number, unit in re.findall(PART, spelled))
    if total > state.KEEP_DAYS * state.DAY:
        raise BellhopError(
            f"a mute lasts {state.KEEP_DAYS} days at most. For longer, disable the alerts plugin."
        )
    return total
