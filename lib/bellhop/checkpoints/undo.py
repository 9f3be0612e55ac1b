"""Chooses a checkpoint and undoes it, after saving the present so that this can be undone too."""

import os
import time

from bellhop.base import repository
from bellhop.base.durations import DAY
from bellhop.base.errors import BellhopError, suppress
from bellhop.base.hazards import Effect, Hazard
from bellhop.checkpoints import finish, plan, record, restore_files, restore_git, take
from bellhop.checkpoints.file_state import is_within
from bellhop.checkpoints.plan import UndoStep
from bellhop.checkpoints.record import Checkpoint, FileChange
from bellhop.checkpoints.settings import CheckpointSettings


def everywhere(since: float = 0) -> list[Checkpoint]:
    """The checkpoints of every project that are not too old, the newest first."""
    return record.since(max(since, time.time() - CheckpointSettings.load().days * DAY))


def of_folder(folder: str) -> list[Checkpoint]:
    """The checkpoints of the checkout or the project that holds `folder`, the newest first."""
    folder = os.path.realpath(folder)
    root = repository.root(folder) or folder
    found = everywhere()
    own = [checkpoint for checkpoint in found if root in checkpoint.folders]
    return own or [checkpoint for checkpoint in found if is_within(folder, checkpoint.project)]


def by_id(name: str) -> Checkpoint | None:
    """An id may be cut short, to four characters."""
    matches = [known for known in record.ids() if len(name) >= 4 and known.startswith(name)]
    if len(matches) > 1:
        raise BellhopError(f"{name} could be any of {', '.join(matches)}. Give more of the id.")
    return record.load(matches[0]) if matches else None


def latest(checkpoints: list[Checkpoint], paths: list[str]) -> Checkpoint | None:
    """The last command that changed anything, or anything under `paths`."""
    for checkpoint in checkpoints:
        if checkpoint.is_finished and not paths:
            return checkpoint
        steps = plan.steps(checkpoint, paths)
        if steps and (checkpoint.is_finished or _seems_to_have_run(checkpoint, steps)):
            return checkpoint
    return None


def carry_out(checkpoint: Checkpoint, steps: list[UndoStep], force: bool = False) -> Checkpoint:
    """Takes the steps that nothing blocks. Returns the checkpoint that takes them back."""
    present = Checkpoint(checkpoint.project, f"bellhop undo {checkpoint.id}")
    on_files = [step for step in _ready(steps) if isinstance(step.change, FileChange)]
    present.hazards = [_hazard(step.path) for step in on_files]
    gaps = take.take(present, checkpoint.folders, CheckpointSettings.load())
    unsaved = {gap.hazard.path: gap.why for gap in gaps}
    for step in on_files:
        if step.path in unsaved and not force:
            step.failure = f"what is there now cannot be saved first, since {unsaved[step.path]}"
    restore_git.bring_back_objects(checkpoint)
    restore_files.restore(checkpoint, _ready(steps))
    restore_git.restore(checkpoint, _ready(steps))
    with suppress(OSError):  # On a full disk, it stays unfinished.
        finish.finish(present, is_alone=True)
    return present


def _ready(steps: list[UndoStep]) -> list[UndoStep]:
    return [step for step in steps if not step.is_blocked]


def _seems_to_have_run(checkpoint: Checkpoint, steps: list[UndoStep]) -> bool:
    """A command whose end was not seen was most often refused at its prompt."""
    if checkpoint.is_background or any(not step.is_blocked for step in steps):
        return True
    return any(hazard.covers(step.path) for hazard in checkpoint.hazards for step in steps)


def _hazard(path: str) -> Hazard:
    if os.path.isfile(path):
        return Hazard(Effect.DELETE, path)
    return Hazard(Effect.EDIT, path)
