"""Takes a checkpoint before a command."""

import os
import time

from bellhop.base import log
from bellhop.base.hazards import Effect, Hazard
from bellhop.base.path_names import within
from bellhop.checkpoints import copier, file_state, git_state, store
from bellhop.checkpoints.at_risk import AtRisk, Need
from bellhop.checkpoints.copier import Copier
from bellhop.checkpoints.file_state import FILE, FileState
from bellhop.checkpoints.mentions import Mentions
from bellhop.checkpoints.record import Checkpoint
from bellhop.checkpoints.settings import CheckpointSettings
from bellhop.checkpoints.work_tree import WorkTree

SECONDS = 16  # Well inside the hook's own limit, past which the client would run the command.
MAX_CHECKOUTS = 12


class Gap:
    """Something that the command will destroy, and that could not be copied."""

    def __init__(self, hazard: Hazard, why: str) -> None:
        self.hazard = hazard
        self.why = why


def take(
    checkpoint: Checkpoint,
    roots: list[str],
    settings: CheckpointSettings,
    mentions: Mentions,
) -> list[Gap]:
    """Fills in and stores a checkpoint: for its hazards and the checkouts at `roots`."""
    deadline = time.monotonic() + SECONDS
    checkouts, gaps = _read_checkouts(checkpoint, roots, deadline)
    chosen = _choose(checkpoint, checkouts, mentions, deadline)
    gaps += [Gap(hazard, "it holds too many files to copy") for hazard in chosen.unlisted]
    _fill_in(checkpoint, chosen)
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
    return [Gap(hazard, why) for hazard in hazards if within(hazard.path, root)]


def _choose(
    checkpoint: Checkpoint, checkouts: list[WorkTree], mentions: Mentions, deadline: float
) -> AtRisk:
    chosen = AtRisk(checkouts, deadline - SECONDS / 2)
    for found in checkouts:
        chosen.add_checkout(found)
    # What is surely destroyed goes first, in case time runs out.
    for hazard in sorted(checkpoint.hazards, key=lambda hazard: hazard.effect == Effect.EDIT):
        chosen.add_hazard(hazard)
    for path in sorted(mentions.to_delete):
        chosen.add_unseen_in(path)
    for found in checkouts:
        chosen.add_unnamed_folders(found, mentions.paths)
    return chosen


def _fill_in(checkpoint: Checkpoint, chosen: AtRisk) -> None:
    checkpoint.checkouts = [found.state for found in chosen.checkouts]
    checkpoint.folders = list(dict.fromkeys([checkpoint.project, *chosen.origins.checkouts]))
    checkpoint.is_partial = chosen.is_partial
    checkpoint.listed = chosen.listed
    checkpoint.uncopied = chosen.too_large
    checkpoint.unnamed = [path for path in chosen.unnamed if path not in chosen.causes]
    checkpoint.files = _look_at(list(chosen.needs), checkpoint.folders)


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
        why_not = copies.copy(path, states[path], is_spare=chosen.needs[path] == Need.SPARE)
        if states[path].content or why_not:
            _note_work(checkpoint, chosen, path)
        if why_not and path in chosen.causes:
            gaps.append(Gap(chosen.causes[path], why_not))
        elif why_not and chosen.origins.is_committed(path):
            del states[path]  # Then undo takes it from git.
    for found in checkpoint.checkouts:
        for blob in found.staged_only:
            checkpoint.blobs[blob] = copies.copy_blob(found.root, blob)
    copies.remember()
    return gaps


def _note_work(checkpoint: Checkpoint, chosen: AtRisk, path: str) -> None:
    if not chosen.is_work(path):
        return
    if checkpoint.files[path].content:
        checkpoint.work.append(path)
    else:
        checkpoint.uncopied.append(path)
