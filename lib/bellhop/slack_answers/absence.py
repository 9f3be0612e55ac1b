"""Decides when a prompt goes to Slack, and when it must come back to the terminal."""

import time

from bellhop.notify import mute
from bellhop.presence.user import Presence, Watch, Where
from bellhop.prompts import away
from bellhop.prompts.request import Request
from bellhop.slack.settings import SlackSettings

LOOK_SECONDS = 2


class Absence:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.watch = Watch(request.event.session_id)
        self.needed_seconds = SlackSettings.load().away_seconds

    def wait_until_long(self) -> bool:
        """Waits until the prompt is due in Slack. Returns False if it is not to go there."""
        while self.request.is_open():
            if away.current() or not self.request.event.session_id:
                return True
            presence = self.watch.look()
            if self.request.event.agent_id:
                # The terminal shows a subagent's prompt only after this hook, so it cannot wait.
                return presence.where is Where.AWAY and not mute.until()
            if self._keeps_user_waiting(presence):
                return False
            is_long = presence.seconds_away(self.request.started) >= self.needed_seconds
            if is_long and presence.where is not Where.PRESENT and not mute.until():
                return True
            self.request.pause(LOOK_SECONDS)
        return False

    def pause(self, seconds: float) -> bool:
        """Sleeps while the prompt may be answered in Slack. Returns whether it still may."""
        if not self.request.holds_terminal:
            return self.request.pause(seconds)
        end = time.monotonic() + seconds
        while self.request.pause(min(end - time.monotonic(), LOOK_SECONDS)):
            if not away.current() and self._keeps_user_waiting(self.watch.look()):
                return False
            if time.monotonic() >= end:
                return True
        return False

    def _keeps_user_waiting(self, presence: Presence) -> bool:
        if self.request.event.agent_id and presence.where is Where.UNKNOWN:
            return True  # As over SSH, after `bellhop back`. Nothing else would show a return.
        is_at_terminal = presence.where is Where.PRESENT and presence.focused is not False
        return is_at_terminal and self.request.holds_terminal
