"""Says in words what a checkpoint holds, and what undoing it would do."""

import difflib
import os
import time

from bellhop.base import durations, paths, text
from bellhop.checkpoints import file_state, plan, record, store
from bellhop.checkpoints.file_state import FILE, FOLDER, LINK, MISSING, MOVED
from bellhop.checkpoints.plan import UndoStep
from bellhop.checkpoints.record import Checkpoint, FileChange, GitChange

MAX_DIFF_BYTES = 10**6
MAX_INDEX_LINES = 3


def heading(checkpoint: Checkpoint) -> str:
    age = durations.show_roughly(time.time() - checkpoint.time)
    return f"{checkpoint.id}  {age:>3} ago  {text.shorten(checkpoint.command, 100)}"


def summary(checkpoint: Checkpoint) -> str:
    """What the command changed, in a few words."""
    if not checkpoint.is_finished:
        return (
            "in the background"
            if checkpoint.is_background
            else "refused, interrupted or still running"
        )
    files = sum(not _is_folder(change) for change in checkpoint.file_changes)
    kinds = {change.kind for change in checkpoint.git_changes}
    names = {
        record.INDEX: "index",
        record.REF: "refs",
        record.HEAD: "HEAD",
        record.STASH: "stashes",
    }
    parts = [name for kind, name in names.items() if kind in kinds]
    if files:
        parts.insert(0, count(files, "file"))
    elif checkpoint.file_changes:
        parts.insert(0, count(len(checkpoint.file_changes), "folder"))
    return ", ".join(parts)


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def lines(steps: list[UndoStep], folder: str) -> list[str]:
    """A line for each step. The many that are about git's own files and its index share one."""
    found = []
    staged = [step for step in steps if _is_about_index(step.change)]
    for step in steps:
        repository, is_gits, _ = step.path.partition("/.git/")
        if is_gits:
            found.append(f"changed  git's own files in {_shown(repository + '/.git', folder)}/")
        elif len(staged) <= MAX_INDEX_LINES or not _is_about_index(step.change):
            found.append(line(step, folder))
    if len(staged) > MAX_INDEX_LINES:
        found.append(f"changed  what is staged for {count(len(staged), 'file')}")
    return list(dict.fromkeys(found))


def line(step: UndoStep, folder: str) -> str:
    return f"{what_happened(step.change):8} {subject(step, folder)}"


def what_happened(change: FileChange | GitChange) -> str:
    """One word for what the command did."""
    if isinstance(change, FileChange) and change.before.kind == MOVED:
        return "moved"
    if isinstance(change, FileChange):
        was_there, is_there = change.before.kind != MISSING, change.after.kind != MISSING
    elif change.kind == record.INDEX:
        return "changed"
    else:
        was_there, is_there = bool(change.before), bool(change.after)
    if was_there and is_there:
        return "changed"
    return "deleted" if was_there else "created"


def subject(step: UndoStep, folder: str) -> str:
    """The file, branch or stash that a step is about, for someone in `folder`."""
    change = step.change
    if isinstance(change, GitChange) and change.kind != record.INDEX:
        return text.visible(_git_subject(change))
    shown = _shown(step.path, folder)
    if isinstance(change, GitChange):
        return f"what is staged for {shown}"
    if change.before.kind == MOVED:
        return f"{_shown(change.before.content, folder)} to {shown}"
    if _is_folder(change):
        return shown + "/"
    return shown


def why_left(step: UndoStep) -> str:
    if step.obstacle:
        return step.obstacle.value
    return text.visible(step.failure)


def diff(change: FileChange, name: str) -> list[str]:
    """The lines that undoing would add and remove."""
    if _is_folder(change) or change.before.kind == MOVED:
        return []
    now, before = _present_content(change.path), _earlier_content(change)
    if now is None or before is None or b"\0" in now + before:
        return [f"{name}: too large, binary, or without a copy"]
    sides = [data.decode(errors="replace").splitlines() for data in (now, before)]
    changed = difflib.unified_diff(
        sides[0], sides[1], f"{name} (now)", f"{name} (undone)", lineterm=""
    )
    return [text.visible(row, keep="\t") for row in changed]


def _present_content(path: str) -> bytes | None:
    now = file_state.look(path)
    if now.kind != FILE:
        return os.fsencode(now.content)
    if now.size > MAX_DIFF_BYTES:
        return None
    return b"".join(store.chunks(path))


def _earlier_content(change: FileChange) -> bytes | None:
    if change.before.kind in (MISSING, FOLDER, LINK):
        return os.fsencode(change.before.content)
    if change.before.size > MAX_DIFF_BYTES:
        return None
    return plan.content_before(change)


def _is_about_index(change: FileChange | GitChange) -> bool:
    return isinstance(change, GitChange) and change.kind == record.INDEX


def _shown(path: str, folder: str) -> str:
    shown = os.path.relpath(path, folder)
    if shown.startswith("../../"):
        shown = path.replace(paths.home() + "/", "~/", 1)
    return text.visible(shown)


def _is_folder(change: FileChange) -> bool:
    return {change.before.kind, change.after.kind} <= {FOLDER, MISSING}


def _git_subject(change: GitChange) -> str:
    if change.kind == record.STASH:
        return "stash " + text.one_line((change.before or change.after).partition(" ")[2], 80)
    was = f" (was {_short(change.before)})" if change.before else ""
    if change.kind == record.HEAD:
        return f"HEAD{was}"
    kind = "tag" if change.name.startswith("refs/tags/") else "branch"
    return f"{kind} {_short(change.name)}{was}"


def _short(ref_or_commit: str) -> str:
    if ref_or_commit.startswith("refs/"):
        return ref_or_commit.split("/", 2)[2]
    return ref_or_commit[:7]
