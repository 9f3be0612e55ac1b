"""What the band last knew of a checkout's branch, for the status line. It reads state only, and imports little."""

import os
import time
from typing import NamedTuple

from bellhop.base import state

STALE_SECONDS = 180
FORGET_SECONDS = 3600


class Status(NamedTuple):
    pr: int | None
    ci: str  # "running", "passed" or "failed"; empty when the branch has no such run.
    stale: bool  # GitHub has not answered for a while.


def read(folder: str, branch: str) -> Status | None:
    """`folder` is anywhere in the checkout. None when the band knows nothing recent about `branch`."""
    match state.read(f"ci-branch-{checkout_root(folder)}"):
        case {
            "branch": str(known),
            "pr": int() | None as pr,
            "ci": "running" | "passed" | "failed" | "" as ci,
            "checked": int(checked) | float(checked),
        } if known == branch and checked > time.time() - FORGET_SECONDS:
            return Status(pr, ci, stale=checked < time.time() - STALE_SECONDS)
    return None


def publish(folder: str, branch: str, pr: int | None, ci: str, checked: float) -> None:
    known = {"branch": branch, "pr": pr, "ci": ci, "checked": checked}
    state.write(f"ci-branch-{checkout_root(folder)}", known)


def checkout_root(folder: str) -> str:
    """The nearest folder that has a `.git`, or `/`."""
    root = os.path.realpath(folder)
    while root != "/" and not os.path.exists(os.path.join(root, ".git")):
        root = os.path.dirname(root)
    return root
