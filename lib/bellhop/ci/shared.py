"""A snapshot that all sessions share. Whichever finds it due renews it, and the others read the result."""

import os
import time
from collections.abc import Callable
from contextlib import suppress

from bellhop.base import log, state
from bellhop.ci import outages
from bellhop.ci.records import Outage, Snapshot, revive

# These may hold for one session's environment only, and finding them out costs no request.
PRIVATE_CAUSES = (outages.MISSING, outages.LOGGED_OUT)
LONGEST_TURN_SECONDS = 60


class Shared:
    def __init__(self, name: str) -> None:
        self.name, self.file = name, state.file(name)
        self.snapshot = Snapshot()  # Kept here too, so that a full disk does not turn into endless polling.
        self.seen: object = None
        self.in_other_hands = False  # It was due, but another process was renewing it.

    def renew(self, fetch: Callable[[Snapshot], Snapshot], interval: float, woken: float) -> None:
        self.in_other_hands = False
        if not is_due(self.read(), interval, woken):
            return
        with state.turn(self.name, wait=False) as is_ours:
            if not is_ours:
                self.in_other_hands = True
                with suppress(OSError):
                    self._evict_stuck_holder()
                    return
            if is_due(self.read(), interval, woken):
                self._fetch(fetch)

    def _evict_stuck_holder(self) -> None:
        """A process suspended with Ctrl-Z keeps its lock. A new file is a new lock."""
        lock = state.file(self.name, ".lock")
        if time.time() - os.path.getmtime(lock) > LONGEST_TURN_SECONDS:
            os.unlink(lock)

    def _fetch(self, fetch: Callable[[Snapshot], Snapshot]) -> None:
        old, now = self.snapshot, time.time()
        try:
            new = fetch(old)._replace(tried=now, checked=now, outage=Outage())
        except outages.GhError as error:
            new = old._replace(tried=time.time(), outage=outages.prolong(old.outage, error, now))
            if error.cause != old.outage.cause:
                log.debug("ci-status", str(error))
        if self.read() is not old:
            return  # This process was evicted, and another has newer news.
        self.snapshot = new
        if new.outage.cause not in PRIVATE_CAUSES:
            with suppress(OSError):
                state.write(self.name, {"snapshot": self.snapshot})
                self.seen = stamp(self.file)

    def read(self) -> Snapshot:
        if (seen := stamp(self.file)) != self.seen:
            self.seen = seen
            with suppress(ValueError):
                self.snapshot = revive(Snapshot, state.read(self.name).get("snapshot"))
        return self.snapshot


def is_due(snapshot: Snapshot, interval: float, woken: float) -> bool:
    if snapshot.tried < woken <= time.time() and snapshot.outage.cause != outages.LIMITED:
        return True
    wait = min(snapshot.outage.delay, outages.LONGEST_RESET) if snapshot.outage.cause else interval
    return not 0 <= time.time() - snapshot.tried < wait  # The clock may have been set back.


def stamp(path: str) -> tuple[int, int, int] | None:
    """Changes whenever the file does."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size
