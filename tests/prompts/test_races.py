"""Seeded races between the terminal, the judge, a dialog and Slack, each in a process, with kills.

The hooks are the real ones. Only the model, the window and Slack's server are stand-ins.
BELLHOP_TEST_RACES sets how many races are run.
"""

import json
import multiprocessing
import os
import random
import signal
import time

import pytest

from bellhop.base import files, paths, programs
from bellhop.client import one_shot, replies
from bellhop.client.event import Event
from bellhop.dialog import hook as dialog_hook
from bellhop.dialog import timing
from bellhop.judge import hook as judge_hook
from bellhop.judge import scope
from bellhop.presence.user import Presence, Watch, Where
from bellhop.prompts import ledger, request
from bellhop.slack import api, budget, credential
from bellhop.slack_answers import asking, conversation
from bellhop.slack_answers import hook as slack_hook
from tests.slack_answers.workspace import Workspace
from tests.support import configure, payload

RACES = int(os.environ.get("BELLHOP_TEST_RACES", 25))
HOOKS = {"judge": judge_hook.handle, "dialog": dialog_hook.handle, "slack": slack_hook.handle}
SPREAD_SECONDS = 0.03
FORK = multiprocessing.get_context("fork")


class Answerer:
    """A hook in a process of its own, whose user or model says `says` at the time `at`."""

    def __init__(self, role, event, folder, rng, start):
        self.role, self.event = role, event
        self.says = rng.choice(["allow", "allow", "deny", None])
        self.starts_at = start + rng.uniform(0, SPREAD_SECONDS)
        self.at = start + rng.uniform(SPREAD_SECONDS, 2 * SPREAD_SECONDS)
        self.signal = rng.choice([None, None, None, None, signal.SIGKILL, signal.SIGTERM])
        self.will_answer = self.says and not self.signal
        self.given, self.printed = folder / f"{role}.given", folder / f"{role}.printed"
        self.process = FORK.Process(target=self.run)
        self.process.start()

    def run(self):
        """In the child, where nothing that is patched needs undoing."""
        one_shot.ask_model, programs.run, api.call = self.model, self.window, self.slack
        self.workspace = Workspace()
        self.workspace.count = lambda method: None
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        sleep_until(self.starts_at)
        reply = request.closing_on_signal(HOOKS[self.role])(Event(self.event))
        if reply:
            files.write(str(self.printed), replies.decision_in(reply), durable=False)

    def has_decided(self):
        if self.says and time.time() > self.at and not self.given.exists():
            files.write(str(self.given), str(time.time()), durable=False)
        return self.given.exists()

    def model(self, *args):
        sleep_until(self.at + 0.001)
        answer = self.says if self.has_decided() else "unsure"
        return one_shot.ModelReply({"answer": answer, "reason": "Because."})

    def window(self, argv, timeout, cancel, **options):
        while not self.has_decided():
            if cancel():
                return programs.Result(programs.CANCELLED)
            time.sleep(0.002)
        label = {"allow": "Allow once", "deny": "Deny"}[self.says]
        return programs.Result(0, json.dumps({"answer": label}))

    def slack(self, login, method, *args, **arguments):
        if method == "reactions.get" and self.has_decided():
            self.workspace.prompts[0].tap({"allow": "white_check_mark", "deny": "x"}[self.says])
        return self.workspace.call(login, method, *args, **arguments)


def sleep_until(moment):
    time.sleep(max(moment - time.time(), 0))


@pytest.fixture(autouse=True)
def quick(monkeypatch, on_path):
    on_path.add("osascript")
    credential.save(Workspace().login)
    configure(judge={"enforce_denials": True})
    monkeypatch.setattr(Watch, "look", lambda _: Presence(Where.AWAY, 3600))
    monkeypatch.setattr(scope, "objection", lambda event: None)
    monkeypatch.setattr(asking.context, "cause_of", lambda event: asking.Cause())
    monkeypatch.setattr(budget, "_reserve", lambda method: time.time())
    monkeypatch.setattr(conversation, "POLL_SECONDS", 0.002)
    for name in ("TICK_SECONDS", "JUDGE_TICK_SECONDS", "START_SECONDS"):
        monkeypatch.setattr(request, name, 0.002)
    monkeypatch.setattr(timing, "TICK_SECONDS", 0.002)


def disturb(answerers, rng, start, client_says):
    """Sends the signals, and perhaps answers in the terminal. Returns the time of that answer."""
    victims = [each for each in answerers if each.signal]
    moves = [(rng.uniform(0, 2.5 * SPREAD_SECONDS), each) for each in [*victims, None]]
    answered_at = None
    for delay, victim in sorted(moves, key=lambda move: move[0]):
        sleep_until(start + delay)
        if victim and victim.process.is_alive():
            os.kill(victim.process.pid, victim.signal)
            victim.process.join()  # As the client does. A process that is not reaped seems alive.
        elif not victim and rng.random() < 0.4 and have_all_joined(answerers):
            client_says("busy")
            answered_at = time.time()
    return answered_at


def have_all_joined(answerers):
    entries = [
        each for each in ledger.read().values() if each.session == answerers[0].event["session_id"]
    ]
    return bool(entries) and len(entries[0].hooks) == len(answerers)


def race(seed, folder, client_says):
    """Returns who answered."""
    rng, start = random.Random(seed), time.time() + 0.01
    event = payload("PermissionRequest.Bash", session_id=f"race-{seed}")
    client_says("waiting")
    answerers = [Answerer(role, event, folder, rng, start) for role in HOOKS]
    in_terminal_at = disturb(answerers, rng, start, client_says)
    if not (any(each.will_answer for each in answerers) or in_terminal_at):
        sleep_until(start + 3 * SPREAD_SECONDS)
        close(answerers)
    for each in answerers:
        each.process.join(20)
        assert each.process.exitcode in (0, -(each.signal or signal.SIGTERM)), seed
    assert decisions_logged() <= 1, seed
    return winner(answerers, in_terminal_at, seed)


def winner(answerers, in_terminal_at, seed):
    printed = [each for each in answerers if each.printed.exists()]
    if printed:
        (only,) = printed
        assert only.printed.read_text() == only.says, seed
        assert float(only.given.read_text()) < (in_terminal_at or time.time()), seed
        return only.role
    # The terminal keeps the prompt. Only a hook that was killed can have lost an answer.
    assert in_terminal_at or not was_answer_ignored(answerers), seed
    return "terminal"


def was_answer_ignored(answerers):
    was_lost = any(each.signal and each.given.exists() for each in answerers)
    return any(each.will_answer for each in answerers) and not was_lost


def decisions_logged():
    """Since the last race."""
    logged = files.read_text(paths.hooks_file("permission.log"))
    files.write(paths.hooks_file("permission.log"), "", durable=False)
    return logged.count("\tallow\t") + logged.count("\tdeny\t")


def close(answerers):
    """The user presses Esc."""
    for each in answerers:
        each.process.terminate()


def test_one_answer_wins_and_nobody_makes_one_up(tmp_path, client_says):
    winners = []
    for seed in range(RACES):
        (tmp_path / str(seed)).mkdir()
        winners.append(race(seed, tmp_path / str(seed), client_says))
    print({role: winners.count(role) for role in set(winners)})
    assert len(set(winners)) >= 3
