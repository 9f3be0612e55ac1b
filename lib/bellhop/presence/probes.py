"""Asks the desktop and tmux about the user. Each answer is None when it cannot be known."""

import os
import time
from typing import NamedTuple

from bellhop.presence import terminal
from bellhop.presence.readings import Readings
from bellhop.presence.terminal import Variables

# For how many seconds an answer is good.
FOCUS_LASTS, INPUT_LASTS, IDENTITY_LASTS = 3, 6, 600

PANE_FORMAT = (
    "#{session_attached} #{window_active} #{window_zoomed_flag} #{pane_active} "
    "#{session_activity} #{?session_attached,#{client_pid},0}"
)
MAC_IDLE = ("ioreg", "-c", "IOHIDSystem", "-r", "-d", "1")
MAC_LOCK = ("ioreg", "-n", "Root", "-d1", "-a")
# Some Macs set only one of these two keys.
MAC_IS_LOCKED = r"<key>(?:IOConsoleLocked|CGSSessionScreenIsLocked)</key>\s*<(true)/>"
LINUX_LOCK = ("loginctl", "show-session", "auto", "-p", "LockedHint")
GNOME_IDLE = (
    "gdbus",
    "call",
    "--session",
    "--dest=org.gnome.Mutter.IdleMonitor",
    "--object-path=/org/gnome/Mutter/IdleMonitor/Core",
    "--method=org.gnome.Mutter.IdleMonitor.GetIdletime",
)


class Pane(NamedTuple):
    hidden: bool
    active: bool
    idle: float
    viewer: int  # The process of the tmux client that was last used on it. 0 if none is attached.


def terminal_variables() -> Variables:
    """The variables of the terminal in which the user sees this session now."""
    probes = Probes(Readings())
    return probes.desktop(probes.tmux_pane()).variables


def over_ssh() -> bool:
    return terminal.is_remote(terminal_variables())


class Probes:
    def __init__(self, readings: Readings) -> None:
        self.readings = readings
        self.viewers: dict[int, Variables] = {0: {}}

    def tmux_pane(self) -> Pane | None:
        if not (address := terminal.tmux_address(os.environ)):
            return None
        argv = ("tmux", "display-message", "-p", "-t", address[1], PANE_FORMAT)
        if not (fields := self.readings.find(r"^(\d+ \d \d \d \d+ \d+)$", argv, FOCUS_LASTS)):
            return None
        attached, window_active, zoomed, active, last_input, viewer = map(int, fields.split())
        shown = attached and window_active and (active or not zoomed)
        return Pane(not shown, bool(active), max(time.time() - last_input, 0), viewer)

    def desktop(self, pane: Pane | None) -> "Desktop":
        """A pane's own variables are those of the terminal that started tmux, which may be gone."""
        viewer = pane.viewer if pane else 0
        if viewer not in self.viewers:
            self.viewers[viewer] = terminal.variables_of(viewer)
        return Desktop(self.viewers[viewer] or os.environ, self.readings)


class Desktop:
    """The desktop around a terminal. Over SSH, this machine's is not the one the user sits at."""

    def __init__(self, variables: Variables, readings: Readings) -> None:
        self.variables = variables
        self.readings = readings
        self.is_remote = terminal.is_remote(variables)
        # Under Wayland, X11's tools see only some of the windows and some of the input.
        self.is_x11 = bool(variables.get("DISPLAY")) and not variables.get("WAYLAND_DISPLAY")

    def idle_seconds(self) -> float | None:
        if nanoseconds := self._find(r'"HIDIdleTime" = (\d+)', MAC_IDLE, INPUT_LASTS):
            return int(nanoseconds) / 1e9
        milliseconds = ""
        if "GNOME" in self.variables.get("XDG_CURRENT_DESKTOP", ""):
            milliseconds = self._find(r"uint64 (\d+)", GNOME_IDLE, INPUT_LASTS)
        if self.is_x11 and not milliseconds:
            milliseconds = self._find(r"^(\d+)$", ("xprintidle",), INPUT_LASTS)
        return int(milliseconds) / 1e3 if milliseconds else None

    def is_locked(self) -> bool:
        if "XDG_SESSION_TYPE" in self.variables:
            return bool(self._find(r"LockedHint=(yes)", LINUX_LOCK, INPUT_LASTS))
        return bool(self._find(MAC_IS_LOCKED, MAC_LOCK, INPUT_LASTS))

    def has_terminal_in_front(self) -> bool | None:
        if application := self.variables.get(terminal.APPLICATION):
            front = self._front_application()
            return front == f'"{application}"' if front else None
        window = self.variables.get("WINDOWID", "")
        if self.is_x11 and window.isdecimal():
            argv = ("xprop", "-root", "_NET_ACTIVE_WINDOW")
            front = self._find(r"# (0x[0-9a-f]+)", argv, FOCUS_LASTS)
            return int(front, 16) == int(window) if front else None
        return None

    def _front_application(self) -> str:
        """Its id in quotes, or `[ NULL ]` for one that has none, such as Bellhop's own dialog."""
        if not (serial := self._find(r"(ASN:\S+)", ("lsappinfo", "front"), FOCUS_LASTS)):
            return ""
        argv = ("lsappinfo", "info", "-only", "bundleid", serial)
        return self._find(r'= ?("[^"]*"|\[ NULL \])', argv, IDENTITY_LASTS)

    def _find(self, pattern: str, argv: tuple[str, ...], lasts: float) -> str:
        if self.is_remote:
            return ""
        env = {"DISPLAY": self.variables["DISPLAY"]} if self.is_x11 else {}
        return self.readings.find(pattern, argv, lasts, env)
