"""A branch's pull request and CI result, which the CI band writes and the status line reads."""

import time

from bellhop.base import state

RESULTS = ("running", "passed", "failed", "cancelled", "")
STALE_SECONDS = 180
FORGET_SECONDS = 3600


class CiSummary:
    def __init__(self, pr: int | None, result: str, stale: bool = False) -> None:
        self.pr = pr
        self.result = result  # One of RESULTS. It is empty when the branch has no run to speak of.
        self.stale = stale  # GitHub has not answered for a while.


def read(root: str, branch: str) -> CiSummary | None:
    """What the band last knew of `branch` in the checkout at `root`, if that is recent."""
    match state.read(_name(root)):
        case {
            "branch": str(known),
            "pr": int() | None as pr,
            "ci": str(result),
            "checked": int(checked) | float(checked),
        } if known == branch and result in RESULTS and checked > time.time() - FORGET_SECONDS:
            return CiSummary(pr, result, stale=checked < time.time() - STALE_SECONDS)
    return None


def publish(root: str, branch: str, pr: int | None, result: str, checked: float) -> None:
    """`checked` is when GitHub last answered."""
    state.try_write(_name(root), {"branch": branch, "pr": pr, "ci": result, "checked": checked})


def _name(root: str) -> str:
    return f"ci-branch-{root}"
