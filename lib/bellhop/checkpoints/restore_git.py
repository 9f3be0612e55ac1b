"""Puts HEAD, refs, stashes and the index back as they were, through git's own commands."""

import os
import stat
import tempfile
from pathlib import Path

from bellhop.base.errors import suppress
from bellhop.checkpoints import git_state, record, sparse, store
from bellhop.checkpoints.git_state import INTENT, NoAnswer, ask
from bellhop.checkpoints.plan import UndoStep
from bellhop.checkpoints.record import Checkpoint, GitChange

SUBMODULE_MODE = 0o160000
NOTE = "bellhop undo"  # What the reflog says.


def bring_back_objects(checkpoint: Checkpoint) -> None:
    """Gives git the commits and staged contents that it may have pruned since."""
    for root, pack in checkpoint.packs.items():
        with suppress(OSError, NoAnswer):
            ask(root, "unpack-objects", "-q", stdin=store.read(pack))


def restore(checkpoint: Checkpoint, steps: list[UndoStep]) -> None:
    """Carries out the steps that are about git, and notes on each how it failed."""
    groups: dict[tuple[int, str, str], list[tuple[UndoStep, GitChange]]] = {}
    for step in steps:
        if isinstance(change := step.change, GitChange):
            name = change.name if change.kind == record.REF else ""
            groups.setdefault((_order(change), change.root, name), []).append((step, change))
    for key in sorted(groups):
        try:
            _restore_group(checkpoint, [change for _, change in groups[key]])
        except (OSError, NoAnswer) as error:
            for step, _ in groups[key]:
                step.failure = str(error)


def _order(change: GitChange) -> int:
    """A new branch can be deleted only once HEAD has left it."""
    if change.kind == record.REF and not change.before:
        return 4
    return (record.REF, record.HEAD, record.STASH, record.INDEX).index(change.kind)


def _restore_group(checkpoint: Checkpoint, changes: list[GitChange]) -> None:
    first = changes[0]
    if first.kind == record.INDEX:
        _restore_index(checkpoint, first.root, changes)
    elif first.kind == record.STASH:
        _restore_stashes(first.root, changes)
    elif first.kind == record.REF:
        _restore_ref(first)
    elif first.before.startswith("refs/"):
        ask(first.root, "symbolic-ref", "-m", NOTE, "HEAD", first.before)
    else:
        ask(first.root, "update-ref", "-m", NOTE, "--no-deref", "HEAD", first.before)


def _restore_ref(change: GitChange) -> None:
    root, name = change.root, change.name
    worktrees = os.fsdecode(ask(root, "worktree", "list", "--porcelain")).split("\n\n")
    users = sum(f"branch {name}" in worktree.split("\n") for worktree in worktrees)
    current = os.fsdecode(ask(root, "branch", "--show-current")).strip()
    is_used_here = name == f"refs/heads/{current}"
    if users > is_used_here:
        raise NoAnswer("another worktree has that branch checked out")
    if change.before:
        ask(root, "update-ref", "-m", NOTE, name, change.before)
    else:
        ask(root, "update-ref", "-m", NOTE, "-d", name)


def _restore_stashes(root: str, changes: list[GitChange]) -> None:
    """git adds a stash only on top, so those above a lost one are stored again, and dropped."""
    present = git_state.read(root).stashes[::-1]
    wanted = _stashes_wanted(root, present, changes)
    kept = 0
    while kept < len(present) and present[kept : kept + 1] == wanted[kept : kept + 1]:
        kept += 1
    # Storing before dropping means that a kill in between loses no stash.
    for stash in wanted[kept:]:
        commit, _, message = stash.partition(" ")
        ask(root, "update-ref", "--create-reflog", "-m", message, "refs/stash", commit)
    for _ in range(len(git_state.read(root).stashes) - len(wanted)):
        ask(root, "stash", "drop", "--quiet", f"stash@{{{len(wanted) - kept}}}")


def _stashes_wanted(root: str, present: list[str], changes: list[GitChange]) -> list[str]:
    """The list, from the oldest, without the stashes that were added and with those dropped."""
    added = {change.name for change in changes if not change.before}
    wanted = [stash for stash in present if stash.split()[0] not in added]
    dropped = {}
    for change in changes:
        if change.before:
            ask(root, "cat-file", "-e", change.name)
            place, _, message = change.before.partition(" ")
            dropped[int(place)] = f"{change.name} {message}"
    for index in sorted(dropped):
        wanted.insert(index, dropped[index])
    return wanted


def _restore_index(checkpoint: Checkpoint, root: str, changes: list[GitChange]) -> None:
    entries = [
        (entry, change.name)
        for change in changes
        for entry in change.before.split(",")
        if entry and not entry.startswith(INTENT)
    ]
    _bring_back_blobs(checkpoint, root, entries)
    names = {name for _, name in entries}
    off_disk = sparse.off_disk(root, names) | names.intersection(checkpoint.off_disk.get(root, []))
    no_blob = "0" * len(ask(root, "hash-object", "--stdin").strip())
    lines = [f"0 {no_blob} 0\t{change.name}\0" for change in changes]  # That removes the entry.
    lines += [f"{entry}\t{name}\0" for entry, name in entries]
    ask(root, "update-index", "-z", "--index-info", stdin=os.fsencode("".join(lines)))
    _restore_marks(root, changes, off_disk)


def _restore_marks(root: str, changes: list[GitChange], off_disk: set[str]) -> None:
    """What an entry says beside its content: that it is off the disk, or only meant to be added."""
    if off_disk:
        names = os.fsencode("".join(f"{name}\0" for name in off_disk))
        ask(root, "update-index", "--skip-worktree", "-z", "--stdin", stdin=names)
    for change in changes:
        if change.before.startswith(INTENT):
            _intend_to_add(root, change.name, mode=int(change.before.split()[1], 8))
    with suppress(NoAnswer):  # Without this, `git status` would read each of the files every time.
        ask(root, "update-index", "-q", "--refresh")


def _intend_to_add(root: str, name: str, mode: int) -> None:
    """`git add -N` takes the mode from a file, and the real one may be gone, so one stands in."""
    add = ("--literal-pathspecs", "add", "-f", "-N", "--", name)
    if mode == SUBMODULE_MODE:  # Only a repository has that mode.
        ask(root, *add)
        return
    with tempfile.TemporaryDirectory() as folder:
        stand_in = Path(folder, name)
        stand_in.parent.mkdir(parents=True, exist_ok=True)
        if stat.S_ISLNK(mode):
            stand_in.symlink_to("nothing")
        else:
            stand_in.touch(stat.S_IMODE(mode))
        ask(root, f"--work-tree={folder}", *add)


def _bring_back_blobs(checkpoint: Checkpoint, root: str, entries: list[tuple[str, str]]) -> None:
    """Staged content that git has pruned comes from the store, or else from the restored file."""
    names = {entry.split()[1]: name for entry, name in entries if not entry.startswith("160000")}
    request = "".join(f"{blob}\n" for blob in names).encode()
    for line in ask(root, "cat-file", "--batch-check", stdin=request).decode().splitlines():
        blob, _, answer = line.partition(" ")
        if answer != "missing":
            continue
        if content := checkpoint.blobs.get(blob):
            made = ask(root, "hash-object", "-w", "--stdin", stdin=store.read(content))
        else:
            made = ask(root, "hash-object", "-w", "--", names[blob])
        if made.decode().strip() != blob:
            raise NoAnswer(f"git has pruned what was staged for {names[blob]}")
