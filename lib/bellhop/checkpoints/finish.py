"""After a command: keeps only what it changed, or drops a checkpoint that turned out needless."""

import os
import time

from bellhop.base.errors import suppress
from bellhop.base.path_names import and_parents
from bellhop.checkpoints import activity, blame, file_state, git_state, lost_work, store
from bellhop.checkpoints.compare import Differences
from bellhop.checkpoints.file_state import FOLDER, FileState
from bellhop.checkpoints.git_state import GitSnapshot
from bellhop.checkpoints.record import Checkpoint

HOOK_LAG_SECONDS = 3  # How long after a command's end its hook may start.
MAX_PACK_BYTES = 200 * 10**6


def finish(checkpoint: Checkpoint, duration: float) -> str:
    """Returns a line about lost work, if any. `duration` is how long the command ran, or 0."""
    started = time.time() - duration - HOOK_LAG_SECONDS if duration else 0
    differences = Differences(checkpoint)
    if differences.files or differences.git:
        blame.mark_doubts(differences, started)
    activity.note_end(checkpoint.id)
    line = lost_work.describe(differences)
    keep_changes(differences)
    return line


def keep_changes(differences: Differences) -> None:
    """Stores what has changed in place of the state before. Failing that, the state stays."""
    checkpoint = differences.checkpoint
    if not differences.is_complete:
        return
    if not differences.files and not differences.git:
        checkpoint.remove()
        return
    checkpoint.file_changes = list(differences.files.values())
    checkpoint.git_changes = differences.git
    checkpoint.files = _older_folders(differences)
    checkpoint.uncopied = [path for path in checkpoint.uncopied if path in differences.files]
    checkpoint.checkouts, checkpoint.work, checkpoint.listed, checkpoint.unnamed = [], [], [], []
    checkpoint.is_finished = True
    with suppress(OSError), store.StoreLock():
        for state in differences.checkouts:
            _keep_lost_commits(checkpoint, state)
        checkpoint.save()


def _older_folders(differences: Differences) -> dict[str, FileState]:
    """The folders above a change that were there before, which undo must not remove."""
    checkpoint = differences.checkpoint
    parents = {os.path.dirname(path) for path in differences.files}
    found = {}
    for folder in {folder for parent in parents for folder in and_parents(parent)}:
        if folder in checkpoint.files:
            found[folder] = checkpoint.files[folder]
        elif file_state.last_touched(os.path.dirname(folder)) < checkpoint.time:
            found[folder] = file_state.look(folder)
    return {folder: state for folder, state in found.items() if state.kind == FOLDER}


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
