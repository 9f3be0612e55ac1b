"""Finds what differs between an unfinished checkpoint and the present."""

import os
import time

from bellhop.base import repository, tool_folders
from bellhop.base.errors import suppress
from bellhop.base.path_names import and_parents, within
from bellhop.checkpoints import (
    compare_git,
    file_state,
    folders,
    git_state,
    moves,
    origins,
    record,
    sparse,
    store,
)
from bellhop.checkpoints.at_risk import MAX_NAMED
from bellhop.checkpoints.file_state import FILE, FOLDER, IN_GIT, MISSING, MOVED, FileState
from bellhop.checkpoints.git_state import GitSnapshot
from bellhop.checkpoints.record import Checkpoint, FileChange, GitChange

READ_SECONDS = 3  # After this, files are told apart by their stamps alone.
READ_BYTES = 200 * 10**6
CLOCK_SLACK = 0.05  # The disk's clock runs behind the process's by up to one tick.
MAX_NEW = 2_000
SUBMODULE_MODE = "160000"


class Differences:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self.files: dict[str, FileChange] = {}
        self.git: list[GitChange] = []
        self.checkouts: list[GitSnapshot] = []  # As they are now.
        self.is_complete = True
        self._deadline = time.monotonic() + READ_SECONDS
        self._moves = moves.find(checkpoint)
        self._saved = self._follow_moves()
        self._copied = {state.content for state in self._saved.values() if state.content}
        for path, before in self._saved.items():
            self._compare_saved(path, before)
        for earlier in checkpoint.checkouts:
            try:
                self._compare_checkout(earlier, git_state.read(earlier.root))
            except git_state.NoRepository:
                pass  # A checkout that is gone comes back through its files.
            except git_state.NoAnswer:
                self.is_complete = False
        self.git = compare_git.once_each(self.git, self.checkouts)
        for top in checkpoint.listed:
            self._add_new_in(moves.followed(top, self._moves))
        for source, target in self._moves.items():
            moved = FileState(MOVED, content=source)
            self.files[target] = FileChange(target, moved, file_state.look(target))

    def uncommitted(self) -> set[str]:
        """The paths that are changed or untracked now."""
        return {
            state.whole(path)
            for state in self.checkouts
            for path in (*state.entries, *state.untracked)
        }

    def _follow_moves(self) -> dict[str, FileState]:
        """The saved states. What is in a moved folder is compared where it is now."""
        return {
            moves.followed(path, self._moves): state
            for path, state in self.checkpoint.files.items()
            if not within(path, *self._moves.values())
        }

    def _compare_saved(self, path: str, before: FileState) -> None:
        after = file_state.look(path)
        if before.kind == FILE and before.stamp == after.stamp:
            return
        self._read(path, after)
        if before.is_same(after):
            return
        self.files[path] = FileChange(path, before, after)
        if after.kind == FOLDER and before.kind != FOLDER:
            self._add_new_folder(path)

    def _add_new_folder(self, top: str) -> None:
        paths = folders.first(MAX_NEW, top)
        if len(paths) == MAX_NEW:
            return
        for path in paths[1:]:
            after = file_state.look(path)
            self._read(path, after)
            # An old file was moved here. Undo must not remove what it cannot put back.
            is_old = after.kind == FILE and after.changed_at < self.checkpoint.time
            if path not in self._saved and (not is_old or after.content in self._copied):
                self.files[path] = FileChange(path, FileState(MISSING), after)

    def _add_new_in(self, top: str) -> None:
        """Finds the new files in a named folder, where git may not be looking."""
        if self._saved.get(top, FileState(MISSING)).kind != FOLDER:
            return
        for path in folders.first(MAX_NAMED + MAX_NEW, top, _is_tools_or_gits):
            if path not in self._saved and path not in self.files and not self._git_sees(path):
                self._compare_if_new(path)

    def _compare_if_new(self, path: str) -> None:
        is_new = file_state.last_touched(path) > self.checkpoint.time
        if is_new and not path.endswith(origins.NOISE):
            self._compare_saved(path, FileState(MISSING))

    def _git_sees(self, path: str) -> bool:
        """Whether it may be a tracked file, as far as the checkouts were read."""
        roots = [state for state in self.checkpoint.checkouts if within(path, state.root)]
        if not roots:
            return "/.git/" not in path and bool(repository.root(os.path.dirname(path)))
        state = max(roots, key=lambda state: len(state.root))
        return "/.git/" not in path and not within(path, *state.unseen_folders())

    def _compare_checkout(self, before: GitSnapshot, after: GitSnapshot) -> None:
        self.checkouts.append(after)
        self.git += compare_git.ref_changes(before, after) + compare_git.stash_changes(
            before, after
        )
        entries = compare_git.index_entries(before, after)
        off_disk = sparse.off_disk(before.root, entries)
        unseen = {*before.ignored, *before.nested}
        for path, (old, new) in entries.items():
            if old != new:
                self.git.append(GitChange(before.root, record.INDEX, path, old, new))
            if path in off_disk or SUBMODULE_MODE in (old[:6], new[:6]):
                continue
            if old:
                self._add_tracked(before, path, old)
            else:
                self._add_new(before, path, unseen)
        for path in (*after.untracked, *origins.ignored_files(after)):
            if tool_folders.OWNED.isdisjoint(path.split("/")):
                self._add_new(before, path, unseen)

    def _add_tracked(self, before: GitSnapshot, path: str, entry: str) -> None:
        if path in before.entries:
            return
        saved = self._saved.get(before.whole(path))
        if saved and saved.kind == MISSING and sparse.is_on(before.root):
            self.checkpoint.off_disk.setdefault(before.root, []).append(path)
        else:
            mode, blob, _ = entry.split()
            committed = FileState(IN_GIT, int(mode, 8), blob)
            self._add_unsaved(before.whole(path), committed, before.root)

    def _add_new(self, before: GitSnapshot, path: str, unseen: set[str]) -> None:
        """A file that git sees now and did not see before is new, unless it was only ignored."""
        names = {path, *(f"{folder}/" for folder in and_parents(path))}
        if not self.checkpoint.is_partial and names.isdisjoint(unseen):
            self._add_unsaved(before.whole(path), FileState(MISSING))

    def _add_unsaved(self, path: str, before: FileState, root: str = "") -> None:
        """Adds a path that the checkpoint did not look at, if it has been touched since."""
        if path in self._saved or path in self.files:
            return
        if within(path, *self._moves, *self._moves.values()):
            return
        after = file_state.look(path)
        is_older = after.stamp and after.changed_at < self.checkpoint.time - CLOCK_SLACK
        if before.kind == after.kind or is_older:
            return
        self._read(path, after)
        self.files[path] = FileChange(path, before, after, root)

    def _read(self, path: str, state: FileState) -> None:
        if state.kind == FILE and state.size <= READ_BYTES and time.monotonic() < self._deadline:
            with suppress(OSError):
                state.content = store.hash_of(store.chunks(path))


def _is_tools_or_gits(folder: str) -> bool:
    name = os.path.basename(folder)
    return name == ".git" or name in tool_folders.OWNED
