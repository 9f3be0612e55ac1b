"""One checkout's view of a snapshot: which runs are yours, which are shown, and how soon to look again."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from bellhop.ci import pulls
from bellhop.ci.checkout import Checkout, has_remote
from bellhop.ci.records import Pull, Run, Snapshot, Wake

IDLE_SECONDS, BUSY_SECONDS, EAGER_SECONDS = 60, 15, 5
AFTER_PUSH_SECONDS = 360
AWAIT_SECONDS = 60  # Many pushes start no run, so the band soon stops saying that it expects one.
STUCK_SECONDS = 6 * 3600  # The longest that GitHub lets a job run.
EARLY_SECONDS = 10  # GitHub's clock is not ours.


class Board(NamedTuple):
    checkout: Checkout
    snapshot: Snapshot
    wakes: Sequence[Wake]
    settings: dict[str, Any]

    def is_my_repo(self, name: str) -> bool:
        repo = self.snapshot.repo
        return name == repo.name or name.startswith(f"{repo.login}/") or has_remote(self.checkout, name)

    def on_my_branch(self, item: Run | Pull) -> bool:
        """A stranger's fork may have a branch of the same name, above all the default one."""
        here = self.checkout
        if not item.branch == here.branch != "":
            return False
        if item.sha == here.head:
            return True
        return self.is_my_repo(item.head_repo) if item.head_repo else item.branch != self.snapshot.repo.default_branch

    def pushed_here(self, run: Run) -> bool:
        """Other people's actions, such as a pull request that starts `workflow_run`, can run on your commit too."""
        is_caused = run.event in ("push", "pull_request") or run.actor == self.snapshot.repo.login
        return is_caused and any(run.sha in wake.pushed for wake in self.wakes)

    def is_mine(self, run: Run) -> bool:
        return run.actor == self.snapshot.repo.login != "" or self.on_my_branch(run) or self.pushed_here(run)

    def ordered(self, runs: Iterable[Run]) -> list[Run]:
        def rank(run: Run) -> tuple[bool, bool, bool, float, int]:
            return not self.on_my_branch(run), run.finished, not run.needs_attention, -run.created, -run.id

        return sorted(runs, key=rank)

    def shown(self, now: float) -> list[Run]:
        def stays(run: Run) -> bool:
            minutes = (now - run.updated) / 60
            if run.needs_attention:
                return minutes < self.settings["keep_failed_minutes"] and run in latest(self.snapshot.runs)
            return not run.finished or minutes < self.settings["keep_minutes"]

        return self.ordered(filter(stays, self.snapshot.runs))

    def woken(self) -> float:
        return max([self.checkout.pushed, *(wake.ended for wake in self.wakes)])

    def awaited(self, now: float) -> float | None:
        """For how long a run has been expected, if one is."""
        if not 0 <= now - self.woken() < AWAIT_SECONDS:
            return None
        began = next((wake.began for wake in self.wakes if wake.ended == self.woken()), self.checkout.pushed)
        if any(run.started >= began - EARLY_SECONDS and self.is_mine(run) for run in self.snapshot.runs):
            return None
        return now - self.woken()

    def interval(self, now: float) -> int:
        in_flight = [run for run in self.snapshot.runs if not run.finished]
        is_free = any(tag.value for tag in self.snapshot.etags)
        moving = [run for run in in_flight if run.status != "waiting" and now - run.updated < STUCK_SECONDS]
        if is_free and (any(map(self.is_mine, moving)) or self.awaited(now) is not None):
            return EAGER_SECONDS
        return BUSY_SECONDS if in_flight or now - self.woken() < AFTER_PUSH_SECONDS else IDLE_SECONDS

    def branch_pull(self) -> int | None:
        repo = self.snapshot.repo
        mine = (pull for pull in self.snapshot.pulls if self.on_my_branch(pull))
        if self.checkout.branch == repo.default_branch:  # Only a fork's default branch is a piece of work.
            mine = (pull for pull in mine if pull.head_repo != repo.name and self.is_my_repo(pull.head_repo))
        return pulls.best(mine, self.checkout.head)

    def branch_result(self) -> str:
        """Of the branch's newest commit that has runs."""
        mine = sorted(filter(self.on_my_branch, self.snapshot.runs), key=lambda run: (run.created, run.id))
        runs = latest(run for run in mine if run.sha == mine[-1].sha)
        if any(run.needs_attention for run in runs):
            return "failed"
        if not all(run.finished for run in runs):
            return "running"
        return "passed" if any(run.passed for run in runs) else ""


def latest(runs: Iterable[Run]) -> list[Run]:
    """Without the runs that a newer one of the same workflow, branch and event has replaced."""
    kept: dict[tuple[int, str, str], list[Run]] = {}
    for run in sorted(runs, key=lambda run: (run.created, run.id), reverse=True):
        newer = kept.setdefault((run.workflow_id, run.branch, run.event), [])
        if not any(run.head_repo in ("", other.head_repo) for other in newer):  # Each fork has its own branches.
            newer.append(run)
    return [run for group in kept.values() for run in group]
