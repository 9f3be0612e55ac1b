"""What each running client says of itself, in `sessions/PID.json`.

The files are internal to the client, so any of them, and any field, may be missing.
`claude agents --json` lists the same sessions, but does not say for how long one has waited.
"""

import os

from bellhop.base import fast_json, paths, processes
from bellhop.client import process
from bellhop.client.event import field, text_field

LATEST_MILLISECONDS = 1e14


class Session:
    """One client. With no file, its text is empty and its times are 0."""

    def __init__(self, pid: int, stored: object) -> None:
        self.pid = pid
        self.id = text_field(stored, "sessionId")
        self.folder = text_field(stored, "cwd")
        self.has_terminal = text_field(stored, "kind") in ("interactive", "")
        self.started_at = _seconds(stored, "startedAt")
        self.process_start = text_field(stored, "procStart")
        # Until it is named, a session is called after its folder, as in `shop-3f`.
        is_named = text_field(stored, "nameSource") != "derived"
        self.own_name = text_field(stored, "name") if is_named else ""

        status = text_field(stored, "status")
        self.is_waiting = status == "waiting"
        self.is_busy = status == "busy"
        self.waiting_for = text_field(stored, "waitingFor")
        self.status_since = _seconds(stored, "statusUpdatedAt") or self.started_at
        self.prompted_at = _seconds(stored, "promptedAt")  # A wake-up does not move it.


def own() -> Session:
    """The client that started this hook."""
    return _read(process.client_pid() or 0)


def running() -> list[Session]:
    try:
        names = os.listdir(os.path.join(paths.claude_dir(), "sessions"))
    except OSError:
        return []
    pids = [name.removesuffix(".json") for name in names if name.endswith(".json")]
    found = [_read(int(pid)) for pid in pids if pid.isdecimal() and processes.is_running(pid)]
    return [session for session in found if session.id and not _is_left_over(session)]


def last_prompted() -> float:
    """When the user last sent a message, in any session."""
    return max((session.prompted_at for session in running()), default=0)


def _read(pid: int) -> Session:
    try:
        with open(os.path.join(paths.claude_dir(), "sessions", f"{pid}.json"), "rb") as file:
            return Session(pid, fast_json.load_object(file.read()))
    except OSError:
        return Session(pid, {})


def _is_left_over(session: Session) -> bool:
    """Whether the client was killed, and another process has its id. Only Linux tells."""
    try:
        with open(f"/proc/{session.pid}/stat", "rb") as file:
            start_time = file.read().rpartition(b")")[2].split()[19].decode()
    except (OSError, IndexError):
        return False
    return session.process_start not in ("", start_time)


def _seconds(stored: object, key: str) -> float:
    milliseconds = field(stored, key)
    if isinstance(milliseconds, int | float) and 0 < milliseconds < LATEST_MILLISECONDS:
        return milliseconds / 1000
    return 0.0
