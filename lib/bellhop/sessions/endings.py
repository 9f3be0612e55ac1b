"""Keeps how the last turn of each session ended, for `bellhop back`."""

import glob
from typing import NamedTuple

from bellhop.base import fast_json, paths, state


class Ending(NamedTuple):
    session: str
    name: str
    kind: str  # finished or failed
    detail: str  # One masked line of the last reply, or of the error.
    at: float


def record(ending: Ending) -> None:
    state.try_write(f"ending-{ending.session}", ending._asdict())


def since(start: float) -> list[Ending]:
    """Oldest first. It includes the sessions that have since been closed."""
    endings = []
    for path in glob.glob(glob.escape(paths.state_file("ending-")) + "*.json"):
        match _read(path):
            case {
                "session": str(session),
                "name": str(name),
                "kind": str(kind),
                "detail": str(detail),
                "at": float(at),
            } if at >= start:
                endings.append(Ending(session, name, kind, detail, at))
    return sorted(endings, key=lambda ending: ending.at)


def _read(path: str) -> dict[str, object]:
    try:
        with open(path, "rb") as file:
            return fast_json.load_object(file.read())
    except OSError:
        return {}
