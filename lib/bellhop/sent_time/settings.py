"""The settings of the time above each message."""

from bellhop.base import text
from bellhop.base.config import Settings, setting


def _check_format(pattern: str) -> str | None:
    if text.is_ordinary(pattern) and len(pattern) <= 100:
        return None
    return "use one line of at most 100 characters."


class TimeSettings(Settings, name="time"):
    format = setting(
        "⏱ %H:%M:%S", "The label of a message sent today, in strftime codes.", check=_check_format
    )
    older_format = setting(
        "⏱ %Y-%m-%d %H:%M:%S",
        "The label of a message sent before today, in strftime codes.",
        check=_check_format,
    )
