"""The `dialog` settings. They stand here because Slack follows `reply_on_stop` too."""

from bellhop.base.config import Settings, setting
from bellhop.base.durations import DAY, WEEK

LONGEST_WAIT = WEEK  # This is the timeout of the hooks, in the plugin's hooks.json.


def check_timeout(seconds: float) -> str | None:
    if seconds == 0 or 1 <= seconds <= DAY:
        return None
    return f"choose from 1 to {DAY}, or 0 for no limit."


class DialogSettings(Settings, name="dialog"):
    when = setting(
        "away",
        "When a dialog opens: once you are away from the terminal, always, or never.",
        choices=("away", "always", "never"),
    )
    timeout_seconds: float = setting(
        0,
        "How long to wait for you to leave, and then for an answer. 0 is no limit.",
        check=check_timeout,
    )
    reply_on_stop = setting(
        False,
        "When Claude stops while you are away, take the next instruction in a dialog or Slack.",
    )
