"""Works out what undoing a checkpoint would do now. It changes nothing."""

import os
from enum import Enum

from bellhop.base.errors import suppress
from bellhop.base.path_names import within
from bellhop.checkpoints import blame, compare_git, file_state, git_state, record, store
from bellhop.checkpoints.compare import Differences
from bellhop.checkpoints.file_state import (
    FILE,
    FOLDER,
    IN_GIT,
    LINK,
    MISSING,
    MOVED,
    OTHER,
    FileState,
)
from bellhop.checkpoints.record import Checkpoint, FileChange, GitChange

LINK_MODE = 0o120000
PROGRAM_BIT = 0o100


class Obstacle(Enum):
    """Why a change is left as it is."""

    CHANGED = "it has changed again since"
    SHARED = "another session may have done this"
    UNSEEN = "the command's end was not seen, so something else may have done this"
    FOREIGN = "something other than the command seems to have done this"
    UNNAMED = "the command does not name it, so a running program may have done this"
    NO_COPY = "there is no copy of it"

    @property
    def can_be_forced(self) -> bool:
        return self != Obstacle.NO_COPY


class UndoStep:
    """One change to take back."""

    def __init__(self, change: FileChange | GitChange, obstacle: Obstacle | None) -> None:
        self.change = change
        self.obstacle = obstacle
        self.failure = ""  # What went wrong, once it has been tried.

    @property
    def path(self) -> str:
        """The file that it is about, if any."""
        if isinstance(self.change, FileChange):
            return self.change.path
        if self.change.kind == record.INDEX:
            return f"{self.change.root}/{self.change.name}"
        return ""

    @property
    def is_blocked(self) -> bool:
        return bool(self.obstacle or self.failure)


def steps(checkpoint: Checkpoint, paths: list[str], force: bool = False) -> list[UndoStep]:
    """What is left to undo, of all that the command changed or of what lies under `paths`."""
    file_changes, git_changes = changes(checkpoint)
    found = _file_steps(file_changes, paths) + _git_steps(git_changes, paths)
    for step in found:
        step.obstacle = step.obstacle or _doubt(step.change)
        if step.path in checkpoint.uncopied and not os.path.lexists(step.path):
            step.obstacle = Obstacle.NO_COPY
        if force and step.obstacle and step.obstacle.can_be_forced:
            step.obstacle = None
    return found


def changes(checkpoint: Checkpoint) -> tuple[list[FileChange], list[GitChange]]:
    """What the command changed. If its end was not seen, all that has changed since it began."""
    if checkpoint.is_finished:
        return sorted(checkpoint.file_changes, key=_by_path), checkpoint.git_changes
    differences = Differences(checkpoint)
    blame.mark_unseen(differences)
    return sorted(differences.files.values(), key=_by_path), differences.git


def content_before(change: FileChange) -> bytes | None:
    """The bytes that a file held, or None if there is no whole copy of them."""
    before = change.before
    with suppress(OSError, git_state.NoAnswer):
        if before.kind == IN_GIT:
            path = os.path.relpath(change.path, change.root)
            how = ["blob"] if before.mode == LINK_MODE else ["--filters", f"--path={path}"]
            return git_state.ask(change.root, "cat-file", *how, before.content)
        if before.kind == FILE and before.content:
            data = store.read(before.content)
            if store.hash_of([data]) == before.content:
                return data
    return None


def mode_before(before: FileState) -> int:
    if before.kind == IN_GIT:
        return file_state.default_mode(is_program=bool(before.mode & PROGRAM_BIT))
    return before.mode


def is_link(state: FileState) -> bool:
    return state.kind == LINK or (state.kind == IN_GIT and state.mode == LINK_MODE)


def _by_path(change: FileChange) -> str:
    return change.path


def _is_chosen(path: str, paths: list[str]) -> bool:
    return not paths or within(path, *paths)


def _doubt(change: FileChange | GitChange) -> Obstacle | None:
    if not change.doubt:
        return None
    if isinstance(change, FileChange):
        is_missing = change.after.kind == MISSING
    else:
        is_missing = not change.after and change.kind != record.INDEX
    if is_missing and change.doubt in (record.UNSEEN, record.UNNAMED):
        return None  # Nobody else is known to have removed it, and to bring it back harms nothing.
    return Obstacle[change.doubt.upper()]


def _file_steps(changes: list[FileChange], paths: list[str]) -> list[UndoStep]:
    found = []
    for change in changes:
        was_chosen = change.before.kind == MOVED and _is_chosen(change.before.content, paths)
        if not was_chosen and not _is_chosen(change.path, paths):
            continue
        now = _present_state(change)
        if not _is_as_before(change, now):
            found.append(UndoStep(change, _file_obstacle(change, now)))
    return found


def _present_state(change: FileChange) -> FileState:
    now = file_state.look(change.path)
    if (
        now.kind == FILE
        and change.before.kind != MOVED
        and (change.before.content or change.after.content)
    ):
        with suppress(OSError):
            now.content = store.hash_of(store.chunks(change.path))
    return now


def _file_obstacle(change: FileChange, now: FileState) -> Obstacle | None:
    before = change.before
    if before.kind == MOVED:
        is_free = now.kind == change.after.kind and not os.path.lexists(before.content)
        return None if is_free else Obstacle.CHANGED
    if before.kind == OTHER or (before.kind == FILE and not store.has(before.content)):
        return Obstacle.NO_COPY
    return None if now.is_same(change.after) else Obstacle.CHANGED


def _is_as_before(change: FileChange, now: FileState) -> bool:
    before = change.before
    if before.kind == MOVED:
        return now.kind == MISSING and os.path.lexists(before.content)
    if before.kind != IN_GIT:
        return now.is_same(before)
    if now.kind in (MISSING, FOLDER, OTHER) or (data := content_before(change)) is None:
        return False
    if is_link(before):
        return now.kind == LINK and os.fsencode(now.content) == data
    is_same_mode = now.mode & PROGRAM_BIT == before.mode & PROGRAM_BIT
    return is_same_mode and now.content == store.hash_of([data])


def _git_steps(changes: list[GitChange], paths: list[str]) -> list[UndoStep]:
    present = {root: _present_values(root) for root in {change.root for change in changes}}
    found = []
    for change in changes:
        step = _git_step(change, present[change.root])
        if step and _is_chosen(step.path, paths):
            found.append(step)
    return found


def _git_step(change: GitChange, present: dict[tuple[str, str], str] | None) -> UndoStep | None:
    if present is None:
        return UndoStep(change, Obstacle.NO_COPY)
    now = present.get((change.kind, change.name), "")
    if change.kind == record.STASH and now:
        now = change.before or change.after  # Its place in the list may have moved.
    if now == change.before:
        return None
    return UndoStep(change, None if now == change.after else Obstacle.CHANGED)


def _present_values(root: str) -> dict[tuple[str, str], str] | None:
    """HEAD, each ref, each stash and each entry of the index. None if the checkout is gone."""
    try:
        state = git_state.read(root)
        listing = git_state.split(git_state.ask(root, "ls-files", "--stage", "-z"))
    except git_state.NoAnswer:
        return None
    values = {(record.HEAD, "HEAD"): state.head}
    values |= {(record.REF, name): commit for name, commit in state.refs.items()}
    values |= {(record.STASH, name): at for name, at in compare_git.stashes_by_id(state).items()}
    for line in listing:
        entry, _, path = line.partition("\t")
        values[record.INDEX, path] = entry
    values |= {(record.INDEX, path): staged for path, (_, staged) in state.entries.items()}
    return values
