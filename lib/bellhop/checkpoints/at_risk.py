"""Chooses the paths that a checkpoint copies, and how much each of them matters."""

import os
import time

from bellhop.base import repository
from bellhop.base.hazards import Effect, Hazard
from bellhop.base.path_names import and_parents, within
from bellhop.checkpoints import folders, work_tree
from bellhop.checkpoints.origins import NOISE, Origins, ignored_files, is_in_tools_folder
from bellhop.checkpoints.work_tree import WorkTree

# The most paths of each sort. Every path costs time before every command.
MAX_DOOMED = 50_000
MAX_UNTRACKED = 20_000
MAX_GENERATED = 20_000
MAX_COMMITTED = 300  # git has the others.
MAX_NAMED = 10_000  # In one folder that is named, but not known to be deleted.
MAX_IGNORED = 200
MAX_UNNAMED = 400  # In all the ignored folders and nested repositories that are not named.
MAX_FOLDERS_TRIED = 50


class Need:
    """How much a copy is needed, from most to least."""

    DOOMED = 0  # The command deletes it. If it cannot be copied, the user is asked.
    WORK = 1
    REPLACEABLE = 2
    SPARE = 3  # It is copied only if it is small.


class AtRisk:
    """`needs` has each path with how much it is needed. `causes` has what dooms a path."""

    def __init__(self, checkouts: list[WorkTree], deadline: float) -> None:
        self.checkouts = checkouts
        self.origins = Origins(checkouts)
        self.deadline = deadline
        self.needs: dict[str, int] = {}
        self.causes: dict[str, Hazard] = {}
        self.unlisted: list[Hazard] = []  # Those that doom more files than can be listed.
        self.listed: list[str] = []  # Folders of which every path is chosen.
        self.too_large: list[str] = []  # Folders that may hold work, and are not.
        self.unnamed: list[str] = []
        self.is_partial = False
        self._generated = self._committed = 0

    def add_checkout(self, found: WorkTree) -> None:
        """What any command could destroy, whatever it names."""
        untracked = [path for path in found.untracked if not is_in_tools_folder(path, found.root)]
        untracked.sort(key=len)
        self.is_partial |= len(untracked) > MAX_UNTRACKED
        for path in (*found.changed, *untracked[:MAX_UNTRACKED]):
            self._add(path, Need.WORK)
        ignored = ignored_files(found.state)
        for path in (*sorted(ignored, key=len)[:MAX_IGNORED], *found.tracked.unlike_gits_copy()):
            self._add(found.state.whole(path), Need.SPARE)
        for top in found.under_way():
            self.listed.append(top)
            self._add_all(top, Need.REPLACEABLE)
        for folder in folders.unknown_to_git(found.root, found.is_closed):
            self._add(folder, Need.SPARE)

    def add_hazard(self, hazard: Hazard) -> None:
        if hazard.effect == Effect.EDIT:
            self.add_named(hazard.path)
        elif hazard.effect == Effect.DELETE:
            self._add_doomed(hazard, hazard.path)
        else:
            for found in self.checkouts:
                self._add_dropped_by_git(hazard, found)

    def add_named(self, top: str) -> None:
        """A file or a folder to which the command may do anything."""
        if self._is_late() or top in self.origins.checkouts or self.origins.is_tools_folder(top):
            return
        paths = folders.first(MAX_NAMED, top, self.origins.is_tools_folder)
        for path in paths:
            if not self._add_if_replaceable(path, top):
                self._add(path, Need.WORK)
            if "/.git/" in path.removeprefix(top):
                self.unnamed.append(path)
        self._add(top, Need.REPLACEABLE)
        if len(paths) < MAX_NAMED:
            self.listed.append(top)
        elif self._holds_work(paths):
            self.too_large.append(top)

    def add_unseen_in(self, top: str) -> None:
        """What `add_checkout` has not covered of a path that may be deleted, or be deleted from."""
        found = self.origins.checkouts.get(top) or self.origins.checkout_of(top)
        if not found or found.is_unseen(top):
            self.add_named(top)
            return
        for path in (*found.nested, *found.ignored):
            if within(path, top) and not self._is_passed_over(path):
                self.add_named(path)

    def add_unnamed_folders(self, found: WorkTree, mentioned: set[str]) -> None:
        """A script may remove any ignored folder or nested repository, so small ones are copied."""
        tops = [top for top in found.state.unseen_folders() if top not in self.needs]
        tops = [top for top in tops if not self._is_passed_over(top)]
        room = MAX_UNNAMED
        for top in sorted(tops, key=len)[:MAX_FOLDERS_TRIED]:
            paths = folders.first(room + 1, top, self._is_passed_over)
            if len(paths) > room:
                self.too_large.append(top)
                paths = [top]
            else:
                room -= len(paths)
            self._add_spare(paths, is_mentioned=not mentioned.isdisjoint(and_parents(top)))

    def is_work(self, path: str) -> bool:
        """Whether losing a chosen file would lose something that a person made."""
        if "/.git/" in path or self.needs[path] == Need.REPLACEABLE:
            return False
        if self.needs[path] != Need.SPARE:
            return True
        found = self.origins.checkout_of(path)
        return found is not None and found.is_unseen(path)

    def _add_spare(self, paths: list[str], is_mentioned: bool) -> None:
        for path in paths:
            if path in self.needs or path.endswith(NOISE):
                continue
            self.needs[path] = Need.SPARE
            if not is_mentioned or "/.git/" in path:
                self.unnamed.append(path)

    def _is_late(self) -> bool:
        return time.monotonic() > self.deadline

    def _has_enough_generated(self) -> bool:
        is_full = self._generated >= MAX_GENERATED or len(self.causes) > MAX_DOOMED
        return is_full or self._is_late()

    def _holds_work(self, paths: list[str]) -> bool:
        return any(self.needs.get(path) == Need.WORK and os.path.isfile(path) for path in paths)

    def _is_passed_over(self, folder: str) -> bool:
        """A worktree, or a checkout that is read anyway, or what a tool has filled."""
        is_worktree = os.path.isfile(f"{repository.git_dir(folder)}/commondir")
        if is_worktree or folder in self.origins.checkouts:
            return True
        return self.origins.is_tools_folder(folder) or self.origins.is_generated(folder, folder)

    def _add_dropped_by_git(self, hazard: Hazard, found: WorkTree) -> None:
        dropped = {
            Effect.DISCARD: found.changed,
            Effect.CLEAN: found.untracked,
            Effect.CLEAN_IGNORED: found.ignored,
            Effect.CLEAN_NESTED: found.nested,
        }
        for path in dropped[hazard.effect]:
            is_submodule = hazard.effect == Effect.DISCARD and os.path.isdir(path)
            if within(path, hazard.path) and not is_submodule:
                self._add_doomed(hazard, path)
        if hazard.effect == Effect.CLEAN_IGNORED and found.is_ignored(hazard.path):
            self._add_doomed(hazard, hazard.path)
        if hazard.effect == Effect.CLEAN and within(hazard.path, found.root):
            self._add_untracked_folders(found)

    def _add_untracked_folders(self, found: WorkTree) -> None:
        for top in found.untracked_folders():
            if not found.is_unseen(top):
                for path in filter(os.path.isdir, folders.first(MAX_NAMED, top, found.is_unseen)):
                    self._add(path, Need.REPLACEABLE)

    def _add_doomed(self, hazard: Hazard, top: str) -> None:
        def is_skipped(folder: str) -> bool:
            if self._has_enough_generated() and self.origins.is_generated(folder, hazard.path):
                return True
            return self.origins.is_tools_folder(folder)

        if is_skipped(top):
            return
        is_generated = self.origins.is_generated(top, hazard.path)
        taken = [found for found in self.checkouts if _takes_checkout(hazard, found)]
        for path in folders.walk(top, is_skipped):
            if is_generated and self._has_enough_generated():
                return
            if len(self.causes) > MAX_DOOMED or self._is_late():
                self.unlisted.append(hazard)
                return
            self._add_if_hit(hazard, path, taken)

    def _add_if_hit(self, hazard: Hazard, path: str, taken: list[WorkTree]) -> None:
        """`taken` are the checkouts that go too. Their committed files need copies."""
        found = self.origins.checkout_of(path)
        if not found or not found.is_committed(path):
            if hazard.covers(path) and not self._add_if_replaceable(path, hazard.path):
                self._doom(hazard, path)
        elif found in taken and hazard.covers(found.common_dir):
            self._doom(hazard, path)
        elif found in taken:
            self._add(path, Need.REPLACEABLE)
        elif not hazard.names:  # To match names against every committed file takes too long.
            self._add_if_replaceable(path, hazard.path)

    def _doom(self, hazard: Hazard, path: str) -> None:
        self._add(path, Need.DOOMED)
        self.causes[path] = hazard
        if path.endswith("/.git") and os.path.isfile(path):
            for top in work_tree.records_of(os.path.dirname(path)):
                self._add_all(top, Need.WORK)

    def _add_if_replaceable(self, path: str, top: str) -> bool:
        """Returns whether git or a tool could bring it back. Past a point, it is then left out."""
        if self.origins.is_committed(path):
            self._committed += 1
            is_wanted = self._committed <= MAX_COMMITTED
        elif self.origins.is_generated(path, top):
            self._generated += 1
            is_wanted = self._generated <= MAX_GENERATED
        else:
            return False
        if is_wanted:
            self._add(path, Need.REPLACEABLE)
        return True

    def _add_all(self, top: str, need: int) -> None:
        for path in folders.walk(top):
            self._add(path, need)

    def _add(self, path: str, need: int) -> None:
        self.needs[path] = min(need, self.needs.get(path, need))


def _takes_checkout(hazard: Hazard, found: WorkTree) -> bool:
    return hazard.effect == Effect.DELETE and hazard.covers(f"{found.root}/.git")
