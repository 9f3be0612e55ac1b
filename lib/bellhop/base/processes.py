"""Questions about other processes."""

import os

from bellhop.base.errors import suppress


def is_running(pid: int | str) -> bool:
    """For an id from a state file, which may hold anything."""
    with suppress(OSError, OverflowError, ValueError):
        os.kill(int(pid), 0)
        return int(pid) > 0
    return False
