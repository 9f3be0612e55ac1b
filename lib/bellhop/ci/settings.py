"""The CI band's settings."""

from bellhop.base.config import Settings, setting

EVENTS = [
    "push",
    "pull_request",
    "pull_request_target",
    "workflow_dispatch",
    "merge_group",
    "release",
    "workflow_run",
]


def _check_events(events: list[object]) -> str | None:
    if all(isinstance(event, str) for event in events):
        return None
    return "each event must be text."


class CiSettings(Settings, name="ci"):
    toasts = setting(
        "mine",
        "Whose runs raise toasts: `mine` is runs of your branch and runs that you started.",
        choices=("mine", "all", "none"),
    )
    events = setting(
        EVENTS,
        "The GitHub events whose runs are shown. Add `schedule` to see cron runs.",
        check=_check_events,
    )
    max_rows = setting(6, "The most runs that the band shows. The rest are counted on one line.")
    keep_minutes = setting(5, "How long a finished run stays in the band.")
    keep_failed_minutes = setting(
        30, "How long a failed run stays, unless a newer run replaces it."
    )
    wake_claude = setting(
        False,
        "When a commit that Claude pushed in this session fails, start a turn with the end of the "
        "failing log. At most twice per branch.",
    )
