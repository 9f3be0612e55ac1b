"""Every call to gh. Each raises GhError, which names the cause."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from bellhop.base import programs
from bellhop.ci.github import outages, replies
from bellhop.ci.github.outages import GhError
from bellhop.ci.records import Job, Pull, Repo, Run

Parsed = TypeVar("Parsed")

TIMEOUT, LOG_TIMEOUT = 25, 120
PULL_LIMIT = 100
# Older gh refuses `attempt`.
RUN_FIELDS = ",".join(field for field in replies.RUN_FIELDS if field != "attempt")
QUIET = {"GH_NO_UPDATE_NOTIFIER": "1", "GH_PROMPT_DISABLED": "1"}


class GitHub:
    def __init__(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        """`meanwhile` is called while gh runs, so that a slow one does not freeze the band."""
        self.meanwhile = meanwhile

    def repo(self, folder: str) -> Repo:
        repo = parse(
            self._gh("repo", "view", "--json", replies.REPO_FIELDS, folder=folder), replies.repo
        )
        try:
            user = self._gh("api", "--hostname", repo.host, "user")
        except GhError as error:
            if error.cause in (outages.OFFLINE, outages.LIMITED):
                raise
            return repo  # An app's token has no user.
        return repo._replace(login=parse(user, lambda reply: replies.line(reply["login"])))

    def changed_runs(self, repo: Repo, path: str, etag: str) -> tuple[str, list[Run] | None]:
        """Asks for a page of runs, or for one run, and returns its ETag and its runs.

        If the ETag is still `etag`, the runs are None and the request was free.
        """
        condition = ["-H", f"If-None-Match: {etag}"] if etag else []
        address = f"repos/{repo.name}/actions/{path}"
        result = self._start("api", "-i", "--hostname", repo.host, *condition, address)
        head, _, body = result.out.replace("\r\n", "\n").partition("\n\n")
        status, _, header_lines = head.partition("\n")
        headers = _headers(header_lines)
        if status.split()[1:2] == ["304"]:  # gh exits 1 on it.
            return etag, None
        if result.code:
            raise outages.diagnose(result, _retry_after(headers))
        return headers.get("etag", ""), parse(body, replies.rest_runs)

    def runs(self, repo: Repo, limit: int, *filters: str) -> list[Run]:
        flags = ["--limit", str(limit), "--json", RUN_FIELDS, *filters]
        listed = self._gh("run", "list", *_repo_flag(repo), *flags)
        return parse(listed, lambda reply: [replies.listed_run(run) for run in reply])

    def run(self, repo: Repo, number: int) -> Run:
        return parse(self._api(repo, f"runs/{number}"), replies.rest_run)

    def pulls(self, repo: Repo, *filters: str) -> list[Pull]:
        flags = [
            "--state",
            "all",
            "--limit",
            str(PULL_LIMIT),
            "--json",
            replies.PULL_FIELDS,
            *filters,
        ]
        listed = self._gh("pr", "list", *_repo_flag(repo), *flags)
        return parse(listed, lambda reply: [replies.pull(pull, repo) for pull in reply])

    def failed_jobs(self, repo: Repo, run: Run) -> list[Job]:
        jobs = self._gh("run", "view", str(run.id), *_repo_flag(repo), "--json", "jobs")
        return parse(jobs, replies.failed_jobs)

    def log(self, repo: Repo, job: Job) -> str:
        flags = ["--job", str(job.id), "--log"]
        if log := self._gh("run", "view", *_repo_flag(repo), *flags, timeout=LOG_TIMEOUT):
            return log
        # Older gh prints nothing when GitHub keeps no log for each step. The API cannot be the
        # first choice, because newer gh refuses to print a log with colour codes that way.
        whole = self._api(repo, f"jobs/{job.id}/logs", timeout=LOG_TIMEOUT)
        return "\t\t" + whole.rstrip().replace("\n", "\n\t\t")

    def rerun(self, repo: Repo, run: Run) -> None:
        self._gh("run", "rerun", str(run.id), *_repo_flag(repo), "--failed")

    def _api(self, repo: Repo, path: str, timeout: int = TIMEOUT) -> str:
        return self._gh(
            "api", "--hostname", repo.host, f"repos/{repo.name}/actions/{path}", timeout=timeout
        )

    def _gh(self, *args: str, folder: str = "/", timeout: int = TIMEOUT) -> str:
        result = self._start(*args, folder=folder, timeout=timeout)
        if result.code:
            raise outages.diagnose(result)
        return result.out

    def _start(self, *args: str, folder: str = "/", timeout: int = TIMEOUT) -> programs.Result:
        return programs.run(
            ["gh", *args], timeout, cwd=folder, env=QUIET, cancel=lambda: bool(self.meanwhile())
        )


def parse(output: str, read: Callable[[Any], Parsed]) -> Parsed:
    try:
        return read(json.loads(output))
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise GhError(outages.OTHER, "its reply is not the JSON that was asked for") from None


def _repo_flag(repo: Repo) -> list[str]:
    return ["--repo", f"{repo.host}/{repo.name}"]


def _headers(lines: str) -> dict[str, str]:
    headers = {}
    for line in lines.split("\n"):
        name, _, value = line.partition(": ")
        headers[name.lower()] = value
    return headers


def _retry_after(headers: dict[str, str]) -> float:
    with suppress(KeyError, ValueError):
        if headers.get("x-ratelimit-remaining") == "0":
            return int(headers["x-ratelimit-reset"]) - time.time()
        return int(headers["retry-after"])
    return 0
