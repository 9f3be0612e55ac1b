"""Lets a hook that runs beside the judge learn its result, so that it stays quiet about a call that is settled."""

import hashlib
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from bellhop.base import processes, state
from bellhop.base.hook import Event

HOOK_STARTED = time.time()
# The client starts the hooks of one prompt together. On a busy machine they may be this far apart.
SKEW_SECONDS = 1
POLL_SECONDS = 0.01
NAMING_FIELDS = 2000  # A call with more is too long to judge, and slow to hash.


class Outcome(NamedTuple):
    settled: bool = False  # The judge answered the prompt, so nobody needs to.
    reason: str = ""  # Otherwise, what it has to say to the user, if anything.


def wait(event: Event, is_open: Callable[[], bool] = lambda: True) -> Outcome:
    """The judge's result for this PermissionRequest. It comes at once if no judge is at work on it."""
    if not may_be_judged(event):
        return Outcome()
    name, expected = _name(event), bool(state.read(f"judge-{event.get('session_id')}"))
    while is_open():
        match state.read(name):
            case {"settled": bool(done), "reason": str(reason), "at": float(at)} if at > HOOK_STARTED - SKEW_SECONDS:
                return Outcome(done, reason)
            case {"pid": int(pid), "until": float(until)} if time.time() < until and processes.is_running(pid):
                pass
            case _ if not expected or time.time() > HOOK_STARTED + SKEW_SECONDS:
                return Outcome()
        time.sleep(POLL_SECONDS)
    return Outcome()


def may_be_judged(event: Event) -> bool:
    tool = event.get("tool_name")
    return isinstance(tool, str) and (tool == "Bash" or tool.startswith("mcp__"))


def announce(event: Event) -> None:
    """Records that this session has a judge, so that a hook which starts first knows to wait for it."""
    _write(f"judge-{event.get('session_id')}", {"loaded": True})


def begin(event: Event, seconds: float) -> None:
    _write(_name(event), {"pid": os.getpid(), "until": time.time() + seconds})


def publish(event: Event, outcome: Outcome) -> None:
    _write(_name(event), outcome._asdict() | {"at": time.time()})


def _name(event: Event) -> str:
    call = [event.get(key) for key in ("session_id", "prompt_id", "agent_id", "tool_name")]
    if isinstance(fields := event.get("tool_input"), dict):
        call += islice(fields.items(), NAMING_FIELDS)
    return "judged-" + hashlib.sha256(json.dumps(call).encode()).hexdigest()


def _write(name: str, value: dict[str, Any]) -> None:
    with suppress(OSError):  # The worst that follows is a dialog that opens early.
        state.write(name, value)
