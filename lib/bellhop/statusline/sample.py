"""A made-up session, for previews."""

import time
from typing import Any

from bellhop.base import paths
from bellhop.base.ci_summary import Status
from bellhop.base.hook import Event
from bellhop.statusline import line
from bellhop.statusline.git import Checkout

HOUR = 3600


def event() -> Event:
    this_hour = time.time() // HOUR * HOUR
    return {
        "model": {"display_name": "Opus 5.6"},
        "context_window": {"used_percentage": 42},
        "cost": {"total_cost_usd": 1.87, "total_lines_added": 156, "total_lines_removed": 23},
        "rate_limits": {
            "five_hour": {"used_percentage": 74, "resets_at": this_hour + 2 * HOUR},
            "seven_day": {"used_percentage": 31, "resets_at": this_hour + 87 * HOUR},
        },
    }


def preview(settings: dict[str, Any], cells: int, colour: bool) -> str:
    facts = line.Facts(
        f"{paths.home()}/work/shop",
        Checkout("fix-login", counts=(3, 1, 0)),
        Status(128, "passed", stale=False),
        saved=37,
        message="Add a test for the expired session" if "message" in settings["segments"] else "",
    )
    return line.draw(event(), facts, settings, cells, colour)
