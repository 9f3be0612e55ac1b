"""What alerts remember between hooks. Where nothing can be stored, an alert may repeat, but it is not lost."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

from bellhop.base import state
from bellhop.notify.alert import Alert

LAST_TYPED = "alerts-typed"


class Turn(NamedTuple):
    started: float = 0.0
    ended: float = 0.0
    background: bool = False  # Work was still running when it ended.
    short: bool = False
    cause: str = ""  # Shared by "finished" and the "idle" that follows it.


def turn(session: str) -> Turn:
    stored = state.read(f"alerts-turn-{session}")
    return Turn(
        **{
            key: stored[key]
            for key, blank in Turn()._asdict().items()
            if type(stored.get(key)) is type(blank)
        }
    )


def save_turn(session: str, latest: Turn) -> None:
    _write(f"alerts-turn-{session}", latest._asdict())


def cover_request(alert: Alert) -> None:
    """Tells the client's later, vaguer notification of the same prompt to stay quiet."""
    _write(f"alerts-request-{alert.session}", {"covered": True})


def leave_to_notification(alert: Alert) -> None:
    """The client's notification, which comes once the prompt is on screen, raises this alert instead."""
    _write(f"alerts-request-{alert.session}", {"kind": alert.kind, "detail": alert.detail})


def take_request(session: str) -> dict[str, Any]:
    request = state.read(f"alerts-request-{session}")
    with suppress(OSError):
        state.remove(f"alerts-request-{session}")
    return request


def note_typing() -> None:
    _write(LAST_TYPED, {"at": time.time()})


def last_typed() -> float:
    """When the user last sent a message, in any session."""
    return _time_in(LAST_TYPED)


def _time_in(name: str) -> float:
    at = state.read(name).get("at")
    return at if isinstance(at, float) and at < 1e11 else 0.0


def _write(name: str, value: dict[str, Any]) -> None:
    with suppress(OSError):
        state.write(name, value)
