"""Many sessions at once, with hooks killed at random points, and an audit of what they leave."""

import fcntl
import json
import random
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from bellhop.base import log
from bellhop.client import decisions
from bellhop.history.entries import Entry
from tests.holding_up.machine import CATASTROPHIC, HOOKS, RISKY, SAFE, UNKNOWN, Run

DECISIONS = {SAFE: "allow", RISKY: None, UNKNOWN: None, CATASTROPHIC: "deny"}
WEIGHTS = dict.fromkeys(HOOKS, 1) | {"guard": 30, "statusline": 4}
KILLED_SHARE = 0.2
PADDING = "x" * 1500  # Long lines cross the pages of the log's file, and make it rotate.


class Call(NamedTuple):
    hook: str
    command: str
    mark: str  # In its command line, and in no other.
    run: Run
    was_signalled: bool

    @property
    def was_cut_short(self):
        return self.run.code < 0

    @property
    def has_crashed(self):
        """The client does not read what a cancelled hook prints."""
        return not self.was_signalled and bool(
            self.run.code or self.run.err or "hook failed" in self.run.out
        )


def apply(machine, sessions, calls):
    """The log starts nearly full, so that even a short run rotates it."""
    filler = "\t".join(["2027-01-01 00:00:00", "app", "Bash", PADDING, "pass", "filler", ""]) + "\n"
    (machine.hooks / decisions.LOG).write_text(filler * (log.ROTATE_BYTES // len(filler) - 10))
    with ThreadPoolExecutor(sessions) as pool:
        made = pool.map(
            lambda number: list(_session(machine, number, calls // sessions)), range(sessions)
        )
        return [call for session in made for call in session]


def _session(machine, number, calls):
    chance, lasts = random.Random(number), {}
    for turn in range(calls):
        (hook,) = chance.choices(list(WEIGHTS), WEIGHTS.values())
        command = chance.choice(list(DECISIONS))
        mark = f"call-{number}-{turn}"
        event = machine.event(hook, f"{command} # {mark} {PADDING}", session_id=f"session-{number}")
        kill = (
            chance.random() * lasts.get(hook, 0.1),
            chance.choice([signal.SIGKILL, signal.SIGTERM]),
        )
        is_signalled = chance.random() < KILLED_SHARE
        run = machine.run(hook, event, kill=kill if is_signalled else None)
        if not is_signalled:
            lasts[hook] = run.elapsed
        yield Call(hook, command, mark, run, is_signalled)


def audit(machine, calls):
    """Each kind of harm, with its instances."""
    left = {"processes left": list(machine.left_running(300).values())}
    return left | _audit_answers(calls) | _audit_log(machine, calls) | _audit_state(machine)


def _guarded(calls):
    return [call for call in calls if call.hook == "guard" and not call.was_cut_short]


def _audit_answers(calls):
    approved = [call for call in calls if call.run.decision == "allow"]
    return {
        "crashes": [call for call in calls if call.has_crashed],
        "wrong decisions": [
            call for call in _guarded(calls) if call.run.decision != DECISIONS[call.command]
        ],
        "wrong approvals": [call for call in approved if call.command in (RISKY, CATASTROPHIC)],
    }


def _audit_log(machine, calls):
    logged, broken = Counter(), []
    for line in machine.log(decisions.LOG):
        if len(line) != len(Entry._fields):
            broken.append(line)
        elif Entry(*line).by == "guard":
            logged[Entry(*line).call.split()[-2]] += 1
    return {
        "lost log lines": [call.mark for call in _guarded(calls) if not logged[call.mark]],
        "repeated log lines": [mark for mark, count in logged.items() if count > 1],
        "broken log lines": [line for line in broken if line != [""]],
        "errors in debug.log": machine.errors(),
    }


def _audit_state(machine):
    return {
        "corrupt state files": [
            file.name for file in machine.state.glob("*.json") if not _parses(file)
        ],
        "stale locks": [file.name for file in machine.state.glob("*.lock") if not _is_free(file)],
    }


def _parses(file):
    try:
        return isinstance(json.loads(file.read_bytes()), dict)
    except ValueError:
        return False


def _is_free(file):
    with open(file) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True
