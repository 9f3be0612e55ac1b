"""Records which running clients have the alerts plugin, which the CI band cannot otherwise tell."""

import os

from bellhop.base import processes, state
from bellhop.client import process

STATE = "alerts-clients"


def add_this_client() -> None:
    client = str(process.client_pid() or os.getppid())
    if client not in state.read(STATE):
        with state.lock_if_possible(STATE):
            state.try_write(STATE, dict.fromkeys([*running(), client], True))


def running() -> list[str]:
    return [pid for pid in state.read(STATE) if processes.is_running(pid)]
