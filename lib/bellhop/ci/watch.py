"""Follows one checkout: its branch, its repository on GitHub and that repository's runs."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any

from bellhop.ci import cache, checkout, outages
from bellhop.ci.board import AFTER_PUSH_SECONDS, Board
from bellhop.ci.github import GitHub
from bellhop.ci.outages import GhError
from bellhop.ci.poll import Interest, poll
from bellhop.ci.records import Snapshot, Wake
from bellhop.ci.shared import Shared, stamp

CHECKOUT_SECONDS = 300
LOOKUP_SECONDS = 3600


class Watch:
    def __init__(self, root: str, github: GitHub, settings: dict[str, Any]) -> None:
        self.github = github
        self.board = Board(checkout.Checkout(root), Snapshot(), (), settings)
        self.stores: dict[str, Shared] = {}
        self.checkout_seen: object = None
        self.published: object = None

    def refresh(self, settings: dict[str, Any], wakes: Sequence[Wake] = (), asked: float = 0) -> None:
        """Polls if that is due, or if nobody has since `asked`."""
        self.board = self.board._replace(checkout=self._checkout(), wakes=wakes, settings=settings)
        here, woken = self.board.checkout, max(self.board.woken(), asked)
        # Worktrees and clones with the same remotes share the lookup.
        lookup = self._store("ci-repo", " ".join(here.remotes) or here.root)
        lookup.renew(self._look_up, LOOKUP_SECONDS, 0 if lookup.read().repo.name else woken)
        repo = lookup.snapshot.repo
        if not repo.name:
            self.board = self.board._replace(snapshot=lookup.snapshot)
            return
        # A snapshot holds only the wanted events, and its ETag would hide a change in them.
        runs, now = self._store("ci-runs", " ".join([repo.url, *settings["events"]])), time.time()
        reruns = [number for wake in wakes if now - wake.ended < AFTER_PUSH_SECONDS for number in wake.reruns]
        interest = Interest(settings["events"], here.branch, self.board.is_mine, reruns, self.board.woken())
        runs.renew(lambda old: poll(self.github, old._replace(repo=repo), interest), self.board.interval(now), woken)
        self.board = self.board._replace(snapshot=runs.snapshot._replace(repo=repo))
        self._publish()

    def is_being_polled(self) -> bool:
        return any(store.in_other_hands for store in self.stores.values())

    def _checkout(self) -> checkout.Checkout:
        """git runs only when its files have changed."""
        here = self.board.checkout
        seen = [time.time() // CHECKOUT_SECONDS, *map(stamp, here.telltales)]
        if seen == self.checkout_seen:
            return here
        fresh = checkout.read(here.root)
        # With other telltales, `seen` would differ next time for that reason alone.
        self.checkout_seen = seen if fresh.telltales == here.telltales else [seen[0], *map(stamp, fresh.telltales)]
        return fresh

    def _look_up(self, _: Snapshot) -> Snapshot:
        here = self.board.checkout
        if not here.remotes:
            raise GhError(outages.NO_REMOTE)
        try:
            return Snapshot(self.github.repo(here.root))
        except GhError as error:
            # gh checks its login before it looks at the remotes.
            if error.cause in (outages.MISSING, outages.LOGGED_OUT) and not _looks_like_github(here):
                raise GhError(outages.NO_REMOTE) from None
            raise

    def _store(self, kind: str, key: str) -> Shared:
        # A remote's URL can hold a token, which must not become a file's name.
        if key not in self.stores:
            self.stores[key] = Shared(f"{kind}-{sha256(key.encode(errors='replace')).hexdigest()[:16]}")
        return self.stores[key]

    def _publish(self) -> None:
        here, snapshot = self.board.checkout, self.board.snapshot
        if snapshot.checked and self.published != (here, snapshot.checked):
            self.published = (here, snapshot.checked)
            number = self.board.branch_pull()
            with suppress(OSError):
                cache.publish(here.root, here.branch, number, self.board.branch_result(), snapshot.checked)


def _looks_like_github(here: checkout.Checkout) -> bool:
    hosts = ("github", ".ghe.com", os.environ.get("GH_HOST") or "github")
    return any(host in line.partition(" ")[2].lower() for line in here.remotes for host in hosts)
