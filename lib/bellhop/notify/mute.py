"""`bellhop mute`, as one state file. The status line reads it, so this imports nothing more."""

import time

from bellhop.base import state

STATE = "alerts-mute"
LATEST = 1e11  # A later time cannot be printed, and comes only from a damaged file.


def start(seconds: float) -> None:
    state.write(STATE, {"at": time.time() + seconds})


def end() -> None:
    state.remove(STATE)


def until() -> float | None:
    """When the mute ends, or None if alerts are not muted."""
    ends = state.read(STATE).get("at")
    if isinstance(ends, float) and time.time() < ends < LATEST:
        return ends
    return None
