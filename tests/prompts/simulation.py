"""Runs hooks side by side on a simulated clock, so that ten minutes pass in a moment."""

import heapq
import itertools
import threading
import time

from bellhop.client.event import Event


class Stopped(BaseException):
    """Ends a hook that is still asleep when its test is over."""


class Run:
    """One hook. `ended` is None while it runs."""

    reply = None
    ended = None

    @property
    def decision(self):
        return self.reply and self.reply["hookSpecificOutput"]["decision"]


class Simulation:
    """Each hook has a thread, but only one runs at a time. The test moves time by sleeping."""

    def __init__(self, monkeypatch):
        self.now = time.time()
        self.sleepers = []
        self.order = itertools.count()
        self.threads = []
        self.failures = []
        self.is_over = False
        monkeypatch.setattr(time, "time", lambda: self.now)
        monkeypatch.setattr(time, "monotonic", lambda: self.now)
        monkeypatch.setattr(time, "sleep", self.sleep)

    def start(self, handle, raw):
        run, alarm = Run(), self._set_alarm(0)

        def work():
            alarm.wait()
            try:
                if not self.is_over:
                    run.reply = handle(Event(raw))
            except Stopped:
                pass
            except BaseException as failure:
                self.failures.append(failure)
            run.ended = self.now
            self._wake_next()

        self.threads.append(threading.Thread(target=work))
        self.threads[-1].start()
        return run

    def sleep(self, seconds):
        if self.is_over:
            raise Stopped
        alarm = self._set_alarm(seconds)
        self._wake_next()
        alarm.wait()
        if self.is_over:
            raise Stopped

    def wait_for(self, condition, seconds=60):
        deadline = self.now + seconds
        while not (value := condition()):
            assert self.now < deadline and not self.failures, self.failures
            self.sleep(0.25)
        return value

    def stop(self):
        self.is_over = True
        self._wake_next()
        for thread in self.threads:
            thread.join()
        assert self.failures == []

    def _set_alarm(self, seconds):
        alarm = threading.Event()
        heapq.heappush(self.sleepers, (self.now + max(seconds, 1e-6), next(self.order), alarm))
        return alarm

    def _wake_next(self):
        if self.sleepers:
            at, _, alarm = heapq.heappop(self.sleepers)
            self.now = max(self.now, at)
            alarm.set()
