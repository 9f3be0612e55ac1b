"""Which pull request a run belongs to. A branch's name alone proves nothing: names are reused, and forks share them."""

import re
from collections.abc import Iterable

from bellhop.ci.records import Pull, Run, Snapshot

NUMBERED_REF = re.compile(r"refs/pull/(\d{1,9})/|gh-readonly-queue/.+/pr-(\d{1,9})-")


def number_for(run: Run, snapshot: Snapshot) -> int | None:
    if named := NUMBERED_REF.match(run.branch):
        return int(named[1] or named[2])
    if _is_trunk_run(run, snapshot):
        return None
    # Without the name of the run's repository, only its commit can tie it to a fork.
    same_branch = (
        pull
        for pull in snapshot.pulls
        if pull.branch == run.branch
        and (pull.head_repo == (run.head_repo or snapshot.repo.name) or (not run.head_repo and pull.sha == run.sha))
    )
    return best(same_branch, run.sha)


def best(pulls: Iterable[Pull], sha: str) -> int | None:
    """A closed pull request counts only for the very commit that it ended on."""
    ranked = [(pull.sha == sha, pull.is_open, pull.number) for pull in pulls if pull.is_open or pull.sha == sha]
    return max(ranked)[-1] if ranked else None


def may_be_missing(run: Run, snapshot: Snapshot) -> bool:
    return number_for(run, snapshot) is None and not _is_trunk_run(run, snapshot)


def _is_trunk_run(run: Run, snapshot: Snapshot) -> bool:
    """A pull request from the default branch to a release branch does not own each push to the former."""
    return run.branch == snapshot.repo.default_branch and not run.event.startswith("pull_request")
