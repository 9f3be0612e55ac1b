"""A snapshot that all sessions share. The first to find it due renews it, and the rest read it."""

import os
import time
from collections.abc import Callable
from contextlib import suppress

from bellhop.base import log, state
from bellhop.ci.github import outages
from bellhop.ci.records import Outage, Snapshot, from_json

# These may hold for one session's environment only, and finding them out costs no request.
PRIVATE_CAUSES = (outages.MISSING, outages.LOGGED_OUT)
LONGEST_LOCK_SECONDS = 60


class SharedSnapshot:
    def __init__(self, name: str) -> None:
        self.name, self.file = name, state.file(name)
        # Kept in memory too, so that a full disk does not turn into endless polling.
        self.snapshot = Snapshot()
        self.version_read = ""
        self.is_being_renewed = False  # It was due, but another process was renewing it.

    def renew(
        self, fetch: Callable[[Snapshot], Snapshot], interval: float, triggered_at: float
    ) -> None:
        self.is_being_renewed = False
        if not is_due(self.read(), interval, triggered_at):
            return
        with state.lock_if_possible(self.name, wait=False) as is_ours:
            if not is_ours:
                self.is_being_renewed = True
                with suppress(OSError):
                    self._evict_stuck_holder()
                    return
            if is_due(self.read(), interval, triggered_at):
                self._fetch(fetch)

    def _evict_stuck_holder(self) -> None:
        """Deletes a lock that is held too long, as by a process suspended with Ctrl-Z."""
        lock = state.file(self.name, ".lock")
        if time.time() - os.path.getmtime(lock) > LONGEST_LOCK_SECONDS:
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
        if new.outage.cause in PRIVATE_CAUSES:
            return
        if state.try_write(self.name, {"snapshot": new}):
            self.version_read = file_version(self.file)

    def read(self) -> Snapshot:
        if (version := file_version(self.file)) != self.version_read:
            self.version_read = version
            with suppress(ValueError):
                self.snapshot = from_json(Snapshot, state.read(self.name).get("snapshot"))
        return self.snapshot


def is_due(snapshot: Snapshot, interval: float, triggered_at: float) -> bool:
    if snapshot.tried < triggered_at <= time.time() and snapshot.outage.cause != outages.LIMITED:
        return True
    if snapshot.outage.cause:
        interval = min(snapshot.outage.delay, outages.LONGEST_RESET)
    return not 0 <= time.time() - snapshot.tried < interval  # The clock may have been set back.


def file_version(path: str) -> str:
    """A text that changes whenever the file does, and is empty if there is no file."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{found.st_ino} {found.st_mtime_ns} {found.st_size}"
