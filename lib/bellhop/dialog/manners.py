"""Decides when a dialog may open, and when it must close."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bellhop.base import state
from bellhop.base.hook import Event
from bellhop.dialog.windows import Closed
from bellhop.presence.prompt import Prompt
from bellhop.presence.user import Watch, Where

POLL_SECONDS = 0.1
LOOK_SECONDS = 1
BETWEEN_WINDOWS_SECONDS = 2


class Manners:
    def __init__(self, event: Event, always: bool, seconds: float) -> None:
        self.prompt = Prompt(event)
        self.watch = Watch(str(event.get("session_id")))
        self.deadline = time.monotonic() + seconds
        self.at_once = always or not event.get("session_id")
        self.for_subagent = bool(event.get("agent_id"))
        # For these two, the terminal shows nothing new until the hook has exited.
        self.holds_terminal = self.for_subagent or event.get("hook_event_name") == "Stop"
        self.next_look = 0.0
        self.away_until = 0.0  # How long the last look that found the user away still counts.

    def may_open(self) -> bool:
        """Whether the user is away. Raises Closed if they are here and the terminal is waiting for this hook."""
        if self.at_once or time.monotonic() < self.away_until:
            return True
        if has_left := self._user_has_left():
            self.away_until = time.monotonic() + LOOK_SECONDS
        return has_left

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits until the user is away and no other dialog is open. Raises Closed if that is not to be."""
        while not self.may_open():
            self._pause(LOOK_SECONDS)
        while True:
            with state.turn("dialog", wait=False) as is_ours:
                if is_ours:
                    yield
                    return
            if self.for_subagent:
                raise Closed
            self._pause(POLL_SECONDS)

    def is_wanted(self) -> bool:
        return self.prompt.is_open() and not (self.holds_terminal and self._user_is_back())

    def note_answer(self) -> None:
        """The terminal has the focus until the next window opens, which does not mean that the user is back."""
        self.next_look = time.monotonic() + BETWEEN_WINDOWS_SECONDS

    def _user_has_left(self) -> bool:
        presence = self.watch.look()
        self.next_look = time.monotonic() + LOOK_SECONDS
        if presence.where is not Where.PRESENT:
            return True
        if presence.focused is False:
            return self.for_subagent  # It cannot wait to see whether the user stays there.
        if self.holds_terminal:
            raise Closed
        return False

    def _user_is_back(self) -> bool:
        """Input alone does not show this, since answering the dialog is input too."""
        if self.at_once or time.monotonic() < self.next_look:
            return False
        presence = self.watch.look()
        self.next_look = time.monotonic() + LOOK_SECONDS / 2
        return presence.where is Where.PRESENT and presence.focused is True

    def _pause(self, seconds: float) -> None:
        for _ in range(round(seconds / POLL_SECONDS)):
            if time.monotonic() > self.deadline or not self.is_wanted():
                raise Closed
            time.sleep(POLL_SECONDS)
