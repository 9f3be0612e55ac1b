"""The band's long-lived process. It prints a JSON message a line, and the shim answers through a file."""

import json
import os
import signal
import sys
import time
from contextlib import suppress

from bellhop.base import hook, log, state
from bellhop.ci.github import GitHub
from bellhop.ci.records import revive
from bellhop.ci.session import Message, Session, View

TICK_SECONDS = 0.25


def serve() -> None:
    """Takes the first view on stdin. After an error it ends, and the shim starts another."""
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda *_: sys.exit())  # Unlike the default, this also ends a gh at work.
    first = hook.answer("ci-status", lambda event: event, sys.stdin.buffer.read(hook.INPUT_LIMIT))
    inbox = f"ci-view-{os.getpid()}"
    try:
        if isinstance(first, dict) and (view := _view(first)):
            _follow(view, inbox)
    except Exception:
        log.error("ci-status")
    finally:
        with suppress(OSError):
            state.remove(inbox)


def _follow(first: View, inbox: str) -> None:
    client = os.getppid()

    def redraw() -> None:
        if os.getppid() != client:
            sys.exit()
        if not os.path.exists(state.file(inbox)):
            with suppress(OSError):
                state.write(inbox, session.view._asdict())  # Made here and not by the shim, so that it is private.
        session.view = _view(state.read(inbox)) or session.view
        session.draw()

    with suppress(OSError):
        state.remove(inbox)  # A killed child may have had the same process id.
    session = Session(first, _send, GitHub(meanwhile=redraw))
    redraw()
    _send({"inbox": state.file(inbox)})
    while True:
        session.refresh()
        redraw()
        time.sleep(TICK_SECONDS)


def _view(fields: Message) -> View | None:
    try:
        return revive(View, [fields.get(name) for name in View._fields])
    except ValueError:
        return None


def _send(message: Message) -> None:
    print(json.dumps(message), flush=True)
