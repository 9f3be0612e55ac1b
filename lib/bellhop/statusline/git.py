"""The state of a checkout, without git's index lock and without waiting long for git.

Where `git status` is slow, the line draws the last counts while one process in the background takes new ones.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

from bellhop.base import state
from bellhop.base.ci_summary import checkout_root

WAIT_SECONDS = 0.07
BACKGROUND_SECONDS = 30
# A file monitor is a program that the repository's config names, or a daemon. Drawing a line should start neither.
STATUS = [
    "git",
    "--no-optional-locks",
    "-c",
    "core.fsmonitor=",
    "status",
    "--porcelain=v2",
    "--branch",
]
REDIRECTS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
OPERATIONS = {
    "rebase-merge": "rebasing",
    "rebase-apply/applying": "applying",
    "rebase-apply": "rebasing",
    "MERGE_HEAD": "merging",
    "CHERRY_PICK_HEAD": "cherry-picking",
    "REVERT_HEAD": "reverting",
    "BISECT_LOG": "bisecting",
}
BRANCH = "refs/heads/"


class Checkout(NamedTuple):
    head: str  # The branch, or a short commit id when detached.
    detached: bool = False
    operation: str = ""
    worktree: bool = False
    counts: tuple[int, int, int] = (0, 0, 0)  # Changed files, commits ahead, commits behind.
    stale: bool = False  # The counts are from an earlier run of git, or are missing.


def inspect(folder: str) -> Checkout | None:
    root = checkout_root(folder)
    if (checkout := read_head(root)) is None:
        return None
    slow = state.read(f"git-{root}")
    if not slow and (output := run_status(root, WAIT_SECONDS)) is not None:
        return with_status(checkout, output)
    _start_refresh(root)
    match slow:
        case {
            "for": checkout.head,
            "head": str(head),
            "counts": [int(changed), int(ahead), int(behind)],
        }:
            checkout = checkout._replace(head=head, counts=(changed, ahead, behind))
    return checkout._replace(stale=True)


def read_head(root: str) -> Checkout | None:
    """What the files in `.git` tell, which takes no time however large the repository is."""
    git_dir = os.path.join(root, ".git")
    if link := _first_line(git_dir):  # In a worktree or a submodule it is a file.
        git_dir = os.path.join(root, link.removeprefix("gitdir: "))
    if not (head := _first_line(f"{git_dir}/HEAD")):
        return None
    operation = next(
        (word for name, word in OPERATIONS.items() if os.path.exists(f"{git_dir}/{name}")), ""
    )
    rebased = _first_line(f"{git_dir}/rebase-merge/head-name") or _first_line(
        f"{git_dir}/rebase-apply/head-name"
    )
    ref = rebased if rebased.startswith(BRANCH) else head.removeprefix("ref: ")
    detached = not ref.startswith(BRANCH)
    name = ref[:7] if detached else ref.removeprefix(BRANCH)
    # With reftables, HEAD holds this placeholder and only git knows the branch.
    name = "HEAD" if name == ".invalid" else name
    return Checkout(name, detached, operation, worktree=os.path.exists(f"{git_dir}/commondir"))


def with_status(checkout: Checkout, output: str) -> Checkout:
    rows = output.split("\n")[:-1]
    headers = {
        name: value
        for row in rows
        if row.startswith("# ")
        for name, _, value in [row[2:].partition(" ")]
    }
    ahead, behind = headers.get("branch.ab", "+0 -0").split()
    if checkout.head == "HEAD" and (branch := headers.get("branch.head")):
        detached = branch == "(detached)"
        checkout = checkout._replace(
            head=headers["branch.oid"][:7] if detached else branch, detached=detached
        )
    return checkout._replace(counts=(len(rows) - len(headers), int(ahead), -int(behind)))


def run_status(root: str, seconds: float) -> str | None:
    """None when git takes longer, and empty when it fails. It avoids `programs.run`, which is slow to import."""
    env = {name: value for name, value in os.environ.items() if name not in REDIRECTS}
    pipe, null = subprocess.PIPE, subprocess.DEVNULL
    try:
        git = subprocess.Popen(
            STATUS, cwd=root, env=env, stdin=null, stdout=pipe, stderr=null, start_new_session=True
        )
        return git.communicate(timeout=seconds)[0].decode(errors="replace")
    except subprocess.TimeoutExpired:
        with suppress(OSError):
            os.killpg(git.pid, signal.SIGKILL)
        return None
    except OSError:
        return ""


def refresh(root: str) -> None:
    """Stores the counts of a slow repository, and forgets a repository that has turned out to be quick."""
    name = f"git-{root}"
    with state.lock(name, wait=False) as held:
        if not held or (before := read_head(root)) is None:
            return
        state.write(name, state.read(name) | {"slow": True})
        started = time.monotonic()
        output = run_status(root, BACKGROUND_SECONDS)
        if time.monotonic() - started < WAIT_SECONDS * 0.75:
            state.remove(name)
        elif output:
            after = with_status(before, output)
            state.write(name, {"for": before.head, "head": after.head, "counts": after.counts})


def _start_refresh(root: str) -> None:
    with suppress(OSError):
        with state.lock(f"git-{root}", wait=False) as free:
            if not free:
                return
        argv, null = [sys.executable, "-I", "-m", __name__, root], subprocess.DEVNULL
        subprocess.Popen(
            argv, cwd="/", stdin=null, stdout=null, stderr=null, start_new_session=True
        )


def _first_line(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return file.readline(4096).decode(errors="replace").strip()
    except (OSError, ValueError):
        return ""


if __name__ == "__main__":
    refresh(sys.argv[1])
