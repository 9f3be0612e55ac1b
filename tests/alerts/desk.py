import os
import time

import pytest

from bellhop.alerts import hook, waiting
from bellhop.base import files, paths
from bellhop.client.event import Event
from bellhop.notify import background, ci, delivery
from bellhop.presence.user import Presence, Where
from bellhop.slack import api
from tests.support import payload


class Desk:
    """Runs the hook and its background work in this process, on a clock that only sleep moves."""

    def __init__(self, fp):
        self.fp = fp
        self.now = time.time()
        self.presence = Presence(Where.UNKNOWN)
        self.client = {}
        self.spoken, self.posted, self.plans = [], [], []

    def sleep(self, seconds):
        self.now += seconds
        while self.plans and self.plans[0][0] <= self.now:
            self.plans.pop(0)[1]()

    def after(self, seconds, action):
        self.plans.append((self.now + seconds, action))

    def sit(self, focused=True):
        self.presence = Presence(Where.PRESENT, focused=focused)

    def leave(self):
        self.presence, self.left = Presence(Where.AWAY), self.now

    def look(self):
        is_away = self.presence.where is Where.AWAY
        return self.presence._replace(seconds=self.now - self.left) if is_away else self.presence

    def send(self, name, **changes):
        """Returns the hook's reply. Every event is for one session."""
        return hook.handle(Event(payload(name, session_id="one", **changes)))

    def work(self, seconds, **stop):
        self.submit()
        self.sleep(seconds)
        return self.send("Stop", **stop)

    def submit(self):
        """The user sends a message."""
        self.sleep(0.01)
        self.report("busy", promptedAt=int(self.now * 1000))

    def wake(self):
        """Background work or a schedule starts a turn."""
        self.sleep(0.01)
        self.report("busy")

    def report(self, status, **fields):
        """Writes the client's own record of the session."""
        self.client |= {"sessionId": "one", "status": status, **fields}
        self.client["statusUpdatedAt"] = int(self.now * 1000)  # A fraction could round past now.
        files.write_json(f"{paths.claude_dir()}/sessions/{os.getpid()}.json", self.client)

    def run_in_place(self, module, arguments, wait=0):
        self.replied = ""
        {each.__name__: each for each in (ci, waiting)}[module].deliver(*arguments)
        return self.replied

    def reply(self, text):
        self.replied = text
        return True

    @property
    def banners(self):
        return [tuple(call)[-2:] for call in self.fp.calls if call[0] == "notify-send"]

    @property
    def headlines(self):
        return [headline for headline, _ in self.banners]


@pytest.fixture
def desk(fp, on_path, monkeypatch):
    made = Desk(fp)
    monkeypatch.setenv("CLAUDE_PID", str(os.getpid()))
    on_path.update(("notify-send", "espeak-ng"))
    fp.keep_last_process(True)
    fp.register(["notify-send", fp.any()])
    fp.register(["espeak-ng", fp.any()], stdin_callable=made.spoken.append)
    monkeypatch.setattr(time, "time", lambda: made.now)
    monkeypatch.setattr(time, "sleep", made.sleep)
    monkeypatch.setattr(delivery, "Watch", lambda session: made)
    monkeypatch.setattr(background, "start", made.run_in_place)
    monkeypatch.setattr(background, "reply", made.reply)
    monkeypatch.setattr(api, "post", lambda login, message: made.posted.append(message))
    return made
