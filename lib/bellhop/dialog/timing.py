"""Decides when a dialog may open, and when it must close."""

import time
from enum import Enum, auto

from bellhop.base import state
from bellhop.presence.user import Watch, Where
from bellhop.prompts import away
from bellhop.prompts.request import TICK_SECONDS, Request

LOOK_SECONDS = 2
BETWEEN_WINDOWS_SECONDS = 2
# Time to reach a dialog that opened without taking the focus from the terminal.
RETURN_SECONDS = 5
HOLD_OFF, HOLD_OFF_SECONDS = "dialog-hold-off", 60


class NextMove(Enum):
    OPEN = auto()
    WAIT = auto()
    GIVE_UP = auto()


def hold_off() -> None:
    """Keeps the next dialog from covering the terminal that the user has just gone to."""
    state.try_write(HOLD_OFF, {"at": time.time()})


def is_held_off() -> bool:
    at = state.read(HOLD_OFF).get("at")
    return isinstance(at, float) and at <= time.time() < at + HOLD_OFF_SECONDS


class Timing:
    def __init__(self, request: Request, always: bool, seconds: float) -> None:
        self.request = request
        self.watch = Watch(request.event.session_id)
        self.ignores_presence = always or not request.event.session_id
        self.deadline = time.monotonic() + seconds  # For opening.
        self.next_check = 0.0
        self.next_look = 0.0
        self.user_has_left = False
        self.back_since: float | None = None
        self.is_in_use = False  # The user has answered one of the windows.

    def wait_until_due(self) -> bool:
        """Waits until a dialog may open. Returns False if it is not to open at all."""
        while self.request.is_open():
            move = self._next_move()
            if move is NextMove.OPEN:
                return True
            if move is NextMove.GIVE_UP or not self._pause(LOOK_SECONDS):
                break
        return False

    def wait_for_another_chance(self) -> bool:
        """For when another dialog is open, or this one was withdrawn. A subagent cannot wait."""
        return not self.request.event.agent_id and self._pause(TICK_SECONDS)

    def may_stay(self) -> bool:
        """Whether an open window is still wanted. It is asked ten times a second."""
        if time.monotonic() < self.next_check:
            return True
        if not self.request.is_open() or away.current() or self._user_is_back():
            return False
        self.next_check = time.monotonic() + TICK_SECONDS
        return True

    def note_response(self) -> None:
        """The terminal has the focus until the next window opens, but the user is not back."""
        self.is_in_use = True
        self.next_look = time.monotonic() + BETWEEN_WINDOWS_SECONDS

    def _next_move(self) -> NextMove:
        # A hook that holds the terminal must not keep a user waiting who is there.
        not_now = NextMove.GIVE_UP if self.request.holds_terminal else NextMove.WAIT
        if away.current() or is_held_off():
            self.user_has_left = False
            return not_now
        # Answering the dialog before this one is input, but the user is still not at the terminal.
        if self.ignores_presence or (self.user_has_left and not self._user_is_back()):
            return NextMove.OPEN
        presence = self.watch.look()
        if presence.where is Where.PRESENT:
            if presence.focused is not False:
                return not_now
            if not self.request.event.agent_id:
                return NextMove.WAIT  # They have only just gone elsewhere. A subagent cannot wait.
        self.user_has_left, self.back_since = True, None
        self.next_look = time.monotonic() + LOOK_SECONDS
        return NextMove.OPEN

    def _user_is_back(self) -> bool:
        """Input alone does not show this, since answering the dialog is input too."""
        now, holds_terminal = time.monotonic(), self.request.holds_terminal
        if self.ignores_presence or now < self.next_look:
            return False
        if self.is_in_use and not holds_terminal:
            return False  # A look at the terminal must not cost a half-written note.
        presence = self.watch.look()
        self.next_look = now + LOOK_SECONDS
        if presence.where is not Where.PRESENT or not presence.focused:
            self.back_since = None
            return False
        if self.back_since is None:
            self.back_since = now
        self.user_has_left = not holds_terminal and now - self.back_since < RETURN_SECONDS
        return not self.user_has_left

    def _pause(self, seconds: float) -> bool:
        return time.monotonic() < self.deadline and self.request.pause(seconds)
