"""Turns gh's JSON into records. All text from GitHub is cleaned here, once."""

from datetime import datetime
from typing import Any

from bellhop.base import text
from bellhop.ci.records import FAILED, Job, Pull, Repo, Run

REPO_FIELDS = "nameWithOwner,url,defaultBranchRef"
PULL_FIELDS = (
    "number,state,headRefName,headRefOid,isCrossRepository,headRepository,headRepositoryOwner"
)
# Each field of `gh run list`, and its name in the REST API.
RUN_FIELDS = {
    "databaseId": "id",
    "attempt": "run_attempt",
    "status": "status",
    "conclusion": "conclusion",
    "event": "event",
    "workflowName": "name",
    "workflowDatabaseId": "workflow_id",
    "displayTitle": "display_title",
    "headBranch": "head_branch",
    "headSha": "head_sha",
    "createdAt": "created_at",
    "startedAt": "run_started_at",
    "updatedAt": "updated_at",
}
TEXT_LIMIT = 255


def repo(reply: Any) -> Repo:
    return Repo(
        line(reply["nameWithOwner"]), line(reply["url"]), inner(reply, "defaultBranchRef", "name")
    )


def listed_run(reply: Any) -> Run:
    created = moment(reply.get("createdAt"))
    return Run(
        id=int(reply["databaseId"]),
        attempt=int(reply.get("attempt") or 1),
        status=line(reply.get("status")),
        conclusion=line(reply.get("conclusion")),
        event=line(reply.get("event")),
        workflow=line(reply.get("workflowName")),
        workflow_id=int(reply.get("workflowDatabaseId") or 0),
        title=line(reply.get("displayTitle")),
        branch=line(reply.get("headBranch")),
        sha=line(reply.get("headSha")),
        created=created,
        started=moment(reply.get("startedAt")) or created,
        updated=moment(reply.get("updatedAt")) or created,
    )


def rest_run(reply: Any) -> Run:
    return listed_run({field: reply.get(name) for field, name in RUN_FIELDS.items()})._replace(
        actor=inner(reply, "triggering_actor", "login") or inner(reply, "actor", "login"),
        head_repo=inner(reply, "head_repository", "full_name"),
    )


def rest_runs(reply: Any) -> list[Run]:
    """Reads a page of runs, or a single run."""
    return [rest_run(run) for run in reply.get("workflow_runs", [reply])]


def pull(reply: Any, base: Repo) -> Pull:
    fork = (
        f"{inner(reply, 'headRepositoryOwner', 'login')}/{inner(reply, 'headRepository', 'name')}"
    )
    return Pull(
        number=int(reply["number"]),
        branch=line(reply.get("headRefName")),
        sha=line(reply.get("headRefOid")),
        head_repo=fork if reply.get("isCrossRepository") else base.name,
        is_open=reply.get("state") == "OPEN",
    )


def failed_jobs(reply: Any) -> list[Job]:
    # A job that runs out of time, or that a failing sibling stops, is reported as cancelled.
    failed = [job for job in reply["jobs"] if job.get("conclusion") in FAILED]
    cancelled = [job for job in reply["jobs"] if job.get("conclusion") == "cancelled"]
    return [_job(job) for job in failed or cancelled]


def _job(reply: Any) -> Job:
    steps = [
        step
        for step in reply.get("steps") or []
        if step.get("conclusion") in (*FAILED, "cancelled")
    ]
    step = steps[0] if steps else {}
    times = moment(step.get("startedAt")), moment(step.get("completedAt"))
    return Job(int(reply["databaseId"]), line(reply.get("name")), line(step.get("name")), *times)


def line(value: Any) -> str:
    """The first line, with nothing in it that a terminal would act on."""
    first = str(value or "")[:TEXT_LIMIT].strip().partition("\n")[0]
    # Not `text.one_line`: branches and commits are compared, and masking would change them.
    return text.visible(" ".join(first.split()), keep=text.JOINERS)


def inner(reply: Any, outer: str, key: str) -> str:
    return line((reply.get(outer) or {}).get(key))


def moment(value: Any) -> float:
    """Reads an ISO time. A missing one, which gh writes as the year 1, is 0."""
    try:
        return max(datetime.fromisoformat(value).timestamp(), 0)
    except (TypeError, ValueError):
        return 0
