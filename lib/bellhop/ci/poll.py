"""One poll: a conditional request, and whatever its answer makes necessary."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bellhop.base import log
from bellhop.ci import outages, pulls
from bellhop.ci.github import PULL_LIMIT, GitHub
from bellhop.ci.outages import GhError
from bellhop.ci.records import ETag, Pull, Run, Snapshot

PAGE_SIZE = 50
PAGE = f"runs?per_page={PAGE_SIZE}&exclude_pull_requests=true"
DEEP_LIMIT = 500
LOOKBACK_SECONDS = 2 * 3600
CLOCK_SLACK = 60
MOST_FOLLOWED, MOST_OF_MINE_FOLLOWED = 5, 20  # Each costs a call in every poll.
KEPT_RUNS = 100
PULLS_SECONDS = 600


class Interest(NamedTuple):
    """What the session that polls cares about."""

    events: Sequence[str]
    branch: str
    is_mine: Callable[[Run], bool]
    run_ids: Sequence[int]  # Runs to follow although they may be far down the list.
    woken: float


def poll(github: GitHub, old: Snapshot, interest: Interest) -> Snapshot:
    etags = dict(old.etags)
    known = {run.id: run for run in old.runs}
    etag, page = _read_page(github, old, etags.get(PAGE, ""))
    if page is None:
        followed = [path for path in etags if path != PAGE]
    else:
        known = merge(known, page, _list_news(github, old, page, interest), interest.events)
        on_page = {run.id for run in page}
        pushed_off = [run for run in known.values() if not run.finished and run.id not in on_page]
        pushed_off.sort(key=interest.is_mine, reverse=True)
        count = max(MOST_FOLLOWED, sum(map(interest.is_mine, pushed_off[:MOST_OF_MINE_FOLLOWED])))
        followed = [f"runs/{run.id}" for run in pushed_off[:count]]
        for run in pushed_off[count:]:
            del known[run.id]  # Better absent than shown as running for ever.
    kept_etags = {PAGE: etag}
    for path in dict.fromkeys([*followed, *(f"runs/{number}" for number in interest.run_ids)]):
        try:
            kept_etags[path], changed = github.changed_runs(old.repo, path, etags.get(path, ""))
        except GhError as error:
            if error.cause != outages.NOT_FOUND:
                raise
            known = {number: run for number, run in known.items() if f"runs/{number}" != path}
        else:
            known = merge(known, changed or [], [], interest.events)
    runs = sorted(known.values(), key=lambda run: (not run.finished, run.updated), reverse=True)[:KEPT_RUNS]
    new = old._replace(runs=tuple(runs), etags=tuple(map(ETag._make, kept_etags.items())))
    return _with_pulls(github, old, new, interest)


def merge(known: dict[int, Run], seen: Iterable[Run], listed: Sequence[Run], events: Sequence[str]) -> dict[int, Run]:
    """Replies can lag behind each other, so the most advanced account of each run wins."""
    merged = dict(known)
    for run in (*listed, *seen):
        old = merged.get(run.id, run)
        # GitHub touches a run again after it ends, which must not lengthen it.
        settled = old.finished and (old.attempt, old.conclusion) == (run.attempt, run.conclusion)
        newest = old if settled else max(run, old, key=lambda run: (run.attempt, run.updated, run.finished))
        merged[run.id] = newest._replace(
            workflow=old.workflow or run.workflow,
            actor=run.actor or old.actor,
            head_repo=run.head_repo or old.head_repo,
        )
    return {number: run for number, run in merged.items() if run.event in events}


def _read_page(github: GitHub, old: Snapshot, etag: str) -> tuple[str, list[Run] | None]:
    try:
        return github.changed_runs(old.repo, PAGE, etag)
    except GhError as error:
        if error.cause != outages.OTHER:
            raise
        # The conditional request only saves time and quota, so the band outlives it.
        return "", github.runs(old.repo, PAGE_SIZE)


def _list_news(github: GitHub, old: Snapshot, page: list[Run], interest: Interest) -> list[Run]:
    """Lists runs if the page has new ones, for their workflows' names, or if bots may have pushed some off it."""
    since = max(old.checked - CLOCK_SLACK, time.time() - LOOKBACK_SECONDS)
    known = {run.id for run in old.runs}
    if len(page) >= PAGE_SIZE and page[-1].created > since and page[-1].id not in known:
        recent = time.strftime("--created=>=%Y-%m-%dT%H:%M:%SZ", time.gmtime(since))
        with suppress(GhError):  # A list that is too slow to fetch must not cost the runs that are on the page.
            return github.runs(old.repo, DEEP_LIMIT, recent)
    # A run with no actor has come from the list already.
    if any(run.id not in known and run.event in interest.events and run.actor for run in page):
        return github.runs(old.repo, PAGE_SIZE)
    return []


def _with_pulls(github: GitHub, old: Snapshot, new: Snapshot, interest: Interest) -> Snapshot:
    now, known = time.time(), {run.id for run in old.runs}
    unmatched = any(run.id not in known and pulls.may_be_missing(run, new) for run in new.runs)
    if not unmatched and max(interest.woken, now - PULLS_SECONDS) <= old.pulls_checked <= now:
        return new
    try:
        found: Sequence[Pull] = github.pulls(new.repo)
        if len(found) >= PULL_LIMIT and interest.branch:  # Yours may be older than these.
            found = [*found, *github.pulls(new.repo, f"--head={interest.branch}")]
    except GhError as error:
        log.debug("ci-status", f"pull requests could not be listed: {error}")
        found = old.pulls
    return new._replace(pulls=tuple(dict.fromkeys(found)), pulls_checked=now)
