"""A sparse checkout keeps some tracked files off the disk. They are not missing."""

import os

from bellhop.base import repository
from bellhop.base.hints import Iterable
from bellhop.base.path_names import and_parents
from bellhop.checkpoints import git_state


def is_on(root: str) -> bool:
    return os.path.exists(f"{repository.git_dir(root)}/info/sparse-checkout")


def off_disk(root: str, paths: Iterable[str]) -> set[str]:
    """Those of the paths that it leaves out. One that is not tracked goes by its folder."""
    if not is_on(root):
        return set()
    absent = [path for path in paths if not os.path.lexists(f"{root}/{path}")]
    if not absent:
        return set()
    left_out = _left_out(root)
    return {path for path in absent if not left_out.isdisjoint(and_parents(path))}


def _left_out(root: str) -> set[str]:
    """The files that are left out, and the folders that hold no other tracked file."""
    skipped, kept = set(), set()
    for line in git_state.split(git_state.ask(root, "ls-files", "-t", "-z")):
        if line.startswith("S "):
            skipped.update(and_parents(line[2:]))
        else:
            kept.update(and_parents(line[2:]))
    return skipped - kept
