"""Decides which changes were the command's own, and notes a doubt on each of the others."""

import os
import time

from bellhop.base import repository
from bellhop.base.hazards import Effect, Hazard
from bellhop.base.path_names import and_parents, within
from bellhop.checkpoints import activity, file_state, record
from bellhop.checkpoints.activity import Activity
from bellhop.checkpoints.compare import CLOCK_SLACK, Differences
from bellhop.checkpoints.file_state import MISSING
from bellhop.checkpoints.origins import NOISE
from bellhop.checkpoints.record import FileChange, GitChange

RACE_SECONDS = 2


class Expected:
    """Tells whether a change is one that the command's own words lead to."""

    def __init__(self, differences: Differences) -> None:
        self.tops = differences.checkpoint.folders
        self.hazards: dict[str, list[Hazard]] = {}
        for hazard in differences.checkpoint.hazards:
            self.hazards.setdefault(hazard.path, []).append(hazard)
        self.uncommitted = differences.uncommitted()

    def __contains__(self, change: FileChange) -> bool:
        return bool(self.effects(change))

    def effects(self, change: FileChange) -> set[Effect]:
        return {
            hazard.effect
            for path in and_parents(change.path)
            for hazard in self.hazards.get(path, [])
            if hazard.covers(change.path) and self._leads_to(hazard, change)
        }

    def _leads_to(self, hazard: Hazard, change: FileChange) -> bool:
        if hazard.effect == Effect.EDIT:
            return hazard.path not in self.tops  # To name the whole project says nothing.
        if hazard.effect == Effect.DISCARD:
            return change.path not in self.uncommitted
        return change.after.kind == MISSING


def mark_doubts(differences: Differences, started: float) -> None:
    """`started` is the earliest that the command can have begun, after any wait at a prompt."""
    checkpoint = differences.checkpoint
    expected = Expected(differences)
    _mark_foreign_files(differences, started, expected)
    _mark_foreign_git(differences, started)
    for other in activity.of_others(checkpoint.actor, checkpoint.time):
        _mark_shared_files(differences, other, expected)
        # A script may run git too. If neither command is known to, there is no telling.
        if other.runs_git or (other.checkpoint and not checkpoint.runs_git):
            _mark_shared_git(differences, other)


def mark_unseen(differences: Differences) -> None:
    """For a command whose end was not seen. What a later command has changed is not its doing."""
    later_paths, later_names = set(), set()
    for later in record.since(differences.checkpoint.time):
        if later.session:  # An undo has none.
            later_paths |= {change.path for change in later.file_changes}
            later_names |= {(change.root, change.name) for change in later.git_changes}
    for path, change in differences.files.items():
        change.doubt = record.FOREIGN if path in later_paths else record.UNSEEN
    for git_change in differences.git:
        is_later = (git_change.root, git_change.name) in later_names
        git_change.doubt = record.FOREIGN if is_later else record.UNSEEN


def _mark_foreign_files(differences: Differences, started: float, expected: Expected) -> None:
    checkpoint = differences.checkpoint
    unnamed = set(checkpoint.unnamed)
    for change in differences.files.values():
        effects = expected.effects(change)
        is_earlier = started > checkpoint.time and file_state.last_touched(change.path) < started
        if (is_earlier and effects <= {Effect.EDIT}) or (checkpoint.only_deletes and not effects):
            change.doubt = record.FOREIGN
        elif change.path in unnamed or (change.path.endswith(NOISE) and not effects):
            change.doubt = record.UNNAMED


def _mark_foreign_git(differences: Differences, started: float) -> None:
    """Such as a commit that the user made while the prompt was open."""
    checkpoint = differences.checkpoint
    if started <= checkpoint.time and not checkpoint.only_deletes:
        return
    moved_earlier = set()
    for change in differences.git:  # Refs come before the index.
        is_earlier = change.root in moved_earlier or _last_written(change) < started
        if checkpoint.only_deletes or is_earlier:
            change.doubt = record.FOREIGN
            if _moves_head(differences, change):
                moved_earlier.add(change.root)


def _moves_head(differences: Differences, change: GitChange) -> bool:
    """Whether it is a change of HEAD, or of the current branch."""
    current = [state.head for state in differences.checkouts if state.root == change.root]
    return change.kind == record.HEAD or change.name in current


def _last_written(change: GitChange) -> float:
    own, common = repository.git_dir(change.root), repository.common_dir(change.root)
    files = {
        record.INDEX: f"{own}/index",
        record.HEAD: f"{own}/HEAD",
        record.STASH: f"{common}/logs/refs/stash",
        record.REF: f"{common}/{change.name}",
    }
    if os.path.isdir(f"{common}/reftable") or not os.path.exists(files[change.kind]):
        return time.time()  # It is gone, or kept where its time does not show.
    return file_state.last_touched(files[change.kind])


def _mark_shared_files(differences: Differences, other: Activity, expected: Expected) -> None:
    start = differences.checkpoint.time
    workplace = other.folder and _checkout(other.folder)
    apart = _worktrees_inside(workplace, differences.checkpoint.folders)
    for change in differences.files.values():
        is_own = True
        if within(change.path, *other.paths):
            is_own = _came_first(other, change, start, change in expected)
        elif workplace and within(change.path, workplace) and not within(change.path, *apart):
            is_own = change in expected
        if not is_own:
            change.doubt = record.SHARED


def _mark_shared_git(differences: Differences, other: Activity) -> None:
    workplace = _checkout(other.folder)
    roots = {change.root for change in differences.git}
    worktrees = {root for root in roots if _is_other_worktree(root, workplace)}
    for change in differences.git:
        is_common = change.kind != record.INDEX and not _moves_head(differences, change)
        if change.root == workplace or (change.root in worktrees and is_common):
            change.doubt = record.SHARED


def _came_first(other: Activity, change: FileChange, start: float, is_expected: bool) -> bool:
    """Whether a call that names the same file had its effect before the checkpoint was taken."""
    if other.time >= start:
        return False
    if change.before.changed_at > other.time - CLOCK_SLACK:
        return True
    return is_expected and other.time < start - RACE_SECONDS  # Or else it waits at a prompt.


def _checkout(folder: str) -> str:
    return repository.root(folder) or os.path.realpath(folder)


def _worktrees_inside(checkout: str, candidates: list[str]) -> list[str]:
    """Such as those in `.claude/worktrees`. Work in the checkout around them does not reach in."""
    return [
        top for top in candidates if within(top, checkout) and _is_other_worktree(top, checkout)
    ]


def _is_other_worktree(checkout: str, other: str) -> bool:
    """Such share their branches and stashes, but not their files, their index or HEAD."""
    if not other or other == checkout:
        return False
    own, others = (os.path.realpath(repository.common_dir(top)) for top in (checkout, other))
    return own == others
