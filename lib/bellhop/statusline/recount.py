"""Takes a slow repository's counts in the background, for the status line's next draw.

One process serves all sessions. It rests after each count, so that a busy turn, which redraws the
line every second, does not keep a core busy. A draw during a count or a rest is answered by one
more count, so the last change is never missed. With no such draw, the process ends.
"""

import os
import sys
import time

from bellhop.base import state
from bellhop.statusline import git_state

LONGEST_COUNT_SECONDS = 30
REST_PER_SECOND_OF_WORK = 16  # With the draws themselves, this stays under a tenth of a core.
TICK_SECONDS = 0.25


def keep_counting(root: str) -> None:
    lock = state.lock(git_state.state_name(root), wait=False)
    with lock as is_held:
        while is_held:
            last_draw, work_before = _touched(lock.path), _work_of_git()
            if not count(root, lock.path):
                return
            _rest((_work_of_git() - work_before) * REST_PER_SECOND_OF_WORK, lock.path)
            if _touched(lock.path) in (last_draw, None):
                return


def count(root: str, lock_path: str) -> bool:
    """Stores the counts, or forgets a repository that is quick. Returns whether it is slow."""
    name = git_state.state_name(root)
    checkout = git_state.read_head(root)
    if checkout is None or not state.try_write(name, state.read(name) | {"slow": True}):
        return False
    head_in_files, started = checkout.head, time.monotonic()
    output = git_state.start_status(root).finish(LONGEST_COUNT_SECONDS)
    is_quick = time.monotonic() - started < git_state.WAIT_SECONDS * 0.75
    if is_quick or _touched(lock_path) is None:
        state.remove(name)
        return False
    if output:
        checkout.take_status(output)
        counts = [checkout.changed, checkout.ahead, checkout.behind]
        state.try_write(name, {"for": head_in_files, "head": checkout.head, "counts": counts})
    return True


def _rest(seconds: float, lock_path: str) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end and _touched(lock_path) is not None:
        time.sleep(TICK_SECONDS)


def _touched(lock_path: str) -> int | None:
    """When the lock was last touched. None once `state/` is deleted, as by an uninstall."""
    try:
        return os.stat(lock_path).st_mtime_ns
    except OSError:
        return None


def _work_of_git() -> float:
    times = os.times()
    return times.children_user + times.children_system


if __name__ == "__main__":
    keep_counting(sys.argv[1])
