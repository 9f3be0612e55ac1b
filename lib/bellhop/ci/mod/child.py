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

from bellhop.base import log, state
from bellhop.ci.github.gh import GitHub
from bellhop.ci.mod.session import BandSession, BandView, Message
from bellhop.ci.records import from_json
from bellhop.client import hook, mods
from bellhop.client.event import Event

TICK_SECONDS = 0.25


class BandChild:
    def __init__(self, view: BandView) -> None:
        self.client_pid = os.getppid()
        self.inbox = f"ci-view-{os.getpid()}"  # The state file in which the shim answers.
        self.session = BandSession(view, _send, GitHub(meanwhile=self.redraw))

    def run(self) -> None:
        self._remove_inbox()  # A killed child may have had the same process id.
        try:
            self.redraw()
            _send({"inbox": state.file(self.inbox)})
            while True:
                self.session.refresh()
                self.redraw()
                time.sleep(TICK_SECONDS)
        finally:
            self._remove_inbox()

    def redraw(self) -> None:
        if os.getppid() != self.client_pid:
            sys.exit()
        if not os.path.exists(state.file(self.inbox)):
            # It is made here and not by the shim, so that it is private.
            state.try_write(self.inbox, self.session.view._asdict())
        self.session.view = _view(state.read(self.inbox)) or self.session.view
        self.session.draw()

    def _remove_inbox(self) -> None:
        with suppress(OSError):
            state.remove(self.inbox)


def serve() -> None:
    """Takes the first view on stdin. After an error it ends, and the shim starts another."""
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        # Unlike the default action, this also ends a gh that is at work.
        signal.signal(number, lambda *_: sys.exit())
    hook.answer("ci-status", _start, sys.stdin.buffer.read(hook.INPUT_LIMIT))


def _start(request: Event) -> None:
    if view := _view({name: mods.argument(request, name) for name in BandView._fields}):
        try:
            BandChild(view).run()
        except Exception:
            log.error("ci-status")


def _view(fields: Message) -> BandView | None:
    try:
        return from_json(BandView, [fields.get(name) for name in BandView._fields])
    except ValueError:
        return None


def _send(message: Message) -> None:
    print(json.dumps(message), flush=True)
