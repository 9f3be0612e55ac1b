"""Works out which channels are on for an alert."""

from bellhop.base import log
from bellhop.base.errors import BellhopError
from bellhop.notify.settings import CHANNELS, AlertSettings, VoiceSettings
from bellhop.slack import credential
from bellhop.slack.settings import SlackSettings


class Channels:
    """The settings of all the channels.

    A slip in the file must not leave Claude waiting unannounced, nor speak or post against the
    user's wish. So it leaves only banners on.
    """

    def __init__(self) -> None:
        try:
            self.alerts = AlertSettings.load()
            self.voice = VoiceSettings.load()
            self.slack = SlackSettings.load()
            self.has_slack = credential.exists()
        except BellhopError as error:
            log.debug("alert", str(error))
            self.alerts, self.voice, self.slack = AlertSettings(), VoiceSettings(), SlackSettings()
            self.has_slack = False

    def on_for(self, kind: str) -> list[str]:
        is_on = {
            "banner": self.alerts.banner != "off",
            "voice": self.voice.enabled,
            "command": bool(self.alerts.command.strip()),
            "slack": self.has_slack,
        }
        return [name for name in CHANNELS if is_on[name] and name in self.alerts.chosen_for(kind)]

    def away_seconds(self, channel: str) -> float:
        """For how long the user must have been away before this channel is used."""
        delays = {"command": self.alerts.command_away_seconds, "slack": self.slack.away_seconds}
        return delays.get(channel, 0)
