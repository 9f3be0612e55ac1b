"""Finds how HEAD, refs, stashes and the index differ between two snapshots of a checkout."""

import os

from bellhop.base import repository
from bellhop.checkpoints import git_state, record
from bellhop.checkpoints.git_state import GitSnapshot
from bellhop.checkpoints.record import GitChange

EMPTY_TREES = {  # By the length of an id.
    40: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
    64: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
}


def refs_and_head(state: GitSnapshot) -> dict[str, str]:
    return state.refs | {"HEAD": state.head}


def stashes_by_id(state: GitSnapshot) -> dict[str, str]:
    """Each stash's place, counted from the oldest, and its message."""
    found = {}
    for place, stash in enumerate(reversed(state.stashes)):
        commit, _, message = stash.partition(" ")
        found[commit] = f"{place} {message}"
    return found


def ref_changes(before: GitSnapshot, after: GitSnapshot) -> list[GitChange]:
    old, new = refs_and_head(before), refs_and_head(after)
    changes = []
    for name in sorted(old.keys() | new.keys()):
        if old.get(name) != new.get(name):
            kind = record.HEAD if name == "HEAD" else record.REF
            changes.append(GitChange(before.root, kind, name, old.get(name, ""), new.get(name, "")))
    return changes


def stash_changes(before: GitSnapshot, after: GitSnapshot) -> list[GitChange]:
    old, new = stashes_by_id(before), stashes_by_id(after)
    return [
        GitChange(before.root, record.STASH, commit, old.get(commit, ""), new.get(commit, ""))
        for commit in sorted(old.keys() ^ new.keys())
    ]


def once_each(changes: list[GitChange], checkouts: list[GitSnapshot]) -> list[GitChange]:
    """Worktrees share refs and stashes. A change of a branch goes to the one that is on it."""
    heads = {state.root: state.head for state in checkouts}
    shared = {root: os.path.realpath(repository.common_dir(root)) for root in heads}
    found: dict[tuple[str, str, str], GitChange] = {}
    for change in changes:
        owner = change.root
        if change.kind in (record.REF, record.STASH):
            owner = shared[change.root]
        key = (owner, change.kind, change.name)
        if key not in found or change.name == heads[change.root]:
            found[key] = change
    return list(found.values())


def index_entries(before: GitSnapshot, after: GitSnapshot) -> dict[str, tuple[str, str]]:
    """The index's entry before and after, for each path that may differ in it or on disk."""
    committed = _commit_changes(before, after)
    entries = {}
    for path in sorted({*committed, *before.entries, *after.entries}):
        if path in committed:
            old, new = committed[path]
        else:
            old = new = (before.entries.get(path) or after.entries[path])[0]
        if path in before.entries:
            old = before.entries[path][1]
        if path in after.entries:
            new = after.entries[path][1]
        entries[path] = (old, new)
    return entries


def _commit_changes(before: GitSnapshot, after: GitSnapshot) -> dict[str, tuple[str, str]]:
    """The entries that differ between the two commits at HEAD."""
    if before.commit == after.commit:
        return {}
    empty = EMPTY_TREES[len(before.commit or after.commit)]
    trees = (before.commit or empty, after.commit or empty)
    fields = git_state.split(git_state.ask(before.root, "diff-tree", "-r", "-z", *trees))
    changes = {}
    for line, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, new_mode, old_blob, new_blob, _ = line[1:].split()
        changes[path] = (git_state.entry(old_mode, old_blob), git_state.entry(new_mode, new_blob))
    return changes
