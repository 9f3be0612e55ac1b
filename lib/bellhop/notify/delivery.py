"""Takes one alert to the user, on each channel that is on for it."""

import time
from collections.abc import Callable

from bellhop.base import log
from bellhop.base.errors import BellhopError
from bellhop.notify import banner, causes, command, mute, voice
from bellhop.notify.alert import Alert
from bellhop.notify.channels import Channels
from bellhop.presence.user import Presence, Watch, Where
from bellhop.prompts import away, ledger
from bellhop.slack import answering

TICK_SECONDS = 0.5
LOOK_SECONDS = 5  # While a channel waits for the user to have been away for long enough.
GIVE_UP_SECONDS = 3600  # Counted from the earliest moment at which that channel could be used.
SLACK_ANSWER_SECONDS = 10  # Time for the hook that takes answers in Slack to start, or to fail.
DECLINING_SECONDS = 3  # Time for a new `bellhop away` to decline the prompts that are open.
LAST_CHANCES = ("idle", "ci_passed", "ci_failed")  # No later event makes up for missing these.


class Delivery:
    """`has_passed` says whether the alert's cause is gone, as when its prompt is answered."""

    def __init__(self, alert: Alert, has_passed: Callable[[], bool]) -> None:
        self.alert = alert
        self.has_passed = has_passed
        self.channels = Channels()
        self.watch: Watch | None = None
        try:
            self.watch = Watch(alert.session)
        except BellhopError as error:
            log.debug("alert", str(error))

    def is_due(self) -> bool:
        """Whether the user would miss it without an alert."""
        presence = self._look()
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

    def send(self, to_hook: Callable[[str], bool] | None = None) -> None:
        """`to_hook` takes the banner's escape sequence, and returns whether a hook took it."""
        alert = self.alert
        if self.is_over():
            self.drop("it was answered or muted")
            return
        # A prompt can truly come again, word for word.
        if not causes.claim(alert.cause, 3 if alert.is_prompt else 86_400):
            self.drop("it has been raised already")
            return
        names = self.channels.on_for(alert.kind)
        log.debug("alert", f"by {', '.join(names)}: {alert.headline}")
        if to_hook and "banner" in names and to_hook(banner.sequence(alert)):
            names.remove("banner")
        for name in sorted(names, key=self.channels.away_seconds):
            if not self._wait_until_away_for(self.channels.away_seconds(name)):
                return
            self._send_by(name)

    def _send_by(self, channel: str) -> None:
        senders = {
            "banner": self._show,
            "voice": self._speak,
            "command": self._run_command,
            "slack": self._post,
        }
        try:
            senders[channel]()
        except BellhopError as error:
            log.debug("alert", f"{channel}: {error}")

    def _show(self) -> None:
        method = self.channels.alerts.banner
        if not (banner.prefers_terminal(method) and banner.write_to_clients_terminal(self.alert)):
            banner.show_on_desktop(self.alert)

    def _speak(self) -> None:
        settings = self.channels.voice
        voice.speak(voice.phrase(self.alert, settings.phrases), settings, cancel=self.is_over)

    def _run_command(self) -> None:
        if not self.is_over():
            command.run(self.channels.alerts.command, self.alert)

    def _post(self) -> None:
        if self._is_asked_in_slack() or self.is_over():
            return
        from bellhop.notify import slack_alert  # slack-sdk takes 100 ms to import.

        slack_alert.post(self.alert, self.channels.slack.details, self.pause)

    def _is_asked_in_slack(self) -> bool:
        """Whether a message that takes an answer stands for this alert there."""
        can_be_answered = self.alert.is_prompt or self.alert.kind == "finished"
        if not (can_be_answered and answering.login()):
            return False
        self.pause(self.alert.at + SLACK_ANSWER_SECONDS - time.time())
        if self._is_with_slack_hook():
            self.pause(SLACK_ANSWER_SECONDS)
        return self._is_with_slack_hook()

    def _is_with_slack_hook(self) -> bool:
        for entry in ledger.read().values():
            has_answered = entry.answered_by == "slack" and entry.answered_at > self.alert.at
            if entry.session == self.alert.session and (has_answered or entry.is_with("slack")):
                return True
        return False

    def _wait_until_away_for(self, seconds: float) -> bool:
        if not seconds:
            return True
        deadline = time.time() + seconds + GIVE_UP_SECONDS
        while time.time() < deadline and not self.is_over():
            presence = self._look()
            if presence.seconds_away(self.alert.at) >= seconds:
                return True
            if not self.alert.is_prompt and self._is_looking(presence):
                break  # The user came back, and has seen it.
            self.pause(min(LOOK_SECONDS, seconds))
        return False

    def _look(self) -> Presence:
        absence = away.current()
        if absence and time.time() > absence.since + DECLINING_SECONDS:
            return Presence(Where.AWAY, float("inf"))
        return self.watch.look() if self.watch else Presence(Where.UNKNOWN)

    def _is_looking(self, presence: Presence) -> bool:
        if presence.where is not Where.PRESENT:
            return False
        if presence.focused is None:  # The user is active, in this window or in another.
            return self.alert.kind not in LAST_CHANCES
        return presence.focused
