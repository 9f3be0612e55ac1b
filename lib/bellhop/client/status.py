"""What the client tells the status line. A missing, null or mistyped field reads as empty."""

import os
import time

from bellhop.base.errors import suppress
from bellhop.base.hints import Any
from bellhop.client.event import Event, number_field, text_field

HOUR = 3600
LONGEST_PATH = 4096


class UsageLimit:
    """One of a subscription's limits. Other accounts are sent none."""

    def __init__(self, fields: dict[str, Any], window: str) -> None:
        self.percent = number_field(fields, "rate_limits", window, "used_percentage")
        self.resets_at = number_field(fields, "rate_limits", window, "resets_at")


class StatusInput:
    def __init__(self, event: Event) -> None:
        raw = event.raw
        self.session_id = event.session_id
        self.transcript_path = event.transcript_path
        self.folder = _folder(event)
        self.model = text_field(raw, "model", "display_name") or text_field(raw, "model", "id")
        # This follows the auto-compact window, so it is not the tokens over the window's size.
        self.context_percent = number_field(raw, "context_window", "used_percentage")
        self.five_hour_limit = UsageLimit(raw, "five_hour")
        self.weekly_limit = UsageLimit(raw, "seven_day")
        self.dollars = number_field(raw, "cost", "total_cost_usd")
        self.lines_added = number_field(raw, "cost", "total_lines_added") or 0
        self.lines_removed = number_field(raw, "cost", "total_lines_removed") or 0


def _folder(event: Event) -> str:
    folder = text_field(event.raw, "workspace", "current_dir") or event.cwd
    with suppress(OSError):  # The working directory may be deleted.
        folder = folder or os.getcwd()
    return folder[:LONGEST_PATH]


def sample_fields(folder: str = "") -> dict[str, Any]:
    """What the client might send in the middle of a subscriber's session."""
    this_hour = time.time() // HOUR * HOUR
    return {
        "cwd": folder,
        "model": {"display_name": "Opus 5.6"},
        "context_window": {"used_percentage": 42},
        "cost": {"total_cost_usd": 1.87, "total_lines_added": 156, "total_lines_removed": 23},
        "rate_limits": {
            "five_hour": {"used_percentage": 74, "resets_at": this_hour + 2 * HOUR},
            "seven_day": {"used_percentage": 31, "resets_at": this_hour + 87 * HOUR},
        },
    }
