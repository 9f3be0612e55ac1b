"""Decides which changes were the command's own, when other sessions were at work meanwhile."""

import os

from bellhop.base import repository
from bellhop.base.hazards import Effect, Hazard
from bellhop.checkpoints import activity
from bellhop.checkpoints.activity import Activity
from bellhop.checkpoints.compare import CLOCK_SLACK, Differences
from bellhop.checkpoints.file_state import MISSING, and_parents, is_within
from bellhop.checkpoints.record import FileChange

RACE_SECONDS = 2


class Expected:
    """Tells whether a change is one that the command's own words lead to."""

    def __init__(self, differences: Differences) -> None:
        self.tops = differences.checkpoint.folders
        self.hazards: dict[str, list[Hazard]] = {}
        for hazard in differences.checkpoint.hazards:
            self.hazards.setdefault(hazard.path, []).append(hazard)
        self.uncommitted = {
            state.whole(path)
            for state in differences.checkouts
            for path in (*state.entries, *state.untracked)
        }

    def __contains__(self, change: FileChange) -> bool:
        return any(
            hazard.covers(change.path) and self._leads_to(hazard, change)
            for path in and_parents(change.path)
            for hazard in self.hazards.get(path, [])
        )

    def _leads_to(self, hazard: Hazard, change: FileChange) -> bool:
        if hazard.effect == Effect.EDIT:
            return hazard.path not in self.tops  # To name the whole project says nothing.
        if hazard.effect == Effect.DISCARD:
            return change.path not in self.uncommitted
        return change.after.kind == MISSING


def mark_shared_changes(differences: Differences) -> None:
    """Clears `is_sure` on each change that another session or subagent may have made."""
    checkpoint = differences.checkpoint
    others = activity.of_others(checkpoint.actor, checkpoint.time)
    if not others:
        return
    expected = Expected(differences)
    for other in others:
        _mark_files(differences, other, expected)
    git_users = {_repository(other.folder) for other in others if other.runs_git}
    for change in differences.git:
        change.is_sure = _repository(change.root) not in git_users


def _mark_files(differences: Differences, other: Activity, expected: Expected) -> None:
    start = differences.checkpoint.time
    workplace = other.folder and (repository.root(other.folder) or other.folder)
    for change in differences.files.values():
        if any(is_within(change.path, path) for path in other.paths):
            change.is_sure &= _came_first(other, change, start, change in expected)
        elif workplace and is_within(change.path, workplace):
            change.is_sure &= change in expected


def _came_first(other: Activity, change: FileChange, start: float, is_expected: bool) -> bool:
    """Whether a call that names the same file had its effect before the checkpoint was taken."""
    if other.time >= start:
        return False
    if change.before.changed_at > other.time - CLOCK_SLACK:
        return True
    return is_expected and other.time < start - RACE_SECONDS  # Or else it waits at a prompt.


def _repository(folder: str) -> str:
    """Worktrees share their branches and stashes."""
    return os.path.realpath(repository.common_dir(repository.root(folder) or folder))
