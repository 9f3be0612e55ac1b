"""The status line's settings, and the presets for its segments."""

from bellhop.base.config import Settings, setting
from bellhop.statusline.layout import ACCENTS
from bellhop.statusline.segments import SEGMENTS

FIRST_IN_FULL = ["folder", "git", "pr", "model"]
PRESETS = {
    "minimal": ["folder", "git", "context"],
    "default": ["folder", "git", "model", "context", "limits"],
    "review": ["folder", "git", "pr", "lines", "context"],
    "usage": ["model", "context", "limits", "cost"],
    "full": FIRST_IN_FULL + [name for name in SEGMENTS if name not in FIRST_IN_FULL],
}


def _check_segments(names: list[str]) -> str | None:
    return None if names else "name at least one segment."


class StatusLineSettings(Settings, name="statusline"):
    segments = setting(
        PRESETS["default"],
        "What the line shows, from left to right. `message` takes a second line.",
        choices=tuple(SEGMENTS),
        check=_check_segments,
    )
    folder = setting(
        "name",
        "How much of the folder to show: its name, its last two parts or all.",
        choices=("name", "two", "full"),
    )
    accent = setting(
        "blue", "The colour of the folder and the context bar.", choices=tuple(ACCENTS)
    )
