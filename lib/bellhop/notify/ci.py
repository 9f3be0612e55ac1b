"""Raises the alert for a CI run that has ended."""

import time

from bellhop.base import log, text
from bellhop.client import process
from bellhop.notify import background, causes, listeners, mute
from bellhop.notify.alert import Alert
from bellhop.notify.channels import Channels
from bellhop.notify.delivery import Delivery

NAME_LIMIT = 60


def ci_finished(project: str, passed: bool, detail: str, key: str) -> None:
    """`key` names the run attempt, so that several sessions raise one alert. It never raises."""
    try:
        kind = "ci_passed" if passed else "ci_failed"
        name = text.one_line(project, NAME_LIMIT)
        alert = Alert(kind, name, text.one_line(detail), cause=f"ci {key}", at=time.time())
        if _is_wanted(alert):
            background.start("bellhop.notify.ci", (alert,))
    except Exception:
        log.error("alert")


def _is_wanted(alert: Alert) -> bool:
    if process.is_headless() or not listeners.running():
        return False
    if mute.until() or causes.is_claimed(alert.cause):
        return False
    return bool(Channels().on_for(alert.kind))


def deliver(alert: Alert) -> None:
    delivery = Delivery(alert, lambda: not listeners.running())
    if delivery.is_due():
        delivery.send()
    else:
        delivery.drop("you seem to be at the terminal")


if __name__ == "__main__":
    background.serve(deliver)
