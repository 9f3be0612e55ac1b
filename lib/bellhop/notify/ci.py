"""Raises the alert for a CI run that has ended."""

import time

from bellhop.base import hook, log
from bellhop.notify import background, causes, listeners, mute, settings
from bellhop.notify.alert import PROJECT_LIMIT, Alert, one_line
from bellhop.notify.delivery import Delivery


def ci_finished(project: str, passed: bool, detail: str, key: str) -> None:
    """`key` names the run attempt, so that several sessions raise one alert. It never raises."""
    try:
        kind = "ci_passed" if passed else "ci_failed"
        name = one_line(project, PROJECT_LIMIT)
        alert = Alert(kind, name, one_line(detail), cause=f"ci {key}", at=time.time())
        if _is_wanted(alert):
            background.start("bellhop.notify.ci", {"alert": alert})
    except Exception:
        log.error("alert")


def _is_wanted(alert: Alert) -> bool:
    if hook.is_headless() or not listeners.running():
        return False
    if mute.until() or causes.is_claimed(alert.cause):
        return False
    return bool(settings.load_or_banners().channels(alert.kind))


def deliver(job: background.Job) -> None:
    delivery = Delivery(Alert(*job["alert"]), lambda: not listeners.running(), lambda: 0)
    if delivery.is_due():
        delivery.send()
    else:
        delivery.drop("you seem to be at the terminal")


if __name__ == "__main__":
    background.serve(deliver)
