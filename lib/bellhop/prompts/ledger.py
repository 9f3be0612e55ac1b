"""The one file in which the hooks of all sessions record their prompts, and who answered each."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bellhop.base import processes, state
from bellhop.client import sessions

RECORD = "requests"
# The client starts the hooks of a prompt together. On a busy machine they may be this far apart.
JOIN_SECONDS = 10
LEFT = 0  # In place of the process id of a hook that has ended.


class LedgerEntry(NamedTuple):
    id: str
    fingerprint: str  # The same for every hook of a prompt, and for the same call made again.
    session: str
    client: int
    kind: str
    wants: str
    since: float
    hooks: dict[str, int]  # The process of each hook, by its role.
    opinion: str = ""  # What the judge has to tell the user.
    answered_by: str = ""  # A role, or "terminal".
    answered_at: float = 0.0
    outcome: str = ""  # Such as "Allowed". The terminal's is not known.
    watched_until: float = 0.0  # When the latest of its hooks ended.

    def is_with(self, role: str) -> bool:
        """Whether that hook is still at work on the prompt."""
        pid = self.hooks.get(role, LEFT)
        return pid != LEFT and processes.is_running(pid)

    def is_watched(self) -> bool:
        return any(map(self.is_with, self.hooks))


FIELD_TYPES = [type(value) for value in LedgerEntry("", "", "", 0, "", "", 0.0, {})]


def read() -> dict[str, LedgerEntry]:
    """Every entry by its id, the oldest first. One that is damaged is left out."""
    entries = {}
    for key, values in state.read(RECORD).items():
        if isinstance(values, list) and list(map(type, values)) == FIELD_TYPES:
            entry = LedgerEntry(*values)
            if all(isinstance(pid, int) for pid in entry.hooks.values()):
                entries[key] = entry
    return entries


@contextmanager
def editing() -> Iterator[dict[str, LedgerEntry]]:
    """Gives the entries to change, while no other process can. Without a disk, nothing is kept."""
    with state.lock_if_possible(RECORD):
        entries = read()
        yield entries
        kept = [entry for entry in entries.values() if _is_worth_keeping(entry, entries)]
        state.try_write(RECORD, {entry.id: list(entry) for entry in kept})


def waiting() -> list[LedgerEntry]:
    """The prompts that need a person, the oldest first."""
    entries = read()
    return [entry for entry in entries.values() if _is_waiting(entry, entries)]


def _is_waiting(entry: LedgerEntry, entries: dict[str, LedgerEntry]) -> bool:
    if entry.answered_by or entry.is_with("judge"):
        return False
    if entry.is_watched():
        return True
    # A client that began to wait only after the hooks had ended is waiting for something else.
    latest_start = max(entry.since, entry.watched_until) + JOIN_SECONDS
    return _may_still_be_up(entry, entries) and any(
        session.pid == entry.client and session.is_waiting and session.status_since < latest_start
        for session in sessions.running()
    )


def _is_worth_keeping(entry: LedgerEntry, entries: dict[str, LedgerEntry]) -> bool:
    is_recent = abs(time.time() - max(entry.since, entry.answered_at)) < 2 * JOIN_SECONDS
    return is_recent or entry.is_watched() or _may_still_be_up(entry, entries)


def _may_still_be_up(entry: LedgerEntry, entries: dict[str, LedgerEntry]) -> bool:
    """For a prompt whose hooks have all ended: the terminal shows only a client's latest."""
    if entry.answered_by or entry.kind == "reply" or not processes.is_running(entry.client):
        return False
    return all(
        other.since <= entry.since for other in entries.values() if other.client == entry.client
    )
