"""Finds a git repository from its files alone, without starting git."""

import os
import stat

LINE_LIMIT = 4096


def root(folder: str) -> str | None:
    """The real path of the nearest folder, from `folder` upwards, that has a `.git`."""
    try:
        current = os.path.realpath(folder)
    except (OSError, ValueError):
        return None
    while not os.path.lexists(os.path.join(current, ".git")):
        if current == "/":
            return None
        current = os.path.dirname(current)
    return current


def git_dir(checkout: str) -> str:
    """The folder that has the checkout's HEAD and index."""
    path = os.path.join(checkout, ".git")
    if pointer := first_line(path):  # In a worktree or a submodule, `.git` is a file.
        return os.path.realpath(os.path.join(checkout, pointer.removeprefix("gitdir: ")))
    return path


def common_dir(checkout: str) -> str:
    """The folder that has the config, refs and objects, which all worktrees share."""
    own = git_dir(checkout)
    if pointer := first_line(os.path.join(own, "commondir")):
        return os.path.realpath(os.path.join(own, pointer))
    return own


def main_checkout(checkout: str) -> str:
    """The checkout that a worktree was made from. Any other checkout is its own."""
    parent, name = os.path.split(common_dir(checkout))
    return parent if name == ".git" else checkout


def first_line(path: str) -> str:
    """The first line of one of git's small files. Empty if there is none to read."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            return ""  # Reading a pipe would never end.
        with open(path, "rb") as file:
            return os.fsdecode(file.readline(LINE_LIMIT).partition(b"\0")[0].strip())
    except (OSError, ValueError):
        return ""
