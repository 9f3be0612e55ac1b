"""Records which running clients have the alerts plugin, which the CI band cannot otherwise tell."""

import os
from contextlib import suppress

from bellhop.base import processes, state

STATE = "alerts-clients"


def add_this_client() -> None:
    client = os.environ.get("CLAUDE_PID") or str(os.getppid())
    with suppress(OSError), state.lock(STATE):
        state.write(STATE, dict.fromkeys([*running(), client], True))


def running() -> list[str]:
    return [pid for pid in state.read(STATE) if processes.is_running(pid)]
