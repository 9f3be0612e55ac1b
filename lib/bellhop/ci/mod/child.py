"""The band's long-lived process.

It prints one JSON message on each line. The shim in the plugin draws them, and answers through a
file, since a mod cannot keep a child's stdin open in every version of the client.
"""

import json
import os
import signal
import sys
import time
from contextlib import suppress

from bellhop.base import hook, log, state
from bellhop.ci.github.gh import GitHub
from bellhop.ci.mod.session import BandSession, BandView, Message
from bellhop.ci.records import from_json

TICK_SECONDS = 0.25


def serve() -> None:
    """Takes the first view on stdin. After an error it ends, and the shim starts another."""
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        # Unlike the default action, this also ends a gh that is at work.
        signal.signal(number, lambda *_: sys.exit())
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


def _follow(first: BandView, inbox: str) -> None:
    client = os.getppid()

    def redraw() -> None:
        if os.getppid() != client:
            sys.exit()
        if not os.path.exists(state.file(inbox)):
            with suppress(OSError):
                # It is made here and not by the shim, so that it is private.
                state.write(inbox, session.view._asdict())
        session.view = _view(state.read(inbox)) or session.view
        session.draw()

    with suppress(OSError):
        state.remove(inbox)  # A killed child may have had the same process id.
    session = BandSession(first, _send, GitHub(meanwhile=redraw))
    redraw()
    _send({"inbox": state.file(inbox)})
    while True:
        session.refresh()
        redraw()
        time.sleep(TICK_SECONDS)


def _view(fields: Message) -> BandView | None:
    try:
        return from_json(BandView, [fields.get(name) for name in BandView._fields])
    except ValueError:
        return None


def _send(message: Message) -> None:
    print(json.dumps(message), flush=True)
