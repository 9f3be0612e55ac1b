"""Takes a checkpoint before a command."""

import os
import time

from bellhop.base import log
from bellhop.base.hazards import Effect, Hazard
from bellhop.checkpoints import at_risk, copier, file_state, git_state, pruning, store
from bellhop.checkpoints.at_risk import AtRisk
from bellhop.checkpoints.copier import Copier
from bellhop.checkpoints.file_state import FILE, FileState, is_within
from bellhop.checkpoints.record import Checkpoint
from bellhop.checkpoints.settings import CheckpointSettings
from bellhop.checkpoints.work_tree import WorkTree

SECONDS = 8  # Well inside the hook's own limit, past which the client would run the command.
MAX_CHECKOUTS = 12


class Gap:
    """Something that the command will destroy, and that could not be copied."""

    def __init__(self, hazard: Hazard, why: str) -> None:
        self.hazard = hazard
        self.why = why


def take(checkpoint: Checkpoint, roots: list[str], settings: CheckpointSettings) -> list[Gap]:
    """Fills in and stores a checkpoint, for its hazards and the checkouts at `roots`."""
    deadline = time.monotonic() + SECONDS
    checkouts, gaps = _read_checkouts(checkpoint, roots, deadline)
    chosen = _choose(checkpoint, checkouts, deadline)
    gaps += [Gap(hazard, "it holds too many files to copy") for hazard in chosen.unlisted]
    checkpoint.checkouts = [found.state for found in checkouts]
    checkpoint.folders = list(dict.fromkeys([checkpoint.project, *chosen.checkouts]))
    checkpoint.is_partial = chosen.is_partial
    checkpoint.files = _look_at(list(chosen.needs), checkpoint.folders)
    if not checkpoint.files and not checkouts:
        return gaps
    try:
        with store.StoreLock():
            gaps += _copy(checkpoint, chosen, Copier(checkpoint.project, settings.max_mb, deadline))
            checkpoint.save()
    except OSError as error:
        log.debug("checkpoints", f"no checkpoint could be stored: {error}")
        doomed = [path for path in chosen.causes if checkpoint.files[path].kind == FILE]
        gaps += [Gap(chosen.causes[path], copier.describe(error)) for path in doomed]
    pruning.prune_if_due(settings)
    return gaps


def _read_checkouts(
    checkpoint: Checkpoint, roots: list[str], deadline: float
) -> tuple[list[WorkTree], list[Gap]]:
    """The checkouts at `roots`, and their submodules that have changes."""
    checkouts, gaps = [], []
    pending = list(roots)
    for count, root in enumerate(pending):
        if count >= MAX_CHECKOUTS or time.monotonic() > deadline:
            gaps += _unread(checkpoint, root, "there are too many repositories to copy")
            continue
        try:
            found = WorkTree(root)
        except git_state.NoRepository:
            continue
        except git_state.NoAnswer as error:
            gaps += _unread(checkpoint, root, str(error))
            continue
        checkouts.append(found)
        submodules = map(found.state.whole, found.state.changed_submodules)
        pending += [path for path in submodules if path not in pending]
    return checkouts, gaps


def _unread(checkpoint: Checkpoint, root: str, why: str) -> list[Gap]:
    """Without git's word, there is no telling what `git clean` and its kin would destroy."""
    log.debug("checkpoints", f"{root}: {why}")
    hazards = [hazard for hazard in checkpoint.hazards if hazard.effect.is_gits]
    return [Gap(hazard, why) for hazard in hazards if is_within(hazard.path, root)]


def _choose(checkpoint: Checkpoint, checkouts: list[WorkTree], deadline: float) -> AtRisk:
    chosen = AtRisk(checkouts, deadline - SECONDS / 2)
    for found in checkouts:
        chosen.add_checkout(found)
    for hazard in checkpoint.hazards:
        if hazard.effect != Effect.EDIT or time.monotonic() < chosen.deadline:
            chosen.add_hazard(hazard)
    return chosen


def _look_at(paths: list[str], tops: list[str]) -> dict[str, FileState]:
    """The state of each path, and of the folders between it and the top of its project."""
    states = {path: file_state.look(path) for path in paths}
    for parent in {os.path.dirname(path) for path in paths}:
        while parent not in states and any(parent.startswith(top + "/") for top in tops):
            states[parent] = file_state.look(parent)
            parent = os.path.dirname(parent)
    return states


def _copy(checkpoint: Checkpoint, chosen: AtRisk, copies: Copier) -> list[Gap]:
    """Copies the most needed files first, and of those the smallest first."""
    gaps = []
    states = checkpoint.files
    for path in sorted(chosen.needs, key=lambda path: (chosen.needs[path], states[path].size)):
        why_not = copies.copy(path, states[path], is_spare=chosen.needs[path] == at_risk.SPARE)
        if not why_not:
            if states[path].content and chosen.is_work(path):
                checkpoint.work.append(path)
        elif path in chosen.causes:
            gaps.append(Gap(chosen.causes[path], why_not))
        elif chosen.is_committed(path):
            del states[path]  # Then undo takes it from git.
    for found in checkpoint.checkouts:
        for blob in found.staged_only:
            checkpoint.blobs[blob] = copies.copy_blob(found.root, blob)
    copies.remember()
    return gaps
