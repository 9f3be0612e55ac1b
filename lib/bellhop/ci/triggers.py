"""A session's calls that may have started a run. The hook adds them, and the band reads them."""

from bellhop.base import state
from bellhop.ci.records import Trigger, from_json

KEPT = 20


def record(session_id: str, trigger: Trigger) -> None:
    with state.lock_if_possible(_name(session_id)):
        newest = [*recorded(session_id), trigger][-KEPT:]
        state.try_write(_name(session_id), {"triggers": newest})


def recorded(session_id: str) -> tuple[Trigger, ...]:
    try:
        return from_json(tuple[Trigger, ...], state.read(_name(session_id)).get("triggers"))
    except ValueError:
        return ()


def _name(session_id: str) -> str:
    return f"ci-triggers-{session_id}"
