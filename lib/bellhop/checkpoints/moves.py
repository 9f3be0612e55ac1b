"""Finds what a command has moved without there being a copy of it. Undo moves that back."""

from bellhop.base.path_names import within
from bellhop.checkpoints import file_state, folders
from bellhop.checkpoints.file_state import FILE, FOLDER, MISSING, FileState
from bellhop.checkpoints.record import Checkpoint


def find(checkpoint: Checkpoint) -> dict[str, str]:
    """Each path that has been moved, with where it is now."""
    named = [hazard.path for hazard in checkpoint.hazards if hazard.path in checkpoint.files]
    gone, arrived = {}, {}
    for path in named:
        before, now = checkpoint.files[path], file_state.look(path)
        if now.kind == MISSING and before.inode:
            gone[before.kind, before.inode] = path
        elif before.kind == MISSING:
            arrived[now.kind, now.inode] = path
    pairs = {gone[identity]: arrived[identity] for identity in gone.keys() & arrived.keys()}
    return {
        source: target
        for source, target in pairs.items()
        if _lacks_a_copy(checkpoint, source, target)
    }


def followed(path: str, moves: dict[str, str]) -> str:
    """Where a path is after the moves."""
    for source, target in moves.items():
        if within(path, source):
            return target + path.removeprefix(source)
    return path


def _lacks_a_copy(checkpoint: Checkpoint, source: str, target: str) -> bool:
    """Whether the target holds an old file with no copy. A new one may only reuse the inode."""
    before = checkpoint.files[source]
    if before.kind != FOLDER:
        return not before.content and before.size == file_state.look(target).size
    for path in folders.walk(target):
        saved = checkpoint.files.get(source + path.removeprefix(target), FileState(MISSING))
        now = file_state.look(path)
        if now.kind == FILE and not saved.content and now.changed_at < checkpoint.time:
            return True
    return False
