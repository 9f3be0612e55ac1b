"""Asks the desktop and tmux about the user. Each answer is None when it cannot be known."""

import os
import re
import time
from typing import NamedTuple

from bellhop.base import programs

TIMEOUT = 1
PANE_FORMAT = (
    "#{session_attached} #{window_active} #{window_zoomed_flag} #{pane_active} #{session_activity}"
)
GNOME_IDLE = (
    *("gdbus", "call", "--session", "--dest", "org.gnome.Mutter.IdleMonitor"),
    *(
        "--object-path",
        "/org/gnome/Mutter/IdleMonitor/Core",
        "--method",
        "org.gnome.Mutter.IdleMonitor.GetIdletime",
    ),
)


class Pane(NamedTuple):
    hidden: bool
    active: bool
    idle: float


def over_ssh() -> bool:
    return any(os.environ.get(name) for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"))


def tmux_pane() -> Pane | None:
    if not (os.environ.get("TMUX") and (pane := os.environ.get("TMUX_PANE"))):
        return None
    if not (
        fields := _find(
            r"^(\d+ \d \d \d \d+)$", "tmux", "display-message", "-p", "-t", pane, PANE_FORMAT
        )
    ):
        return None
    attached, window_active, zoomed, active, last_input = map(int, fields.split())
    shown = attached and window_active and (active or not zoomed)
    return Pane(hidden=not shown, active=bool(active), idle=max(time.time() - last_input, 0))


def idle_seconds() -> float | None:
    if nanoseconds := _find(
        r'"HIDIdleTime" = (\d+)', "ioreg", "-c", "IOHIDSystem", "-r", "-d", "1"
    ):
        return int(nanoseconds) / 1e9
    if "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "") and (
        milliseconds := _find(r"uint64 (\d+)", *GNOME_IDLE)
    ):
        return int(milliseconds) / 1e3
    if _on_x11() and (milliseconds := _find(r"^(\d+)$", "xprintidle")):
        return int(milliseconds) / 1e3
    return None


def screen_is_locked() -> bool:
    if _find(r"<key>IOConsoleLocked</key>\s*<(true)/>", "ioreg", "-n", "Root", "-d1", "-a"):
        return True
    in_session = "XDG_SESSION_TYPE" in os.environ
    return in_session and bool(
        _find(r"LockedHint=(yes)", "loginctl", "show-session", "auto", "-p", "LockedHint")
    )


def terminal_is_in_front() -> bool | None:
    if terminal := os.environ.get("__CFBundleIdentifier"):  # noqa: SIM112 (macOS spells it so)
        front = _find(r"(ASN:\S+)", "lsappinfo", "front")
        bundle = front and _find(r'= ?"([^"]+)"', "lsappinfo", "info", "-only", "bundleid", front)
        return bundle == terminal if bundle else None
    if _on_x11() and (window := os.environ.get("WINDOWID", "")).isdecimal():
        front = _find(r"# (0x[0-9a-f]+)", "xprop", "-root", "_NET_ACTIVE_WINDOW")
        return int(front, 16) == int(window) if front else None
    return None


def _on_x11() -> bool:
    """Under Wayland, X11's tools see only some of the windows and some of the input."""
    return bool(os.environ.get("DISPLAY")) and not os.environ.get("WAYLAND_DISPLAY")


def _find(pattern: str, *argv: str) -> str | None:
    """The pattern's group in what a program prints."""
    match = programs.available(argv[0]) and re.search(pattern, programs.run(argv, TIMEOUT).out)
    return match[1] if match else None
