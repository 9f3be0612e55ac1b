"""Draws the status line, from the chosen segments and for the terminal's width."""

import os

from bellhop.base import config, text
from bellhop.base.errors import BellhopError
from bellhop.client.status import StatusInput
from bellhop.statusline import layout
from bellhop.statusline.facts import LineFacts
from bellhop.statusline.git_state import GitReading
from bellhop.statusline.segments import REMINDERS, SEGMENTS, TEXT_LIMIT
from bellhop.statusline.settings import StatusLineSettings

MARGIN = 4  # Cells of each row that the client keeps for itself.
UNKNOWN_COLUMNS = 120


def for_session(status: StatusInput, git: GitReading) -> str:
    try:
        settings, fault = StatusLineSettings.load(), ""
    except BellhopError as error:
        # The whole path would push the fault itself off a narrow terminal.
        settings, fault = StatusLineSettings(), str(error).replace(config.path(), "config.json")
    facts = LineFacts(status, git, settings.folder)
    return draw(facts, settings, _cells(), wants_colour(), fault)


def draw(
    facts: LineFacts, settings: StatusLineSettings, cells: int, colour: bool, fault: str = ""
) -> str:
    """The line, and under it `fault` or the last message."""
    segments = {name: SEGMENTS[name](facts) for name in settings.segments}
    segments |= {name: reminder(facts) for name, reminder in REMINDERS.items()}
    message = segments.pop("message", [])
    rows = [layout.fit(segments, [*REMINDERS, *SEGMENTS], cells)]
    if fault:
        message = [[(f"› Bellhop: {text.one_line(fault, TEXT_LIMIT)}", "quiet")]]
    if message:
        rows.append([(text.clip(words, cells), style) for words, style in message[0]])
    accent = settings.accent if colour else None
    return "\n".join(layout.paint(row, accent) for row in rows if row)


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR")


def _cells() -> int:
    typed = os.environ.get("COLUMNS", "")
    columns = int(typed) if typed.isdecimal() else 0
    return max((columns or UNKNOWN_COLUMNS) - MARGIN, 1)
