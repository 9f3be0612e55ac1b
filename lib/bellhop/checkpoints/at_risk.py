"""Chooses the paths that a checkpoint copies, and how much each of them matters."""

import os
import time
from itertools import islice

from bellhop.base import tool_folders
from bellhop.base.hazards import Effect, Hazard
from bellhop.checkpoints import folders, work_tree
from bellhop.checkpoints.file_state import and_parents, is_within
from bellhop.checkpoints.work_tree import WorkTree

# From most to least needed. If one of the first kind cannot be copied, the user is asked.
DOOMED, WORK, REPLACEABLE, SPARE = range(4)
MAX_DOOMED = 50_000
MAX_UNTRACKED = 20_000
MAX_MAYBE = 2_000  # Of a folder that is only named, or whose files git or a build can make again.
MAX_IGNORED = 200
# These change by themselves, and nobody misses them.
NOISE = (".log", ".pid", ".pyc", ".o", ".tsbuildinfo", ".swp", "cache", ".DS_Store", ".coverage")


class AtRisk:
    """`needs` has each path with how much it is needed. `causes` has what dooms a path."""

    def __init__(self, checkouts: list[WorkTree], deadline: float) -> None:
        self.checkouts = {found.root: found for found in checkouts}
        self.deadline = deadline
        self.needs: dict[str, int] = {}
        self.causes: dict[str, Hazard] = {}
        self.unlisted: list[Hazard] = []  # Those that doom more files than can be listed.
        self.is_partial = False
        self._replaceable = 0

    def add_checkout(self, found: WorkTree) -> None:
        """What any command could destroy, whatever it names."""
        untracked = [path for path in found.untracked if not _is_in_tools_folder(path, found.root)]
        untracked.sort(key=len)
        self.is_partial |= len(untracked) > MAX_UNTRACKED
        for path in (*found.changed, *untracked[:MAX_UNTRACKED]):
            self._add(path, WORK)
        # Such as .env. A whole ignored folder is copied only when it is named.
        ignored = [path for path in found.state.ignored if not path.endswith(("/", *NOISE))]
        for path in (*sorted(ignored, key=len)[:MAX_IGNORED], *found.tracked.unlike_gits_copy()):
            self._add(found.state.whole(path), SPARE)
        for top in found.under_way():
            for path in folders.walk(top):
                self._add(path, SPARE)

    def add_hazard(self, hazard: Hazard) -> None:
        if hazard.effect == Effect.EDIT:
            self._add_named(hazard.path)
        elif hazard.effect == Effect.DELETE:
            self._add_doomed(hazard, hazard.path)
        else:
            for found in self.checkouts.values():
                self._add_dropped_by_git(hazard, found)

    def is_work(self, path: str) -> bool:
        """Whether losing a chosen file would lose something that a person made."""
        if self.needs[path] != SPARE:
            return self.needs[path] <= WORK and "/.git/" not in path
        return any(path in found.ignored for found in self.checkouts.values())

    def is_committed(self, path: str) -> bool:
        found = self._checkout_of(path)
        return found is not None and found.is_committed(path)

    def _add_named(self, top: str) -> None:
        if top in self.checkouts or self._is_tools_folder(top):
            return
        for path in islice(folders.walk(top, self._is_tools_or_gits_folder), MAX_MAYBE):
            self._add(path, REPLACEABLE if self._is_replaceable(path) else WORK)

    def _add_dropped_by_git(self, hazard: Hazard, found: WorkTree) -> None:
        dropped = {
            Effect.DISCARD: found.changed,
            Effect.CLEAN: found.untracked,
            Effect.CLEAN_IGNORED: found.ignored,
            Effect.CLEAN_NESTED: found.nested,
        }
        for path in dropped[hazard.effect]:
            is_submodule = hazard.effect == Effect.DISCARD and os.path.isdir(path)
            if is_within(path, hazard.path) and not is_submodule:
                self._add_doomed(hazard, path)
        if hazard.effect == Effect.CLEAN_IGNORED and found.is_ignored(hazard.path):
            self._add_doomed(hazard, hazard.path)
        if hazard.effect == Effect.CLEAN and is_within(hazard.path, found.root):
            self._add_untracked_folders(found)

    def _add_untracked_folders(self, found: WorkTree) -> None:
        def is_skipped(folder: str) -> bool:
            return folder in found.ignored or folder in found.nested

        for top in found.untracked_folders():
            if not is_skipped(top):
                for path in filter(os.path.isdir, islice(folders.walk(top, is_skipped), MAX_MAYBE)):
                    self._add(path, REPLACEABLE)

    def _add_doomed(self, hazard: Hazard, top: str) -> None:
        if self._is_tools_folder(top):
            return
        for path in folders.walk(top, self._is_tools_folder):
            if len(self.causes) > MAX_DOOMED or time.monotonic() > self.deadline:
                if not self._is_replaceable(top, hazard):
                    self.unlisted.append(hazard)
                return
            if hazard.covers(path):
                self._add_one_doomed(hazard, path)

    def _add_one_doomed(self, hazard: Hazard, path: str) -> None:
        if self._is_replaceable(path, hazard):
            self._replaceable += 1
            # Past a point, copying committed files only costs time.
            most = MAX_MAYBE if self.is_committed(path) else MAX_UNTRACKED
            if self._replaceable <= most:
                self._add(path, REPLACEABLE)
            return
        self._add(path, DOOMED)
        self.causes[path] = hazard
        if path.endswith("/.git") and os.path.isfile(path):
            for top in work_tree.records_of(os.path.dirname(path)):
                for kept in folders.walk(top):
                    self._add(kept, WORK)

    def _is_replaceable(self, path: str, hazard: Hazard | None = None) -> bool:
        """Whether git, a build or an install could bring it back."""
        found = self._checkout_of(path)
        if not found:
            return _is_in_build_folder(path, os.path.dirname(hazard.path if hazard else path))
        if found.is_ignored(path):
            return path.endswith(NOISE) or _is_in_build_folder(path, found.root)
        if found.is_committed(path):
            return not hazard or not _takes_history(hazard, found)
        return path in found.untracked and _is_in_tools_folder(path, found.root)

    def _is_tools_folder(self, path: str) -> bool:
        if os.path.basename(path) not in tool_folders.OWNED or os.path.islink(path):
            return False
        found = self._checkout_of(path)
        return os.path.isdir(path) and (not found or found.is_ignored(path))

    def _is_tools_or_gits_folder(self, path: str) -> bool:
        return path.endswith("/.git") or self._is_tools_folder(path)

    def _checkout_of(self, path: str) -> WorkTree | None:
        for folder in and_parents(os.path.dirname(path)):
            if folder in self.checkouts:
                return self.checkouts[folder]
        return None

    def _add(self, path: str, need: int) -> None:
        self.needs[path] = min(need, self.needs.get(path, need))


def _takes_history(hazard: Hazard, found: WorkTree) -> bool:
    return hazard.effect == Effect.DELETE and hazard.covers(found.common_dir)


def _is_in_tools_folder(path: str, root: str) -> bool:
    return not tool_folders.OWNED.isdisjoint(path[len(root) :].split("/")[:-1])


def _is_in_build_folder(path: str, root: str) -> bool:
    parts = path[len(root) :].split("/")
    return not tool_folders.BUILD_OUTPUT.isdisjoint(parts if os.path.isdir(path) else parts[:-1])
