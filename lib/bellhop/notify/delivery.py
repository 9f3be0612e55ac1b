"""Takes one alert to the user, on each channel that is on for it."""

import time
from collections.abc import Callable

from bellhop.base import log
from bellhop.base.errors import BellhopError
from bellhop.notify import banner, causes, mute, settings, voice
from bellhop.notify.alert import PROMPTS, Alert
from bellhop.presence.user import Presence, Watch, Where

TICK_SECONDS = 0.2
SLACK_LOOK_SECONDS = 5
SLACK_GIVES_UP_SECONDS = 3600  # Counted from the earliest moment at which it could have posted.
LAST_CHANCES = ("idle", "ci_passed", "ci_failed")  # No later event makes up for missing these.


class Delivery:
    """`has_passed` says that the alert's cause is gone. `last_typed` is the user's last message."""

    def __init__(
        self, alert: Alert, has_passed: Callable[[], bool], last_typed: Callable[[], float]
    ) -> None:
        self.alert = alert
        self.has_passed = has_passed
        self.last_typed = last_typed
        self.settings = settings.load_or_banners()
        try:
            self.look = Watch(alert.session).look
        except BellhopError:
            self.look = lambda: Presence(Where.UNKNOWN)

    def is_due(self) -> bool:
        presence = self.look()
        if self.alert.after_short_turn:
            # The user was here a minute ago, so it takes a real sign that they have left.
            return presence.where is Where.AWAY
        return not self._is_looking(presence)

    def is_over(self) -> bool:
        return bool(mute.until()) or self.has_passed()

    def pause(self, seconds: float) -> bool:
        """Returns whether the alert still stands."""
        end = time.time() + seconds
        while time.time() < end:
            if self.is_over():
                return False
            time.sleep(TICK_SECONDS)
        return True

    def drop(self, reason: str) -> None:
        log.debug("alert", f"quiet, as {reason}: {self.alert.headline}")

    def send(self, to_terminal: Callable[[str], bool] | None = None) -> None:
        """`to_terminal` takes the banner's escape sequence, and returns whether it got there."""
        alert = self.alert
        if self.is_over():
            self.drop("it was answered or muted")
            return
        # A prompt can truly come again, word for word.
        if not causes.claim(alert.cause, 3 if alert.kind in PROMPTS else 86_400):
            self.drop("it has been raised already")
            return
        channels = self.settings.channels(alert.kind)
        log.debug("alert", f"by {', '.join(channels)}: {alert.headline}")
        if to_terminal and to_terminal(banner.sequence(alert)):
            channels.remove("banner")
        senders = {"banner": self._show, "voice": self._speak, "slack": self._post}
        for channel in channels:
            try:
                senders[channel]()
            except BellhopError as error:
                log.debug("alert", f"{channel}: {error}")

    def _show(self) -> None:
        banner.show_on_desktop(self.alert)

    def _speak(self) -> None:
        words = voice.phrase(self.alert, self.settings.voice["phrases"])
        voice.speak(words, self.settings.voice, cancel=self.is_over)

    def _post(self) -> None:
        if self._wait_until_long_away():
            from bellhop.notify import slack_alert  # slack-sdk takes 100 ms to import.

            slack_alert.post(self.alert, self.settings.slack["details"])

    def _wait_until_long_away(self) -> bool:
        needed = self.settings.slack["away_seconds"]
        while time.time() - self.alert.at < needed + SLACK_GIVES_UP_SECONDS and not self.is_over():
            presence = self.look()
            if self._seconds_away(presence) >= needed:
                return True
            if self.alert.kind not in PROMPTS and self._is_looking(presence):
                break  # The user came back, and has seen it.
            self.pause(min(SLACK_LOOK_SECONDS, needed))
        return False

    def _seconds_away(self, presence: Presence) -> float:
        """Where presence cannot be known, a user who leaves an alert unanswered is away."""
        if presence.where is Where.UNKNOWN:
            return time.time() - max(self.alert.at, self.last_typed())
        return presence.seconds

    def _is_looking(self, presence: Presence) -> bool:
        if presence.where is not Where.PRESENT:
            return False
        if presence.focused is None:  # The user is active, in this window or in another.
            return self.alert.kind not in LAST_CHANCES
        return presence.focused
