"""After a command: keeps only what it changed, or drops a checkpoint that turned out needless."""

import os
import time

from bellhop.base.errors import suppress
from bellhop.base.hazards import Effect
from bellhop.checkpoints import activity, blame, git_state, record, store
from bellhop.checkpoints.compare import Differences
from bellhop.checkpoints.file_state import FOLDER, MISSING, and_parents
from bellhop.checkpoints.git_state import GitSnapshot
from bellhop.checkpoints.record import Checkpoint, FileChange

HOOK_LAG_SECONDS = 3  # How long after a command's end its hook may start.
MAX_PACK_BYTES = 200 * 10**6


class Losses:
    """The uncommitted work that a command deleted or discarded."""

    def __init__(self, paths: list[str], stashes: int) -> None:
        self.paths = paths
        self.stashes = stashes


def finish(checkpoint: Checkpoint, duration: float = 0, is_alone: bool = False) -> Losses:
    """`duration` is how long the command ran, if known. It may have waited at a prompt first."""
    started = time.time() - duration - HOOK_LAG_SECONDS if duration else 0
    differences = Differences(checkpoint)
    if started > checkpoint.time:
        for path, change in list(differences.files.items()):
            if _changed_at(change) < started:  # Someone did that while the prompt was open.
                del differences.files[path]
    if not is_alone:
        blame.mark_shared_changes(differences)
    activity.note_end(checkpoint.id)
    losses = _losses(differences)
    if differences.is_complete:
        _keep_changes(differences)
    return losses


def _keep_changes(differences: Differences) -> None:
    checkpoint = differences.checkpoint
    if not differences.files and not differences.git:
        checkpoint.remove()
        return
    checkpoint.file_changes = list(differences.files.values())
    checkpoint.git_changes = differences.git
    # The folders above a change stay, so that undo knows which of them it must not remove.
    above = {folder for path in differences.files for folder in and_parents(path)}
    checkpoint.files = {
        path: state
        for path, state in checkpoint.files.items()
        if state.kind == FOLDER and path in above
    }
    checkpoint.is_finished = True
    with store.StoreLock():
        for state in differences.checkouts:
            _keep_lost_commits(checkpoint, state)
        checkpoint.checkouts, checkpoint.work = [], []
        checkpoint.save()


def _keep_lost_commits(checkpoint: Checkpoint, now: GitSnapshot) -> None:
    """git may prune what no ref leads to any more, so those commits are copied, as a pack."""
    changes = [change for change in checkpoint.git_changes if change.root == now.root]
    wanted = [change.earlier_commit for change in changes if change.earlier_commit]
    if not wanted:
        return
    tips = [f"^{commit}" for commit in {now.commit, *now.refs.values()} if commit]
    request = "\n".join([*wanted, *tips, ""]).encode()
    with suppress(OSError, git_state.NoAnswer):
        pack = git_state.ask(now.root, "pack-objects", "--revs", "--stdout", "-q", stdin=request)
        if len(pack) <= MAX_PACK_BYTES:
            checkpoint.packs[now.root] = store.add_bytes(pack)


def _changed_at(change: FileChange) -> float:
    """When a path last changed. A removal shows in the folder above."""
    for path in and_parents(change.path):
        with suppress(OSError):
            return os.lstat(path).st_ctime
    return time.time()


def _losses(differences: Differences) -> Losses:
    stashes = [change for change in differences.git if change.kind == record.STASH]
    if any(change.after for change in stashes):
        return Losses([], 0)  # The work went into a stash.
    is_applied = any(change.after.content for change in differences.files.values())
    return Losses(_lost_files(differences), 0 if is_applied else len(stashes))


def _lost_files(differences: Differences) -> list[str]:
    """The work that is gone, or back as committed. A file that was edited or moved is not lost."""
    kept = {change.after.content for change in differences.files.values()}
    discarded = _discarded(differences)
    lost = []
    for path in differences.files.keys() & set(differences.checkpoint.work):
        change = differences.files[path]
        is_gone = change.after.kind == MISSING or path in discarded
        if is_gone and change.is_sure and change.before.content not in kept:
            lost.append(path)
    return sorted(lost)


def _discarded(differences: Differences) -> set[str]:
    """The files that had changes, and are now as committed."""
    checkpoint = differences.checkpoint
    was_changed = {state.whole(path) for state in checkpoint.checkouts for path in state.entries}
    reverted = was_changed - blame.Expected(differences).uncommitted
    if {change.kind for change in differences.git}.isdisjoint({record.REF, record.HEAD}):
        return reverted
    # With a new commit, they may have been edited and then committed.
    discards = [hazard for hazard in checkpoint.hazards if hazard.effect == Effect.DISCARD]
    return {path for hazard in discards for path in filter(hazard.covers, reverted)}
