"""Tells the client's later, vaguer notification of a prompt what its PermissionRequest did."""

from contextlib import suppress
from typing import Any

from bellhop.base import state
from bellhop.notify.alert import Alert


def keep(alert: Alert) -> None:
    """The request raises the alert, so the notification is to stay quiet."""
    state.try_write(_record(alert.session), {"covered": True})


def pass_on(alert: Alert) -> None:
    """The notification, which comes once the prompt is on screen, is to raise this alert."""
    state.try_write(_record(alert.session), {"kind": alert.kind, "detail": alert.detail})


def take(session: str) -> dict[str, Any]:
    stored = state.read(_record(session))
    with suppress(OSError):
        state.remove(_record(session))
    return stored


def _record(session: str) -> str:
    return f"alerts-request-{session}"
