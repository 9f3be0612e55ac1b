"""Decides whether the user is at this terminal. Dialogs and alerts both ask here."""

import time
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from bellhop.base import state
from bellhop.client import sessions
from bellhop.presence.probes import Desktop, Pane, Probes
from bellhop.presence.readings import Readings
from bellhop.presence.settings import PresenceSettings

# A user who was working elsewhere this recently, and is again now, is taken not to have come back.
MEMORY_SECONDS = 60


class Where(Enum):
    PRESENT = "present"
    AWAY = "away"
    UNKNOWN = "unknown"


class Presence(NamedTuple):
    where: Where
    seconds: float = 0  # The user has been away for at least this long.
    focused: bool | None = None  # Whether keys would reach this terminal, if that is known.

    def seconds_away(self, asked_at: float) -> float:
        """Where presence is unknown, a user is away while they neither answer nor type anywhere."""
        if self.where is Where.UNKNOWN:
            return time.time() - max(asked_at, sessions.last_prompted())
        return self.seconds


class Watch:
    """Call `look` every second or two: the desktop tells what is in front, but not since when."""

    def __init__(self, session: str = "") -> None:
        self.limits = PresenceSettings.load()
        self.readings = Readings(session)
        self.probes = Probes(self.readings)
        self.started = time.time()
        self.was_away = False
        self.record = f"elsewhere-{session}"
        self.recorded_at = 0.0
        self.left: float | None = None
        match state.read(self.record):
            case {"left": float(left), "seen": float(seen)}:
                if left <= seen <= self.started < seen + MEMORY_SECONDS:
                    self.left = left

    def look(self, fresh: bool = False) -> Presence:
        """Unless `fresh`, it may go by readings that are some seconds old."""
        self.readings.begin(fresh)
        presence = self._weigh_signs()
        is_away = presence.where is Where.AWAY
        if is_away and not self.was_away and self.readings.has_reused:
            return self.look(fresh=True)  # An old reading must not open a dialog over their typing.
        self.was_away = is_away
        return presence

    def _weigh_signs(self) -> Presence:
        """Stops at the first sign of absence, since each probe starts a program."""
        pane = self.probes.tmux_pane()
        desktop = self.probes.desktop(pane)
        idle = _idle_seconds(desktop, pane)
        if idle is not None and idle >= self.limits.idle_seconds:
            return Presence(Where.AWAY, max(idle, time.time() - (self.left or time.time())))
        if (pane and pane.hidden) or desktop.is_locked():
            return Presence(Where.AWAY, max(idle or 0, self._time_elsewhere()), focused=False)
        if pane and not pane.active:
            return self._working_elsewhere()
        return self._weigh_focus(desktop.has_terminal_in_front(), sees_input=idle is not None)

    def _weigh_focus(self, focused: bool | None, sees_input: bool) -> Presence:
        if focused is False:
            return self._working_elsewhere()
        self._came_back()
        if sees_input:
            return Presence(Where.PRESENT, focused=focused)
        if not focused:
            return Presence(Where.UNKNOWN)
        # A terminal that stays in front with no answer has been left there.
        waited = time.time() - self.started
        if waited >= self.limits.idle_seconds:
            return Presence(Where.AWAY, waited)
        return Presence(Where.PRESENT, focused=True)

    def _working_elsewhere(self) -> Presence:
        seconds = self._time_elsewhere()
        if seconds >= self.limits.elsewhere_seconds:
            return Presence(Where.AWAY, seconds, focused=False)
        return Presence(Where.PRESENT, focused=False)

    def _time_elsewhere(self) -> float:
        now = time.time()
        self.left = self.left or now
        is_due = now - self.recorded_at >= MEMORY_SECONDS / 4
        if is_due and now - self.left >= self.limits.elsewhere_seconds:
            # This spares the session's next prompt the same wait.
            state.try_write(self.record, {"left": self.left, "seen": now})
            self.recorded_at = now
        return now - self.left

    def _came_back(self) -> None:
        if self.left:
            self.left, self.recorded_at = None, 0.0
            with suppress(OSError):
                state.remove(self.record)


def _idle_seconds(desktop: Desktop, pane: Pane | None) -> float | None:
    """The time since the latest input that either the desktop or tmux has seen."""
    on_desktop = desktop.idle_seconds()
    if not pane:
        return on_desktop
    if on_desktop is None:
        return pane.idle
    return min(on_desktop, pane.idle)
