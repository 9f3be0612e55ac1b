"""Puts files, links and folders back as they were. Each file is replaced whole, or not at all."""

import os

from bellhop.base.errors import BellhopError, suppress
from bellhop.checkpoints import file_state, plan
from bellhop.checkpoints.file_state import FOLDER, LINK, MISSING
from bellhop.checkpoints.plan import UndoStep
from bellhop.checkpoints.record import Checkpoint, FileChange


def restore(checkpoint: Checkpoint, steps: list[UndoStep]) -> None:
    """Carries out the steps that are about files, and notes on each how it failed."""
    pairs = [(step, step.change) for step in steps if isinstance(step.change, FileChange)]
    for step, change in sorted(pairs, key=lambda pair: _order(pair[1])):
        try:
            _restore_one(checkpoint, change)
        except (OSError, BellhopError) as error:
            step.failure = getattr(error, "strerror", None) or str(error)
    # A folder gets its mode last, since that may forbid writing in it.
    for step, change in reversed(pairs):
        if change.before.kind == FOLDER and not step.failure:
            with suppress(OSError):
                os.chmod(change.path, change.before.mode)


def _order(change: FileChange) -> tuple[int, int]:
    """Removals from the inside out, then folders, then what tells git how to write files."""
    if change.before.kind == MISSING:
        return 0, -len(change.path)
    if change.before.kind == FOLDER:
        return 1, len(change.path)
    if change.path.endswith("/.gitattributes"):
        return 2, len(change.path)
    return 3, len(change.path)


def _restore_one(checkpoint: Checkpoint, change: FileChange) -> None:
    path, before = change.path, change.before
    parent = os.path.dirname(path)
    if os.path.realpath(parent) != parent:
        raise BellhopError("a folder above it has become a link")
    now = file_state.look(path)
    if before.kind == MISSING:
        _remove(path, now.kind)
        _remove_empty_folders(checkpoint, parent)
        return
    if now.kind != MISSING and (now.kind == FOLDER) != (before.kind == FOLDER):
        _remove(path, now.kind)
    _make_folders(checkpoint, parent)
    if before.kind == FOLDER:
        os.makedirs(path, exist_ok=True)
    else:
        _replace(change)


def _replace(change: FileChange) -> None:
    before = change.before
    data = os.fsencode(before.content) if before.kind == LINK else plan.content_before(change)
    if data is None:
        raise BellhopError("its copy is damaged or gone")
    draft = os.path.join(os.path.dirname(change.path), f".bellhop-{os.urandom(4).hex()}.tmp")
    try:
        if plan.is_link(before):
            os.symlink(data, draft)
        else:
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write(data)
            os.chmod(draft, plan.mode_before(before))
        os.replace(draft, change.path)
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _remove(path: str, kind: str) -> None:
    """A folder goes only if it is empty."""
    if kind == FOLDER:
        os.rmdir(path)
    elif kind != MISSING:
        os.unlink(path)


def _make_folders(checkpoint: Checkpoint, folder: str) -> None:
    for path in reversed(file_state.and_parents(folder)):
        if not os.path.isdir(path):
            os.mkdir(path)
            known = checkpoint.files.get(path)
            if known and known.kind == FOLDER:
                os.chmod(path, known.mode | 0o700)


def _remove_empty_folders(checkpoint: Checkpoint, folder: str) -> None:
    """git does not see folders, so one that held only new files is taken to be new too."""
    for path in file_state.and_parents(folder):
        is_inside = any(path.startswith(top + "/") for top in checkpoint.folders)
        known = checkpoint.files.get(path)
        if not is_inside or (known and known.kind == FOLDER) or os.listdir(path):
            return
        os.rmdir(path)
