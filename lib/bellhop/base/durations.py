"""Lengths of time, as people type them and as Bellhop shows them."""

from bellhop.base.errors import BellhopError
from bellhop.base.slow import re

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": WEEK}
PART = (
    r"(\d{1,9}(?:\.\d+)?) ?"
    r"(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?|rs?)?|d(?:ays?)?|w(?:eeks?|ks?)?) ?"
)


def parse(typed: str) -> float:
    """The seconds in `20m`, `1h30m`, `1.5 hours`, `2d` or `4w`."""
    spelled = " ".join(typed.lower().split())
    if not re.fullmatch(f"(?:{PART})+", spelled):
        raise BellhopError(
            f'"{typed}" is not a duration. Give a number and a unit, as in 20m, 1h30m or 2d.'
        )
    return sum(float(number) * UNITS[unit[0]] for number, unit in re.findall(PART, spelled))


def show(seconds: float) -> str:
    """To the second while it is short, as on a stopwatch: `0m45s`, `12m03s`, `2h05m`."""
    minutes, rest = divmod(max(int(seconds), 0), MINUTE)
    if minutes < 60:
        return f"{minutes}m{rest:02}s"
    return f"{minutes // 60}h{minutes % 60:02}m"


def show_roughly(seconds: float) -> str:
    """In its largest whole unit: `45s`, `12m`, `2h`, `3d`."""
    for unit in "dhm":
        if seconds >= UNITS[unit]:
            return f"{int(seconds // UNITS[unit])}{unit}"
    return f"{max(int(seconds), 0)}s"
