"""The runs as one checkout sees them: which are yours, and which are shown."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bellhop.ci import pulls
from bellhop.ci.checkout import Checkout, has_remote
from bellhop.ci.records import Pull, Run, Snapshot, Trigger
from bellhop.ci.settings import CiSettings

AWAIT_SECONDS = 60  # Many pushes start no run, so the band soon stops saying that it expects one.
EARLY_SECONDS = 10  # GitHub's clock is not ours.


class Board(NamedTuple):
    checkout: Checkout
    snapshot: Snapshot
    triggers: Sequence[Trigger]
    settings: CiSettings

    def is_my_repo(self, name: str) -> bool:
        repo = self.snapshot.repo
        is_my_fork = name.startswith(f"{repo.login}/")
        return name == repo.name or is_my_fork or has_remote(self.checkout, name)

    def branch(self) -> str:
        """The name that your branch has on GitHub, which may not be its local one."""
        upstream = self.checkout.upstream
        if number := pulls.number_in_ref(upstream):
            tracked = (pull.branch for pull in self.snapshot.pulls if pull.number == number)
            return next(tracked, self.checkout.branch)
        if upstream and upstream != self.snapshot.repo.default_branch:
            return upstream
        return self.checkout.branch

    def on_my_branch(self, item: Run | Pull) -> bool:
        """Whether a run or a pull request belongs to the branch that is checked out."""
        if not item.branch or item.branch != self.branch():
            return False
        if item.sha == self.checkout.head:
            return True
        # A stranger's fork may have a branch of the same name, above all the default one.
        if item.head_repo:
            return self.is_my_repo(item.head_repo)
        return item.branch != self.snapshot.repo.default_branch

    def pushed_here(self, run: Run) -> bool:
        """Whether a push of this session's started the run."""
        # Others can start runs on your commit too, as a pull request does through `workflow_run`.
        if run.event not in ("push", "pull_request") and run.actor != self.snapshot.repo.login:
            return False
        return any(run.sha in trigger.pushed for trigger in self.triggers)

    def is_mine(self, run: Run) -> bool:
        started_by_me = bool(run.actor) and run.actor == self.snapshot.repo.login
        return started_by_me or self.on_my_branch(run) or self.pushed_here(run)

    def ordered(self, runs: Iterable[Run]) -> list[Run]:
        """Puts your branch first, and in each group the runs in flight, then failures."""
        return sorted(
            newest_first(runs),
            key=lambda run: (not self.on_my_branch(run), run.finished, not run.needs_attention),
        )

    def shown(self, now: float) -> list[Run]:
        return self.ordered(run for run in self.snapshot.runs if self._stays(run, now))

    def _stays(self, run: Run, now: float) -> bool:
        minutes = (now - run.updated) / 60
        if run.needs_attention:
            is_recent = minutes < self.settings.keep_failed_minutes
            return is_recent and run in latest(self.snapshot.runs)
        return not run.finished or minutes < self.settings.keep_minutes

    def last_trigger(self) -> Trigger:
        """The last thing that may have started a run: a command of Claude's, or anyone's push."""
        push = Trigger(began=self.checkout.pushed, ended=self.checkout.pushed)
        return max([*self.triggers, push], key=lambda trigger: trigger.ended)

    def awaited(self, now: float) -> float | None:
        """For how many seconds a run has been expected, or None if none is."""
        trigger = self.last_trigger()
        seconds = now - trigger.ended
        if not 0 <= seconds < AWAIT_SECONDS:
            return None
        for run in self.snapshot.runs:
            if run.started >= trigger.began - EARLY_SECONDS and self.is_mine(run):
                return None
        return seconds

    def branch_pull(self) -> int | None:
        """The number of your branch's pull request."""
        if number := pulls.number_in_ref(self.checkout.upstream):
            return number
        repo = self.snapshot.repo
        mine = [pull for pull in self.snapshot.pulls if self.on_my_branch(pull)]
        if self.branch() == repo.default_branch:
            # Only a fork's default branch is a piece of work.
            from_forks = [pull for pull in mine if pull.head_repo != repo.name]
            mine = [pull for pull in from_forks if self.is_my_repo(pull.head_repo)]
        return pulls.best(mine, self.checkout.head)

    def branch_result(self) -> str:
        """One word for the runs of the branch's newest commit that has any."""
        mine = newest_first(filter(self.on_my_branch, self.snapshot.runs))
        return overall_result(latest(run for run in mine if run.sha == mine[0].sha))


def overall_result(runs: Sequence[Run]) -> str:
    """One word for a commit's runs, or none if there are none or all were skipped."""
    if any(run.needs_attention for run in runs):
        return "failed"
    if not all(run.finished for run in runs):
        return "running"
    if not all(run.ended_well for run in runs):
        return "cancelled"  # Or dropped by GitHub in another way. It has proved nothing.
    if any(run.passed for run in runs):
        return "passed"
    return ""


def newest_first(runs: Iterable[Run]) -> list[Run]:
    return sorted(runs, key=lambda run: (run.created, run.id), reverse=True)


def latest(runs: Iterable[Run]) -> list[Run]:
    """Drops each run that a newer one of the same workflow, branch and event has replaced."""
    kept: dict[tuple[int, str, str], list[Run]] = {}
    for run in newest_first(runs):
        newer = kept.setdefault((run.workflow_id, run.branch, run.event), [])
        # Each fork has its own branches.
        if not any(run.head_repo in ("", other.head_repo) for other in newer):
            newer.append(run)
    return [run for group in kept.values() for run in group]
