from bellhop.base.config import Settings, setting


class SlackSettings(Settings, name="slack"):
    away_seconds = setting(300, "An alert goes to Slack once you have been away for this long.")
    details = setting(
        False, "Whether alerts in Slack also hold the command, the question or the last reply."
    )
