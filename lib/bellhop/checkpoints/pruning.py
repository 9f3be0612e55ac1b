"""Keeps the store within its limits of age and size, and erases checkpoints."""

import os
import time

from bellhop.base import files
from bellhop.base.durations import DAY, HOUR
from bellhop.base.errors import BellhopError, suppress
from bellhop.checkpoints import record, store
from bellhop.checkpoints.copier import MEGABYTE
from bellhop.checkpoints.record import Checkpoint
from bellhop.checkpoints.settings import CheckpointSettings

SHARE_KEPT = 0.8  # Pruning to just under the limit would mean pruning again at once.
EVERY_SECONDS = 6 * HOUR


def prune_if_due(settings: CheckpointSettings) -> None:
    with suppress(OSError, BellhopError):
        marker = store.path("pruned")
        is_recent = (
            os.path.exists(marker) and time.time() - os.path.getmtime(marker) < EVERY_SECONDS
        )
        if is_recent and store.usage() <= settings.total_mb * MEGABYTE:
            return
        with store.StoreLock(alone=True, wait=False):
            files.write(marker, "", durable=False)
            _prune(time.time() - settings.days * DAY, settings.total_mb * MEGABYTE * SHARE_KEPT)


def forget(checkpoints: list[Checkpoint]) -> None:
    """Erases checkpoints, with every copy that no other one needs."""
    with store.StoreLock(alone=True):
        for checkpoint in checkpoints:
            checkpoint.remove()
        _prune(earliest=0, limit=float("inf"))


def _prune(earliest: float, limit: float) -> None:
    """Keeps the newest checkpoints that fit, and what they need.

    It raises, and removes nothing, if a later Bellhop has written a record that may need more.
    """
    contents, records = _sizes("contents"), _sizes("records")
    checkpoints = [found for name in record.ids() if (found := record.load(name))]
    checkpoints.sort(key=lambda checkpoint: checkpoint.time, reverse=True)
    kept: set[str] = set()
    total = 0
    for checkpoint in checkpoints:
        name = f"{checkpoint.id}.json"
        needed = (checkpoint.contents() & contents.keys()) - kept
        size = records.get(name, 0) + sum(contents[content] for content in needed)
        if checkpoint.time < earliest or (kept and total + size > limit):
            break
        kept |= {name, *needed}
        total += size
    _remove_all_but(kept)
    files.write(store.path("usage"), f"{total}\n", durable=False)


def _remove_all_but(kept: set[str]) -> None:
    for folder in store.FOLDERS:  # Records go first, so that none is left without its contents.
        for name in os.listdir(store.path(folder)):
            if name not in kept:
                os.unlink(store.path(folder, name))


def _sizes(folder: str) -> dict[str, int]:
    entries = os.scandir(store.path(folder))
    return {entry.name: entry.stat().st_size + store.BLOCK_BYTES for entry in entries}
