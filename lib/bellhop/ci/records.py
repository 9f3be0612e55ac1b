"""The plain values that the band passes around and stores.

Times are seconds since 1970, and 0 when unknown.
"""

from typing import Any, NamedTuple, TypeVar, get_args, get_origin

Record = TypeVar("Record")

FAILED = ("failure", "startup_failure", "timed_out")
HARMLESS = ("success", "skipped", "neutral")
LARGEST_TIME = 1e12


class Repo(NamedTuple):
    name: str = ""  # owner/name
    url: str = ""
    default_branch: str = ""
    login: str = ""  # Who gh is logged in as.

    @property
    def host(self) -> str:
        return self.url.partition("://")[2].partition("/")[0]


class Run(NamedTuple):
    id: int = 0
    attempt: int = 1
    status: str = ""
    conclusion: str = ""
    event: str = ""
    workflow: str = ""
    workflow_id: int = 0
    title: str = ""
    branch: str = ""
    sha: str = ""
    created: float = 0
    started: float = 0
    updated: float = 0
    # These two are empty for a run that only `gh run list` has named.
    actor: str = ""
    head_repo: str = ""

    @property
    def key(self) -> str:
        return f"{self.id}-{self.attempt}"

    @property
    def finished(self) -> bool:
        return self.status == "completed"

    @property
    def passed(self) -> bool:
        return self.finished and self.conclusion == "success"

    @property
    def failed(self) -> bool:
        return self.finished and self.conclusion in FAILED

    @property
    def ended_well(self) -> bool:
        """Whether it passed or had nothing to do. A cancelled run has proved nothing."""
        return self.finished and self.conclusion in HARMLESS

    @property
    def needs_attention(self) -> bool:
        return self.failed or (self.finished and self.conclusion == "action_required")


class Pull(NamedTuple):
    number: int = 0
    branch: str = ""
    sha: str = ""
    head_repo: str = ""
    is_open: bool = False


class Job(NamedTuple):
    """A job that failed, and its first step that did."""

    id: int = 0
    name: str = ""
    step: str = ""
    step_started: float = 0
    step_ended: float = 0


class Outage(NamedTuple):
    cause: str = ""  # A key of `outages.CAUSES`; empty while all is well.
    detail: str = ""
    since: float = 0
    failures: int = 0
    delay: float = 0  # Until the next try.


class ETag(NamedTuple):
    path: str
    value: str


class Snapshot(NamedTuple):
    """What GitHub last said, as all sessions share it."""

    repo: Repo = Repo()
    runs: tuple[Run, ...] = ()
    pulls: tuple[Pull, ...] = ()
    etags: tuple[ETag, ...] = ()
    tried: float = 0
    checked: float = 0  # The last try that worked.
    pulls_checked: float = 0
    outage: Outage = Outage()


class Trigger(NamedTuple):
    """A command that may have started a run."""

    folder: str = ""
    began: float = 0
    ended: float = 0
    pushed: tuple[str, ...] = ()  # The commits that it pushed.
    reruns: tuple[int, ...] = ()  # The ids of the runs that it started again.


def from_json(kind: type[Record], value: Any) -> Record:
    """Rebuilds a record that JSON stored as a list. A part of a wrong type raises ValueError."""
    record: Record = _rebuild(kind, value)
    return record


def _rebuild(kind: Any, value: Any) -> Any:
    is_list = isinstance(value, list | tuple)
    if is_list and hasattr(kind, "_fields"):
        fields = zip(kind.__annotations__.values(), value, strict=True)
        return kind(*(_rebuild(field_kind, field) for field_kind, field in fields))
    if is_list and get_origin(kind) is tuple:
        item_kind = get_args(kind)[0]
        return tuple(_rebuild(item_kind, item) for item in value)
    if not _is_a(kind, value):
        raise ValueError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value


def _is_a(kind: Any, value: Any) -> bool:
    if kind is float:
        return type(value) in (int, float) and abs(value) < LARGEST_TIME
    return type(value) is kind
