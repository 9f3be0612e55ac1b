"""Follows one checkout: its branch, its repository on GitHub and that repository's runs."""

import os
import time
from collections.abc import Sequence
from hashlib import sha256

from bellhop.base import ci_summary
from bellhop.ci import checkout
from bellhop.ci.board import Board
from bellhop.ci.github import outages
from bellhop.ci.github.gh import GitHub
from bellhop.ci.github.outages import GhError
from bellhop.ci.polling import schedule
from bellhop.ci.polling.cache import SharedSnapshot, file_version
from bellhop.ci.polling.poll import PollScope, poll
from bellhop.ci.records import Repo, Snapshot, Trigger
from bellhop.ci.settings import CiSettings

CHECKOUT_SECONDS = 300
LOOKUP_SECONDS = 3600


class CheckoutWatch:
    def __init__(self, root: str, github: GitHub, settings: CiSettings) -> None:
        self.github = github
        self.board = Board(checkout.Checkout(root), Snapshot(), (), settings)
        self.stores: dict[str, SharedSnapshot] = {}
        self.checkout_version: list[str] = []
        self.published: object = None

    def refresh(
        self, settings: CiSettings, triggers: Sequence[Trigger] = (), asked: float = 0
    ) -> None:
        """Polls if that is due, or if nobody has since `asked`."""
        self.board = self.board._replace(
            checkout=self._checkout(), triggers=triggers, settings=settings
        )
        asked = max(self.board.last_trigger().ended, asked)
        lookup = self._find_repo(asked)
        if lookup.repo.name:
            self.board = self.board._replace(snapshot=self._find_runs(lookup.repo, asked))
            self._publish()
        else:
            self.board = self.board._replace(snapshot=lookup)

    def _find_repo(self, asked: float) -> Snapshot:
        """A snapshot with the repository alone, or with the reason why it is not known."""
        here = self.board.checkout
        # Worktrees and clones with the same remotes share the lookup.
        store = self._store("ci-repo", " ".join(here.remotes) or here.root)
        if store.read().repo.name:
            asked = 0  # A push is no reason to look again for a repository that is known.
        store.renew(self._look_up, LOOKUP_SECONDS, asked)
        return store.snapshot

    def _find_runs(self, repo: Repo, asked: float) -> Snapshot:
        board, now = self.board, time.time()
        events = board.settings.events
        reruns: list[int] = []
        for trigger in board.triggers:
            if now - trigger.ended < schedule.AFTER_PUSH_SECONDS:
                reruns += trigger.reruns
        scope = PollScope(events, board.branch(), board.is_mine, reruns, board.last_trigger().ended)

        def fetch(old: Snapshot) -> Snapshot:
            return poll(self.github, old._replace(repo=repo), scope)

        # A snapshot holds only the wanted events, and its ETag would hide a change in them.
        store = self._store("ci-runs", " ".join([repo.url, *events]))
        store.renew(fetch, schedule.interval(board, now), asked)
        return store.snapshot._replace(repo=repo)

    def is_being_polled(self) -> bool:
        return any(store.is_being_renewed for store in self.stores.values())

    def _checkout(self) -> checkout.Checkout:
        """Reads the checkout, but runs git only when its files have changed."""
        here = self.board.checkout
        version = _version_of(here)
        if version == self.checkout_version:
            return here
        fresh = checkout.read(here.root)
        if fresh.watched_files != here.watched_files:
            version = _version_of(fresh)  # Or it would differ next time for that reason alone.
        self.checkout_version = version
        return fresh

    def _look_up(self, _: Snapshot) -> Snapshot:
        here = self.board.checkout
        if not here.remotes:
            raise GhError(outages.NO_REMOTE)
        try:
            return Snapshot(self.github.repo(here.root))
        except GhError as error:
            # gh checks its login before it looks at the remotes.
            lacks_login = error.cause in (outages.MISSING, outages.LOGGED_OUT)
            if lacks_login and not _looks_like_github(here):
                raise GhError(outages.NO_REMOTE) from None
            raise

    def _store(self, kind: str, key: str) -> SharedSnapshot:
        # A remote's URL can hold a token, which must not become a file's name.
        if key not in self.stores:
            digest = sha256(key.encode(errors="replace")).hexdigest()[:16]
            self.stores[key] = SharedSnapshot(f"{kind}-{digest}")
        return self.stores[key]

    def _publish(self) -> None:
        """Leaves the branch's pull request and result for the status line."""
        here, snapshot = self.board.checkout, self.board.snapshot
        if snapshot.checked and self.published != (here, snapshot.checked):
            self.published = (here, snapshot.checked)
            number, result = self.board.branch_pull(), self.board.branch_result()
            ci_summary.publish(here.root, here.branch, number, result, snapshot.checked)


def _version_of(here: checkout.Checkout) -> list[str]:
    """Changes when the checkout's files do, and every few minutes in case a change was missed."""
    return [str(time.time() // CHECKOUT_SECONDS), *map(file_version, here.watched_files)]


def _looks_like_github(here: checkout.Checkout) -> bool:
    hosts = ("github", ".ghe.com", os.environ.get("GH_HOST") or "github")
    return any(host in line.partition(" ")[2].lower() for line in here.remotes for host in hosts)
