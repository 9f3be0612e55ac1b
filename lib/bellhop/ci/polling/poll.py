"""Makes one poll: a conditional request for the newest runs, and what its answer makes necessary.

`gh run list` runs only when a new run appears that the band would show. `gh pr list` runs after a
push, for a new run with no known pull request, and every ten minutes.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bellhop.base import log
from bellhop.ci import pulls
from bellhop.ci.board import latest
from bellhop.ci.github import outages
from bellhop.ci.github.gh import PULL_LIMIT, GitHub
from bellhop.ci.github.outages import GhError
from bellhop.ci.records import ETag, Pull, Run, Snapshot

PAGE_SIZE = 50
PAGE = f"runs?per_page={PAGE_SIZE}&exclude_pull_requests=true"
DEEP_LIMIT = 500  # How far to look behind a page that bots have filled.
LOOKBACK_SECONDS = 2 * 3600
CLOCK_SLACK = 60
# A run that has left the first page costs a call of its own in every poll.
MOST_FOLLOWED = 5
MOST_OF_MINE_FOLLOWED = 20
KEPT_RUNS = 100
PULLS_SECONDS = 600

RunsById = dict[int, Run]


class PollScope(NamedTuple):
    """What the session that polls cares about."""

    events: Sequence[str]
    branch: str
    is_mine: Callable[[Run], bool]
    run_ids: Sequence[int]  # Runs to follow although they may be far down the list.
    triggered_at: float


def poll(github: GitHub, old: Snapshot, scope: PollScope) -> Snapshot:
    old_etags = dict(old.etags)
    known = {run.id: run for run in old.runs}
    page_etag, page = _read_page(github, old, old_etags.get(PAGE, ""))
    if page is None:
        followed = [path for path in old_etags if path != PAGE]
    else:
        known = merge(known, page, _list_news(github, old, page, scope), scope.events)
        followed = _choose_runs_to_follow(known, page, scope)

    etags = [ETag(PAGE, page_etag)]
    for path in dict.fromkeys([*followed, *map(_path, scope.run_ids)]):
        try:
            etag, changed = github.changed_runs(old.repo, path, old_etags.get(path, ""))
        except GhError as error:
            if error.cause != outages.NOT_FOUND:
                raise
            known = _without_deleted(known, path)
        else:
            etags.append(ETag(path, etag))
            known = merge(known, changed or [], [], scope.events)

    new = old._replace(runs=_worth_keeping(known), etags=tuple(etags))
    return _with_pulls(github, old, new, scope)


def merge(
    known: RunsById, seen: Iterable[Run], listed: Sequence[Run], events: Sequence[str]
) -> RunsById:
    """Adds the runs `seen` through the API and `listed` by gh, and keeps those of `events`."""
    merged = dict(known)
    for run in (*listed, *seen):
        old = merged.get(run.id, run)
        merged[run.id] = _more_advanced(old, run)._replace(
            workflow=old.workflow or run.workflow,
            actor=run.actor or old.actor,
            head_repo=run.head_repo or old.head_repo,
        )
    return {number: run for number, run in merged.items() if run.event in events}


def _more_advanced(old: Run, new: Run) -> Run:
    """Picks one of two accounts of a run, since replies can lag behind each other."""
    # GitHub touches a run again after it ends, which must not lengthen it.
    if old.finished and old.attempt == new.attempt and old.conclusion == new.conclusion:
        return old
    return max(new, old, key=lambda run: (run.attempt, run.updated, run.finished))


def _choose_runs_to_follow(known: RunsById, page: list[Run], scope: PollScope) -> list[str]:
    """The paths of runs to follow off the page. Others in flight there are deleted from `known`."""
    on_page = {run.id for run in page}
    in_flight = [run for run in known.values() if not run.finished and run.id not in on_page]
    in_flight.sort(key=scope.is_mine, reverse=True)
    count = max(MOST_FOLLOWED, sum(map(scope.is_mine, in_flight[:MOST_OF_MINE_FOLLOWED])))
    for run in in_flight[count:]:
        del known[run.id]  # Better absent than shown as running for ever.
    followed = in_flight[:count] + _may_be_rerun(known, on_page, scope)
    return [_path(run.id) for run in followed]


def _may_be_rerun(known: RunsById, on_page: set[int], scope: PollScope) -> list[Run]:
    """Your recent failures that have left the page. A rerun would not bring them back to it."""
    since = time.time() - LOOKBACK_SECONDS
    recent = [run for run in latest(known.values()) if run.updated > since and scope.is_mine(run)]
    unwell = [run for run in recent if run.finished and not run.ended_well]
    return [run for run in unwell if run.id not in on_page][:MOST_FOLLOWED]


def _without_deleted(known: RunsById, path: str) -> RunsById:
    return {number: run for number, run in known.items() if _path(number) != path}


def _worth_keeping(known: RunsById) -> tuple[Run, ...]:
    """The runs in flight, then those of the commits with the latest news."""
    by_age = sorted(known.values(), key=lambda run: run.updated)
    last_news = {run.sha: run.updated for run in by_age}

    # A commit must not lose its failure before its passes, or it would seem to have passed.
    def worth(run: Run) -> tuple[float, ...]:
        return (not run.finished, last_news[run.sha], not run.ended_well, run.updated)

    kept = sorted(by_age, key=worth, reverse=True)[:KEPT_RUNS]
    return tuple(sorted(kept, key=lambda run: (not run.finished, run.updated), reverse=True))


def _path(run_id: int) -> str:
    return f"runs/{run_id}"


def _read_page(github: GitHub, old: Snapshot, etag: str) -> tuple[str, list[Run] | None]:
    try:
        return github.changed_runs(old.repo, PAGE, etag)
    except GhError as error:
        if error.cause != outages.OTHER:
            raise
        # The conditional request only saves time and quota, so the band outlives it.
        return "", github.runs(old.repo, PAGE_SIZE)


def _list_news(github: GitHub, old: Snapshot, page: list[Run], scope: PollScope) -> list[Run]:
    """Lists runs to learn new ones' workflow names, or to find those that bots have hidden."""
    since = max(old.checked - CLOCK_SLACK, time.time() - LOOKBACK_SECONDS)
    known = {run.id for run in old.runs}
    if len(page) >= PAGE_SIZE and page[-1].created > since and page[-1].id not in known:
        recent = time.strftime("--created=>=%Y-%m-%dT%H:%M:%SZ", time.gmtime(since))
        # A list that is too slow to fetch must not cost the runs that are on the page.
        with suppress(GhError):
            return github.runs(old.repo, DEEP_LIMIT, recent)
    # A run with no actor has come from the list already.
    if any(run.id not in known and run.event in scope.events and run.actor for run in page):
        return github.runs(old.repo, PAGE_SIZE)
    return []


def _with_pulls(github: GitHub, old: Snapshot, new: Snapshot, scope: PollScope) -> Snapshot:
    now, known = time.time(), {run.id for run in old.runs}
    unmatched = any(run.id not in known and pulls.may_be_missing(run, new) for run in new.runs)
    is_fresh = max(scope.triggered_at, now - PULLS_SECONDS) <= old.pulls_checked <= now
    if is_fresh and not unmatched:
        return new
    try:
        found: Sequence[Pull] = github.pulls(new.repo)
        if len(found) >= PULL_LIMIT and scope.branch:  # Yours may be older than these.
            found = [*found, *github.pulls(new.repo, f"--head={scope.branch}")]
    except GhError as error:
        log.debug("ci-status", f"pull requests could not be listed: {error}")
        found = old.pulls
    return new._replace(pulls=tuple(dict.fromkeys(found)), pulls_checked=now)
