"""Finds the pull request that a run belongs to.

A branch's name alone proves nothing: names are reused, and forks share them.
"""

import re
from collections.abc import Iterable

from bellhop.ci.records import Pull, Run, Snapshot

NUMBERED_REF = re.compile(r"refs/pull/(\d{1,9})/|gh-readonly-queue/.+/pr-(\d{1,9})-")


def number_for(run: Run, snapshot: Snapshot) -> int | None:
    if number := number_in_ref(run.branch):
        return number
    if _is_trunk_run(run, snapshot):
        return None
    return best((pull for pull in snapshot.pulls if _share_a_branch(pull, run, snapshot)), run.sha)


def number_in_ref(ref: str) -> int | None:
    """The number in a name such as `refs/pull/12/head`, or in a merge queue's branch."""
    if named := NUMBERED_REF.match(ref):
        return int(named[1] or named[2])
    return None


def best(pulls: Iterable[Pull], sha: str) -> int | None:
    """Picks one of a branch's pull requests. A closed one counts only for its last commit."""
    candidates = [pull for pull in pulls if pull.is_open or pull.sha == sha]
    if not candidates:
        return None
    return max(candidates, key=lambda pull: (pull.sha == sha, pull.is_open, pull.number)).number


def may_be_missing(run: Run, snapshot: Snapshot) -> bool:
    """Whether the run might have a pull request that the snapshot does not hold yet."""
    return number_for(run, snapshot) is None and not _is_trunk_run(run, snapshot)


def _share_a_branch(pull: Pull, run: Run, snapshot: Snapshot) -> bool:
    if pull.branch != run.branch:
        return False
    if run.head_repo:
        return pull.head_repo == run.head_repo
    # Without the name of the run's repository, only its commit can tie it to a fork.
    return pull.head_repo == snapshot.repo.name or pull.sha == run.sha


def _is_trunk_run(run: Run, snapshot: Snapshot) -> bool:
    """Whether it is the default branch's own run, which a release's pull request does not own."""
    return run.branch == snapshot.repo.default_branch and not run.event.startswith("pull_request")
