from bellhop.base.config import Section, Setting

EVENTS = [
    "push",
    "pull_request",
    "pull_request_target",
    "workflow_dispatch",
    "merge_group",
    "release",
    "workflow_run",
]

CI = Section(
    "ci",
    {
        "toasts": Setting(
            "mine",
            "Whose runs raise toasts: `mine` is runs of your branch and runs that you started.",
            choices=("mine", "all", "none"),
        ),
        "events": Setting(
            EVENTS,
            "The GitHub events whose runs are shown. Add `schedule` to see cron runs.",
            check=lambda events: (
                None
                if all(isinstance(event, str) for event in events)
                else "each event must be text."
            ),
        ),
        "max_rows": Setting(
            6, "The most runs that the band shows. The rest are counted on one line."
        ),
        "keep_minutes": Setting(5, "How long a finished run stays in the band."),
        "keep_failed_minutes": Setting(
            30, "How long a failed run stays, unless a newer run replaces it."
        ),
        "wake_claude": Setting(
            False,
            "When a commit that Claude pushed in this session fails, start a turn with the end of the failing log. "
            "At most twice per branch.",
        ),
    },
)
