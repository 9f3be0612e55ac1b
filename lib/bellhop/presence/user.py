"""Decides whether the user is at this terminal. Dialogs and alerts both ask here."""

import time
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from bellhop.base import config, state
from bellhop.presence import probes
from bellhop.presence.settings import PRESENCE

# A user last seen working elsewhere this recently, and elsewhere again now, is taken not to have come back between.
MEMORY_SECONDS = 60


class Where(Enum):
    PRESENT = "present"
    AWAY = "away"
    UNKNOWN = "unknown"


class Presence(NamedTuple):
    where: Where
    seconds: float = 0  # The user has been away for at least this long.
    focused: bool | None = None  # Whether keys would reach this terminal, if that is known.


class Watch:
    """Call `look` about once a second: the desktop tells what is in front, but not since when."""

    def __init__(self, session: str = "") -> None:
        self.limits = config.load(PRESENCE)
        self.memory = f"elsewhere-{session}"
        self.started = time.time()
        self.left: float | None = None
        match state.read(self.memory):
            case {"left": float(left), "seen": float(seen)} if (
                left <= seen <= self.started < seen + MEMORY_SECONDS
            ):
                self.left = left

    def look(self) -> Presence:
        """Stops at the first sign of absence, since each probe starts a program."""
        local = (
            not probes.over_ssh()
        )  # Otherwise this machine's desktop is not the one that the user sits at.
        pane = probes.tmux_pane()
        idle = probes.idle_seconds() if local else None
        if idle is None and pane:
            idle = pane.idle
        if idle is not None and idle >= self.limits["idle_seconds"]:
            return Presence(Where.AWAY, max(idle, time.time() - self.left if self.left else 0))
        if (pane and pane.hidden) or (local and probes.screen_is_locked()):
            return Presence(Where.AWAY, max(idle or 0, self._time_elsewhere()), focused=False)

        focused = probes.terminal_is_in_front() if local else None
        if focused is False or (pane and not pane.active):
            seconds = self._time_elsewhere()
            if seconds >= self.limits["elsewhere_seconds"]:
                return Presence(Where.AWAY, seconds, focused=False)
            return Presence(Where.PRESENT, focused=False)
        self._came_back()
        if idle is None and not focused:
            return Presence(Where.UNKNOWN)
        # With no way to see input, a terminal that stays in front with no answer has been left there.
        if idle is None and (waited := time.time() - self.started) >= self.limits["idle_seconds"]:
            return Presence(Where.AWAY, waited)
        return Presence(Where.PRESENT, focused=focused)

    def _time_elsewhere(self) -> float:
        now = time.time()
        self.left = self.left or now
        if now - self.left >= self.limits["elsewhere_seconds"]:
            with suppress(OSError):  # Spares the session's next prompt the same wait.
                state.write(self.memory, {"left": self.left, "seen": now})
        return now - self.left

    def _came_back(self) -> None:
        if self.left:
            self.left = None
            with suppress(OSError):
                state.remove(self.memory)
