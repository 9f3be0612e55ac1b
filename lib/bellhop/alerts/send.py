"""Hands an alert to a courier in the background, so that nothing waits for a voice or for Slack."""

import json
import select
import subprocess
import sys
import time

from bellhop.alerts import banner, memory, policy, settings, slack_login
from bellhop.alerts.alert import PROJECT_LIMIT, PROMPTS, Alert, one_line
from bellhop.base import hook, log
from bellhop.base.hook import Event

# The shell ends at once, which leaves the courier outside the tree of processes that the client kills with a hook.
DETACH = ["/bin/sh", "-c", 'exec 3<&0; "$@" <&3 &', "sh"]
COURIER = [sys.executable, "-I", "-m", "bellhop.alerts.courier"]
RELAY_SECONDS = 1.5


def ci_finished(project: str, passed: bool, detail: str, key: str) -> None:
    """For the CI band. `key` names the run attempt, so that several sessions raise one alert. It never raises."""
    try:
        if memory.running_clients() and not hook.is_headless():
            kind = "ci_passed" if passed else "ci_failed"
            name = one_line(project, PROJECT_LIMIT)
            dispatch(Alert(kind, name, one_line(detail), cause=f"ci {key}", at=time.time()), {})
    except Exception:
        log.error("alert")


def dispatch(alert: Alert, event: Event) -> str:
    """Returns the escape sequence for the terminal's own notification, if one is due."""
    chosen = settings.load_or_banners()
    channels = policy.channels(alert, chosen, slack_login.exists())
    if not channels or memory.muted_until():
        return ""
    if alert.kind not in PROMPTS and memory.is_claimed(alert.cause):  # A prompt's claim may lapse before it is due.
        return ""
    method = chosen.alerts["banner"]
    if method == "auto" and policy.is_mid_turn(event) and banner.desktop_program():
        method = "desktop"  # The hook need not wait for that.
    relay = bool(event) and "banner" in channels and banner.prefers_terminal(method)
    if relay and policy.is_subagents_request(event):  # This hook cannot stay for as long as the judge may take.
        memory.leave_to_notification(alert)
        return ""
    return start_courier(alert, event, relay)


def start_courier(alert: Alert, event: Event, relay: bool) -> str:
    """Only a hook's reply can reach the terminal, so with `relay` the hook stays until the courier has decided."""
    pipe, null = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(
        DETACH + COURIER, cwd="/", stdin=pipe, stdout=pipe if relay else null, stderr=null, start_new_session=True
    ) as shell:
        shell.wait()
        assert shell.stdin
        with shell.stdin:
            shell.stdin.write(json.dumps({"alert": alert, "event": event, "relay": relay}).encode())
        limit = RELAY_SECONDS if policy.holds_up_claude(event) else None
        if shell.stdout and select.select([shell.stdout], [], [], limit)[0]:
            return shell.stdout.read().decode()
    return ""
