from bellhop.base.config import Section, Setting

SLACK = Section(
    "slack",
    {
        "away_seconds": Setting(
            300, "An alert goes to Slack once you have been away for this long."
        ),
        "details": Setting(
            False, "Whether alerts in Slack also hold the command, the question or the last reply."
        ),
    },
)
