"""The uncommitted work that a command deleted or discarded, and the line that says so."""

import os

from bellhop.base import paths
from bellhop.base.errors import suppress
from bellhop.base.hazards import Effect
from bellhop.base.path_names import and_parents, within
from bellhop.checkpoints import git_state, record
from bellhop.checkpoints.compare import Differences
from bellhop.checkpoints.file_state import FILE, MISSING, OTHER
from bellhop.checkpoints.record import FileChange, GitChange

NAMES_SHOWN = 3


def describe(differences: Differences) -> str:
    """One line for the user, or none. A file that was edited, moved or stashed is not lost."""
    checkpoint = differences.checkpoint
    lost = _lost_paths(differences)
    copied = sorted(lost.intersection(checkpoint.work))
    uncopied = sorted(lost.intersection(checkpoint.uncopied))
    stashes = _dropped_stashes(differences)
    losses = []
    if copied:
        losses.append(f"removed uncommitted work ({_names(copied, checkpoint.project)})")
    if stashes:
        losses.append("dropped a stash" if stashes == 1 else f"dropped {stashes} stashes")
    sentences = []
    if losses:
        advice = f"`bellhop undo {checkpoint.id}` brings it back."
        sentences.append(f"that command {' and '.join(losses)}. {advice}")
    if uncopied:
        opening = "It also" if losses else "that command"
        names = _names(uncopied, checkpoint.project)
        sentences.append(f"{opening} removed {names}, of which `bellhop undo` has no whole copy.")
    return " ".join(sentences)


def _names(lost: list[str], project: str) -> str:
    names = ", ".join(_short(path, project) for path in lost[:NAMES_SHOWN])
    if len(lost) > NAMES_SHOWN:
        names += f" and {len(lost) - NAMES_SHOWN:,} more"
    return names


def _short(path: str, project: str) -> str:
    if within(path, project):
        return os.path.relpath(path, project)
    return path.replace(paths.home() + "/", "~/", 1)


def _lost_paths(differences: Differences) -> set[str]:
    kept = {change.after.content for change in differences.files.values()} - {""}
    discarded = _discarded(differences)
    lost = set()
    for path, change in differences.files.items():
        is_own = change.doubt in ("", record.UNNAMED)
        # git takes a file that it may not read for unchanged.
        is_lost = _is_gone(change) or (path in discarded and change.after.kind != OTHER)
        if is_own and is_lost and change.before.content not in kept:
            lost.add(path)
    return lost - _stashed(differences)


def _stashed(differences: Differences) -> set[str]:
    added = [change for change in differences.git if change.kind == record.STASH and change.after]
    return {path for stash in added for path in _files_in(stash)}


def _is_gone(change: FileChange) -> bool:
    is_emptied = change.after.kind == FILE and not change.after.size and change.before.size > 0
    return change.after.kind == MISSING or is_emptied


def _discarded(differences: Differences) -> set[str]:
    """The files that had changes, and are now as some commit has them."""
    checkpoint = differences.checkpoint
    was_changed = {state.whole(path) for state in checkpoint.checkouts for path in state.entries}
    staged = {f"{change.root}/{change.name}" for change in differences.git}
    discards = [hazard for hazard in checkpoint.hazards if hazard.effect == Effect.DISCARD]
    found = {path for hazard in discards for path in filter(hazard.covers, was_changed | staged)}
    # With a new commit, the others may have been edited and then committed.
    if {change.kind for change in differences.git}.isdisjoint({record.REF, record.HEAD}):
        found |= was_changed - differences.uncommitted()
    return found


def _dropped_stashes(differences: Differences) -> int:
    """How many went without having been applied."""
    written = {path for path, change in differences.files.items() if change.after.content}
    stashes = [change for change in differences.git if change.kind == record.STASH]
    dropped = [stash for stash in stashes if stash.before and not stash.doubt]
    return sum(not written or written.isdisjoint(_files_in(stash)) for stash in dropped)


def _files_in(stash: GitChange) -> set[str]:
    """Its tracked files, and the untracked ones, which its third parent has."""
    tracked = ("diff-tree", "-r", "-z", "--name-only", f"{stash.name}^", stash.name)
    untracked = ("ls-tree", "-r", "-z", "--name-only", f"{stash.name}^3")
    names = []
    for listing in (tracked, untracked):
        with suppress(git_state.NoAnswer):
            names += git_state.split(git_state.ask(stash.root, *listing))
    return {path for name in names for path in and_parents(f"{stash.root}/{name}")}
