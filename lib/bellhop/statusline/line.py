"""Gathers what the chosen segments need, and draws the line."""

import os
import time
from contextlib import suppress
from typing import Any, NamedTuple

from bellhop.base import ci_summary, config, paths
from bellhop.base.errors import BellhopError
from bellhop.base.hook import Event
from bellhop.statusline import git, layout, segments
from bellhop.statusline.settings import STATUSLINE

MARGIN = 4  # Cells of each row that the client keeps for itself.
UNKNOWN_COLUMNS = 120


class Facts(NamedTuple):
    """What the client's event does not hold."""

    folder: str
    checkout: git.Checkout | None = None
    ci: ci_summary.Status | None = None
    saved: int = 0
    message: str = ""


def handle(event: Event) -> str:
    try:
        settings, warning = config.load(STATUSLINE), ""
    except BellhopError as error:
        # The fault comes before the long path, which a narrow terminal would cut anyway.
        settings, warning = (
            config.defaults(STATUSLINE),
            f"Bellhop: {str(error).replace(config.path(), 'config.json')}",
        )
    columns = os.environ.get("COLUMNS", "")
    cells = (
        max((int(columns) if columns.isdecimal() else 0) or UNKNOWN_COLUMNS, MARGIN + 1) - MARGIN
    )
    facts = gather(event, settings["segments"])
    return draw(
        event, facts._replace(message=warning or facts.message), settings, cells, wants_colour()
    )


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR")


def gather(event: Event, names: list[str]) -> Facts:
    folder = segments.string(event, "workspace", "current_dir") or segments.string(event, "cwd")
    checkout = ci = None
    saved, message = 0, ""
    with suppress(OSError, ValueError):  # The folder may be deleted, or not be a possible path.
        folder = folder[:4096] or os.getcwd()
        if "git" in names or "pr" in names:
            checkout = git.inspect(folder)
        if "pr" in names and checkout:
            ci = ci_summary.read(folder, checkout.head)
    if "saved" in names:
        from bellhop.base import (
            decisions,  # The default line needs neither this nor the transcript.
        )

        saved = decisions.saved_prompts(segments.string(event, "session_id")[:200])
    if "message" in names:
        from bellhop.base import transcript

        message = transcript.prompt_text(
            transcript.last_prompt(segments.string(event, "transcript_path"))
        )
    return Facts(folder, checkout, ci, saved, message)


def draw(event: Event, facts: Facts, settings: dict[str, Any], cells: int, colour: bool) -> str:
    known = {
        "folder": segments.folder(facts.folder, paths.home(), settings["folder"]),
        "git": segments.git(facts.checkout),
        "model": segments.model(event),
        "context": segments.context(event),
        "limits": segments.limits(event, time.time()),
        "cost": segments.cost(event),
        "lines": segments.lines(event),
        "pr": segments.pr(facts.ci),
        "saved": segments.saved(facts.saved),
    }
    chosen = {name: known[name] for name in settings["segments"] if name in known}
    rows = layout.fit(chosen, cells), segments.message(facts.message, cells)
    return "\n".join(
        layout.paint(row, settings["accent"] if colour else None) for row in rows if row
    )
