"""Finds the terminal that a process runs in, from its variables and its tty."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress

from bellhop.presence.readings import output_of

Variables = Mapping[str, str]

APPLICATION = "__CFBundleIdentifier"  # macOS's id of the application that started a process.
SSH = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
DESKTOP = ("DISPLAY", "WAYLAND_DISPLAY", "WINDOWID", "XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE")
KIND = ("TERM", "TERM_PROGRAM", "LC_TERMINAL", "TMUX", "TMUX_PANE")
# Nothing else is kept of another process's environment, which can hold secrets.
WANTED = (APPLICATION, *SSH, *DESKTOP, *KIND)


def variables_of(pid: int) -> dict[str, str]:
    """Empty if the process has ended, or is another user's."""
    try:
        with open(f"/proc/{pid}/environ", "rb") as file:
            entries = os.fsdecode(file.read()).split("\0")
    except OSError:  # macOS has no /proc. There, the variables follow the command.
        printed = output_of(["ps", "eww", "-o", "command=", "-p", str(pid)])
        entries = re.split(r" (?=\w+=)", printed.strip())
    pairs = (entry.partition("=") for entry in entries)
    return {name: value for name, _, value in pairs if name in WANTED}


def tty_of(pid: int) -> str:
    """Such as /dev/ttys003. Empty for a process that has no terminal."""
    with suppress(OSError):  # A small container has /proc, but no `ps`.
        if (its_input := os.readlink(f"/proc/{pid}/fd/0")).startswith("/dev/pts/"):
            return its_input
    name = output_of(["ps", "-o", "tty=", "-p", str(pid)]).strip()
    return f"/dev/{name}" if name.strip("?") else ""


def is_remote(variables: Variables) -> bool:
    return any(variables.get(name) for name in SSH)


def tmux_address(variables: Variables) -> tuple[str, str] | None:
    """The server's socket and the pane. None outside tmux."""
    if variables.get("TERM_PROGRAM") == "vscode":
        return None  # An editor that was started from a pane passes on that pane's variables.
    socket, pane = variables.get("TMUX", "").rsplit(",", 2)[0], variables.get("TMUX_PANE")
    return (socket, pane) if socket and pane else None
