"""Asks git about a working tree: its branch, its remotes and its last pushes."""

import os
import re
from typing import NamedTuple

from bellhop.base import git

TIMEOUT = 5
SHARED_BRANCH = r"main|master|trunk|dev|develop|development|release/.*"


class Checkout(NamedTuple):
    root: str
    branch: str = ""
    upstream: str = ""  # The branch's name on the remote, if that differs.
    head: str = ""
    remotes: tuple[str, ...] = ()  # Lines of git's config: each URL, and gh's choice among them.
    pushed: float = 0  # When the branch was last pushed, from any terminal.
    watched_files: tuple[str, ...] = ()  # Files that change when any of the above does.


def read(root: str) -> Checkout:
    folders = _git_lines(root, "rev-parse", "--git-dir", "--git-common-dir")
    if len(folders) != 2:
        return Checkout(root, watched_files=(os.path.join(root, ".git"),))
    own, common = (os.path.join(root, folder) for folder in folders)
    branch = "".join(_git_lines(root, "branch", "--show-current"))
    remotes = _git_lines(root, "config", "--get-regexp", r"^remote\..*\.(url|gh-resolved)$")
    pushed = _last_push(root, branch)
    # A branch that was pushed under its own name only started from the one that it tracks.
    upstream = "" if pushed else _tracked_branch(root, branch)
    if upstream:
        pushed = _last_push(root, upstream)
    watched = [f"{own}/HEAD", f"{own}/logs/HEAD", f"{common}/config", f"{common}/reftable"]
    watched += [
        f"{common}/logs/refs/remotes/{_remote_name(line)}/{name}"
        for line in remotes
        for name in (branch, upstream)
        if name
    ]
    return Checkout(
        root=root,
        branch=branch,
        upstream=upstream,
        head=commit(root, "HEAD"),
        remotes=tuple(remotes),
        pushed=pushed,
        watched_files=tuple(watched),
    )


def _tracked_branch(root: str, branch: str) -> str:
    """The remote branch that `branch` is another name for, as after `git branch -m`, or ""."""
    if _git_lines(root, "config", f"branch.{branch}.remote") in ([], ["."]):
        return ""
    ref = "".join(_git_lines(root, "config", f"branch.{branch}.merge"))
    name = ref.removeprefix("refs/heads/")
    # `git switch -c fix origin/main` tracks main too, and that does not make main's runs yours.
    if name == branch or re.fullmatch(SHARED_BRANCH, name):
        return ""
    return name


def _last_push(root: str, branch: str) -> float:
    return max(pushes(root, f"--remotes=*/{branch}").values(), default=0)


def _remote_name(config_line: str) -> str:
    key = config_line.partition(" ")[0]
    return key.removeprefix("remote.").rpartition(".")[0]


def commit(root: str, ref: str) -> str:
    return "".join(_git_lines(root, "rev-parse", "--verify", "--quiet", ref))


def pushes(root: str, refs: str = "--remotes") -> dict[str, float]:
    """The commits that were pushed last, and when, from the reflog."""
    only_pushes = ["--walk-reflogs", "--grep-reflog=update by push", "--max-count=20"]
    layout = ["--no-show-signature", "--date=unix", "--format=%H %gd"]
    times: dict[str, float] = {}
    for line in _git_lines(root, "log", *only_pushes, *layout, refs):
        if entry := re.fullmatch(r"(\w+) .*@\{(\d+)\}", line):
            times.setdefault(entry[1], int(entry[2]))
    return times


def has_remote(checkout: Checkout, repo_name: str) -> bool:
    endings = (f"/{repo_name.lower()}", f":{repo_name.lower()}")
    urls = (line.lower().rstrip("/").removesuffix(".git") for line in checkout.remotes)
    return any(url.endswith(endings) for url in urls)


def _git_lines(root: str, *args: str) -> list[str]:
    """The lines that git prints, or none if it fails."""
    output = git.run(root, *args, seconds=TIMEOUT) or b""
    return output.decode(errors="replace").splitlines()
