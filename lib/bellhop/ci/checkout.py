"""What git knows of a working tree."""

import os
import re
from typing import NamedTuple

from bellhop.base import programs

TIMEOUT = 5


class Checkout(NamedTuple):
    root: str
    branch: str = ""
    head: str = ""
    remotes: tuple[str, ...] = ()  # Lines of git's config: each remote's URL, and gh's choice among them.
    pushed: float = 0  # When the branch was last pushed, from any terminal.
    telltales: tuple[str, ...] = ()  # Files that change when any of the above does.


def read(root: str) -> Checkout:
    folders = git(root, "rev-parse", "--git-dir", "--git-common-dir")
    if len(folders) != 2:
        return Checkout(root, telltales=(os.path.join(root, ".git"),))
    own, common = (os.path.join(root, folder) for folder in folders)
    branch = "".join(git(root, "branch", "--show-current"))
    remotes = git(root, "config", "--get-regexp", r"^remote\..*\.(url|gh-resolved)$")
    names = [line.partition(" ")[0].removeprefix("remote.").rpartition(".")[0] for line in remotes]
    push_logs = [f"{common}/logs/refs/remotes/{name}/{branch}" for name in names]
    return Checkout(
        root,
        branch,
        commit(root, "HEAD"),
        tuple(remotes),
        max(pushes(root, f"--remotes=*/{branch}").values(), default=0),
        (f"{own}/HEAD", f"{own}/logs/HEAD", f"{common}/config", f"{common}/reftable", *push_logs),
    )


def commit(root: str, ref: str) -> str:
    return "".join(git(root, "rev-parse", "--verify", "--quiet", ref))


def pushes(root: str, refs: str = "--remotes") -> dict[str, float]:
    """The commits that were pushed last, and when, from the reflog."""
    flags = ["--no-show-signature", "--grep-reflog=update by push", "--max-count=20", "--date=unix", "--format=%H %gd"]
    entries = (re.fullmatch(r"(\w+) .*@\{(\d+)\}", line) for line in git(root, "log", "-g", *flags, refs)[::-1])
    return {entry[1]: int(entry[2]) for entry in entries if entry}


def has_remote(checkout: Checkout, repo_name: str) -> bool:
    endings = (f"/{repo_name.lower()}", f":{repo_name.lower()}")
    return any(line.lower().rstrip("/").removesuffix(".git").endswith(endings) for line in checkout.remotes)


def git(root: str, *args: str) -> list[str]:
    result = programs.run(["git", "-C", root, *args], TIMEOUT, cwd="/")
    return [] if result.code else result.out.splitlines()
