"""Carries one alert in the background: waits until `policy` says it is due, delivers it, and ends."""

import os
import sys
import time
from collections.abc import Callable

from bellhop.alerts import banner, memory, policy, settings, slack_login, voice
from bellhop.alerts.alert import PROMPTS, Alert
from bellhop.base import log, processes, transcript
from bellhop.base.errors import BellhopError
from bellhop.base.hook import Event
from bellhop.judge import outcome
from bellhop.presence.prompt import Prompt
from bellhop.presence.user import Presence, Watch, Where

TICK_SECONDS = 0.2
SETTLE_SECONDS = 0.5  # Time for another hook's quick answer, or for a queued message to start the next turn.
LOOK_SECONDS = 1
SLACK_LOOK_SECONDS = 5
SLACK_GIVES_UP_SECONDS = 3600  # Counted from the earliest moment at which it could have posted.

# Passes text to the waiting hook and lets it go. It returns False if the hook has gone.
Relay = Callable[[str], bool]


class Courier:
    def __init__(self, alert: Alert, event: Event, relay: Relay | None = None) -> None:
        self.alert, self.event, self.relay = alert, event, relay
        self.settings = settings.load_or_banners()
        self.prompt = Prompt(event) if alert.kind in PROMPTS else None
        if self.prompt:
            self.prompt.started = alert.at  # It may have been answered while this process started.
        try:
            self.look = Watch(alert.session).look
        except BellhopError:
            self.look = lambda: Presence(Where.UNKNOWN)

    def run(self) -> None:
        alert = self.alert
        if reason := self.reason_for_silence():
            log.debug("alert", f"quiet, as {reason}: {alert.headline}")
            return
        channels = policy.channels(alert, self.settings, slack_login.exists())
        log.debug("alert", f"by {', '.join(channels)}: {alert.headline}")
        relayed = bool(self.relay and self.relay(banner.sequence(alert)))
        for channel in channels:
            try:
                if channel == "banner" and not relayed:
                    banner.show_on_desktop(alert)
                elif channel == "voice":
                    words = voice.phrase(alert, self.settings.voice["phrases"])
                    voice.speak(words, self.settings.voice, cancel=self.is_over)
                elif channel == "slack" and self.wait_until_long_away():
                    from bellhop.alerts import slack  # Slow to import.

                    slack.post_alert(alert, self.settings.slack["details"])
            except BellhopError as error:
                log.debug("alert", f"{channel}: {error}")

    def reason_for_silence(self) -> str | None:
        """Waits for as long as the alert may yet become due."""
        alert = self.alert
        is_request = self.event.get("hook_event_name") == "PermissionRequest"
        if is_request and outcome.wait(self.event).settled:
            return "the judge answered"
        if not (self.relay and policy.holds_up_claude(self.event)):
            self.pause(SETTLE_SECONDS)
        patience = policy.patience(alert, self.event, self.settings)
        while not policy.is_due(alert, self.look()):
            if patience is None:
                if is_request:
                    memory.leave_to_notification(alert)
                return "you seem to be at the terminal"
            if time.time() - self.alert.at >= patience or not self.pause(LOOK_SECONDS):
                break
        if self.is_over():
            return "it was answered or muted"
        return None if memory.claim(alert.cause, policy.quiet_seconds(alert)) else "it has been raised already"

    def wait_until_long_away(self) -> bool:
        needed = self.settings.slack["away_seconds"]
        while time.time() - self.alert.at < needed + SLACK_GIVES_UP_SECONDS and not self.is_over():
            presence = self.look()
            unanswered = time.time() - max(self.alert.at, memory.last_typed())
            if policy.seconds_away(presence, unanswered) >= needed:
                return True
            if not self.prompt and policy.is_looking(self.alert, presence):
                break  # The user came back, and has seen it.
            self.pause(min(SLACK_LOOK_SECONDS, needed))
        return False

    def is_over(self) -> bool:
        if memory.muted_until():
            return True
        if self.prompt:
            return not self.prompt.is_open()
        return client_has_ended() or memory.turn(self.alert.session).started > self.alert.at

    def pause(self, seconds: float) -> bool:
        """Returns whether the alert still stands."""
        end = time.time() + seconds
        while time.time() < end:
            if self.is_over():
                return False
            time.sleep(TICK_SECONDS)
        return True


def client_has_ended() -> bool:
    client = os.environ.get("CLAUDE_PID")
    return bool(client and not processes.is_running(client))


def relay_to_hook(sequence: str) -> bool:
    try:
        os.write(1, sequence.encode())
    except BrokenPipeError:
        return False
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Closes the pipe.
    return True


if __name__ == "__main__":
    try:
        if order := transcript.parse(sys.stdin.buffer.read()):  # A hook that was killed sends none, or half.
            Courier(Alert(*order["alert"]), order["event"], relay_to_hook if order["relay"] else None).run()
    except Exception:
        log.error("alert")
