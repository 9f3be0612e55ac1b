"""Starts the process that waits and delivers, so that Claude never waits for a voice or Slack."""

import gc
import os
import pickle
import select
import signal
import subprocess
import sys
from collections.abc import Callable

from bellhop.base import log

# The shell ends at once, which leaves the process outside the tree that the client kills with a
# hook. A plain fork would be cheaper, but macOS lets a forked process use no system framework.
DETACH = ["/bin/sh", "-c", 'exec 3<&0; "$@" <&3 &', "sh"]


def start(module: str, arguments: tuple[object, ...], wait: float | None = 0) -> str:
    """Runs `module`, which calls `serve`. Returns what it passes to `reply` within `wait` seconds.

    With a `wait` of None, this returns only when the process replies or ends.
    """
    # On macOS, Python takes another name as it starts. An uninstall knows it by the last argument.
    with subprocess.Popen(
        [*DETACH, sys.executable, "-I", "-m", module, sys.executable],
        cwd="/",
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as shell:
        shell.wait()
        assert shell.stdin and shell.stdout
        with shell.stdin:
            shell.stdin.write(pickle.dumps(arguments))
        readable, _, _ = select.select([shell.stdout], [], [], wait)
        return shell.stdout.read().decode() if readable else ""


def serve(work: Callable[..., None]) -> None:
    """The other end of `start`: calls `work` with its arguments."""
    # An uninstall sends this. Unwinding also ends the voice, or the user's command.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    gc.disable()  # To search a large event for cycles would take seconds.
    try:
        arguments = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        return  # A hook that was killed sends nothing, or half.
    gc.freeze()
    gc.enable()
    try:
        work(*arguments)
    except Exception:
        log.error("alert")


def reply(text: str) -> bool:
    """Passes `text` to the hook that waits in `start`, and lets it go. False if it has gone."""
    try:
        os.write(1, text.encode())
    except BrokenPipeError:
        return False
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Closes the pipe.
    return True
