"""Reads the state of a checkout, without git's index lock and without waiting long for git.

Where `git status` is slow, the line draws the last counts, and `recount` takes new ones.
"""

import os
import sys

from bellhop.base import git, repository, state
from bellhop.base.errors import suppress
from bellhop.base.hints import Any

WAIT_SECONDS = 0.07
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
UNKNOWN_HEAD = "HEAD"


class GitState:
    def __init__(self, root: str, head: str) -> None:
        self.root = root
        self.head = head  # The branch, or a short commit id when detached.
        self.detached = False
        self.operation = ""
        self.worktree = False
        self.changed = 0
        self.ahead = 0
        self.behind = 0
        self.stale = False  # The counts are from an earlier run of git, or are missing.

    def take_status(self, output: bytes) -> None:
        """Takes the counts from what `start_status` printed."""
        headers = {}
        for row in output.decode(errors="replace").split("\n"):
            if row.startswith("# "):
                name, _, value = row[2:].partition(" ")
                headers[name] = value
            elif row:
                self.changed += 1
        ahead, behind = headers.get("branch.ab", "+0 -0").split()
        self.ahead, self.behind = int(ahead), -int(behind)
        if self.head == UNKNOWN_HEAD and "branch.head" in headers:
            self.detached = headers["branch.head"] == "(detached)"
            self.head = headers["branch.oid"][:7] if self.detached else headers["branch.head"]

    def take_stored(self, stored: dict[str, Any]) -> None:
        """Takes the counts that `recount` stored, unless they are another branch's."""
        self.stale = True
        match stored:
            case {"head": str(head), "counts": [int(changed), int(ahead), int(behind)]}:
                if stored.get("for") == self.head:
                    self.head = head
                    self.changed, self.ahead, self.behind = changed, ahead, behind


class GitReading:
    """The state of the checkout that `folder` is in. git starts at once, and is awaited later."""

    def __init__(self, folder: str) -> None:
        self._checkout: GitState | None = None
        self._stored: dict[str, Any] = {}  # Only a slow repository has any.
        self._status: git.GitProcess | None = None
        self._is_counted = False
        if folder and (root := repository.root(folder)):
            self._checkout = read_head(root)
            self._stored = state.read(state_name(root))
            if self._checkout and not self._stored:
                self._status = start_status(root)

    def result(self) -> GitState | None:
        if self._checkout and not self._is_counted:
            self._is_counted = True
            self._count(self._checkout)
        return self._checkout

    def stop(self) -> None:
        """Ends git, if no segment has asked for its result."""
        if self._status:
            self._status.stop()

    def _count(self, checkout: GitState) -> None:
        if self._status:
            output = self._status.finish(WAIT_SECONDS)
            if not self._status.timed_out:
                checkout.take_status(output or b"")
                return
        checkout.take_stored(self._stored)
        _ask_for_recount(checkout.root)


def read_head(root: str) -> GitState | None:
    """What the files in `.git` tell, which takes no time however large the repository is."""
    git_dir = repository.git_dir(root)
    ref = repository.first_line(f"{git_dir}/HEAD").removeprefix("ref: ")
    if not ref:
        return None
    ref = _rebased_branch(git_dir) or ref
    if ref == f"{BRANCH}.invalid":  # With reftables, only git knows the branch.
        checkout = GitState(root, UNKNOWN_HEAD)
    elif ref.startswith(BRANCH):
        checkout = GitState(root, ref.removeprefix(BRANCH))
    else:
        checkout = GitState(root, ref[:7])
        checkout.detached = True
    checkout.operation = _operation(git_dir)
    checkout.worktree = os.path.exists(f"{git_dir}/commondir")
    return checkout


def start_status(root: str) -> git.GitProcess:
    # In 130,000 files, git's threads double the processor time that it takes.
    return git.start(root, "-c", "core.preloadIndex=false", "status", "--porcelain=v2", "--branch")


def state_name(root: str) -> str:
    return f"git-{root}"


def _rebased_branch(git_dir: str) -> str:
    for folder in ("rebase-merge", "rebase-apply"):
        ref = repository.first_line(f"{git_dir}/{folder}/head-name")
        if ref.startswith(BRANCH):
            return ref
    return ""


def _operation(git_dir: str) -> str:
    for name, word in OPERATIONS.items():
        if os.path.exists(f"{git_dir}/{name}"):
            return word
    return ""


def _ask_for_recount(root: str) -> None:
    """Starts the process that counts. If it is running, a touch of its lock asks for one more."""
    lock = state.lock(state_name(root), wait=False)
    with suppress(OSError):
        with lock as is_free:
            if not is_free:
                os.utime(lock.path)
                return
        import subprocess  # This would add half to the time of every other draw.

        argv = [sys.executable, "-I", "-m", "bellhop.statusline.recount", root]
        null = subprocess.DEVNULL
        subprocess.Popen(
            argv, cwd="/", stdin=null, stdout=null, stderr=null, start_new_session=True
        )
