"""Chooses a checkpoint and undoes it, after saving the present so that this can be undone too."""

import os
import time

from bellhop.base import repository
from bellhop.base.durations import DAY
from bellhop.base.errors import BellhopError
from bellhop.base.hazards import Effect, Hazard
from bellhop.base.path_names import within
from bellhop.checkpoints import finish, plan, record, restore_files, restore_git, take
from bellhop.checkpoints.compare import Differences
from bellhop.checkpoints.file_state import MOVED
from bellhop.checkpoints.mentions import Mentions
from bellhop.checkpoints.origins import NOISE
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
    return own or [checkpoint for checkpoint in found if within(folder, checkpoint.project)]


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
            if _has_own_change(checkpoint):
                return checkpoint
            continue
        steps = plan.steps(checkpoint, paths)
        if steps and (checkpoint.is_finished or _seems_to_have_run(checkpoint, steps)):
            return checkpoint
    return None


def carry_out(checkpoint: Checkpoint, steps: list[UndoStep], force: bool = False) -> Checkpoint:
    """Takes the steps that nothing blocks. Returns the checkpoint that takes them back."""
    present = Checkpoint(checkpoint.project, f"bellhop undo {checkpoint.id}")
    on_files = [step for step in _ready(steps) if isinstance(step.change, FileChange)]
    present.hazards = [hazard for step in on_files for hazard in _hazards(step)]
    gaps = take.take(present, checkpoint.folders, CheckpointSettings.load(), Mentions())
    unsaved = {gap.hazard.path: gap.why for gap in gaps}
    for step in on_files:
        if step.path in unsaved and not force:
            step.failure = f"what is there now cannot be saved first, since {unsaved[step.path]}"
    restore_git.bring_back_objects(checkpoint)
    restore_files.restore(checkpoint, _ready(steps))
    restore_git.restore(checkpoint, _ready(steps))
    finish.keep_changes(Differences(present))
    return present


def _ready(steps: list[UndoStep]) -> list[UndoStep]:
    return [step for step in steps if not step.is_blocked]


def _seems_to_have_run(checkpoint: Checkpoint, steps: list[UndoStep]) -> bool:
    """A command whose end was not seen was most often refused at its prompt."""
    if checkpoint.is_background or any(not step.is_blocked for step in steps):
        return True
    return any(hazard.covers(step.path) for hazard in checkpoint.hazards for step in steps)


def _has_own_change(checkpoint: Checkpoint) -> bool:
    """Whether there is more to it than a log that grew, or what the user did meanwhile."""
    doubts = {change.doubt for change in checkpoint.git_changes}
    for change in checkpoint.file_changes:
        if not (change.doubt and change.path.endswith(NOISE)):
            doubts.add(change.doubt)
    return bool(doubts - {record.FOREIGN})


def _hazards(step: UndoStep) -> list[Hazard]:
    """What taking a step puts at risk."""
    if isinstance(step.change, FileChange) and step.change.before.kind == MOVED:
        return [Hazard(Effect.EDIT, step.path), Hazard(Effect.EDIT, step.change.before.content)]
    if os.path.isfile(step.path):
        return [Hazard(Effect.DELETE, step.path)]
    return [Hazard(Effect.EDIT, step.path)]
