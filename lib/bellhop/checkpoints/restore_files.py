"""Puts files, links and folders back as they were. Each file is replaced whole, or not at all."""

import errno
import os

from bellhop.base.errors import BellhopError, suppress
from bellhop.base.path_names import and_parents
from bellhop.checkpoints import file_state, moves, plan, store
from bellhop.checkpoints.file_state import FILE, FOLDER, LINK, MISSING, MOVED, FileState
from bellhop.checkpoints.plan import UndoStep
from bellhop.checkpoints.record import Checkpoint, FileChange


def restore(checkpoint: Checkpoint, steps: list[UndoStep]) -> None:
    """Carries out the steps that are about files, and notes on each how it failed."""
    pairs = [(step, step.change) for step in steps if isinstance(step.change, FileChange)]
    modes: dict[str, int] = {}  # A folder gets its mode last, since that may forbid writing in it.
    for step, change in sorted(pairs, key=lambda pair: _order(pair[1])):
        try:
            _make_writable(os.path.dirname(change.path), modes)
            _restore_one(checkpoint, change)
        except (OSError, BellhopError) as error:
            step.failure = _describe(error)
        if change.before.kind == FOLDER and not step.failure:
            modes[change.path] = change.before.mode
    moved = {
        change.path: change.before.content for _, change in pairs if change.before.kind == MOVED
    }
    for folder in sorted(modes, key=len, reverse=True):
        with suppress(OSError):
            os.chmod(moves.followed(folder, moved), modes[folder])


def _describe(error: OSError | BellhopError) -> str:
    if isinstance(error, BellhopError):
        return str(error)
    if error.errno == errno.ENOTEMPTY:
        return "other files are in it"
    return (error.strerror or "it failed").lower()


def _make_writable(folder: str, modes: dict[str, int]) -> None:
    """Opens the nearest folder that is there, if it is read-only, and notes its mode."""
    for path in and_parents(folder):
        state = file_state.look(path)
        if state.kind == FOLDER and state.mode & 0o700 != 0o700:
            with suppress(OSError):  # It may be somebody else's, and writable all the same.
                os.chmod(path, state.mode | 0o700)
                modes.setdefault(path, state.mode)
        if state.kind != MISSING:
            return


def _order(change: FileChange) -> tuple[int, int]:
    """Removals from the inside out, then folders, then what tells git how to write files."""
    if change.before.kind == MOVED:
        return 4, 0  # The changes inside it are noted where it is now.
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
    if before.kind == MOVED:
        _move_back(checkpoint, path, before.content)
        return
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
    if _has_other_names(change):
        os.chmod(change.path, 0o600)
        with open(change.path, "wb") as file:
            file.write(data)
        os.chmod(change.path, before.mode)
        return
    # If an undo is killed here, the next one finds its draft under the same name.
    name = store.hash_of([os.fsencode(change.path)])[:12]
    draft = os.path.join(os.path.dirname(change.path), f".bellhop-{name}.tmp")
    with suppress(FileNotFoundError):
        os.unlink(draft)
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


def _has_other_names(change: FileChange) -> bool:
    """Whether the command wrote through a hard link, and so changed the file under every name."""
    now = file_state.look(change.path)
    is_same_file = now.kind == change.before.kind == FILE and now.inode == change.before.inode
    return is_same_file and os.lstat(change.path).st_nlink > 1


def _move_back(checkpoint: Checkpoint, path: str, source: str) -> None:
    if os.path.lexists(source):
        raise BellhopError("something else is in its old place")
    _make_folders(checkpoint, os.path.dirname(source))
    os.rename(path, source)
    _remove_empty_folders(checkpoint, os.path.dirname(path))


def _remove(path: str, kind: str) -> None:
    """A folder goes only if it is empty."""
    if kind == FOLDER:
        os.rmdir(path)
    elif kind != MISSING:
        os.unlink(path)


def _make_folders(checkpoint: Checkpoint, folder: str) -> None:
    for path in reversed(and_parents(folder)):
        if not os.path.isdir(path):
            os.mkdir(path)
            known = checkpoint.files.get(path)
            if known and known.kind == FOLDER:
                os.chmod(path, known.mode | 0o700)


def _remove_empty_folders(checkpoint: Checkpoint, folder: str) -> None:
    """git does not see folders, so one that held only new files is taken to be new too."""
    for path in and_parents(folder):
        is_inside = any(path.startswith(top + "/") for top in checkpoint.folders)
        is_older = checkpoint.files.get(path, FileState(MISSING)).kind == FOLDER
        if not is_inside or is_older or not os.path.isdir(path) or os.listdir(path):
            return
        os.rmdir(path)
