"""The time above each message, in the real client."""

import json
import re
import time
from datetime import datetime, timedelta, timezone

import pytest

from tests.e2e.client import wait_for
from tests.e2e.model import call

pytestmark = pytest.mark.e2e

HOURS_AHEAD = 12 - time.gmtime().tm_hour  # About noon there, so the date cannot change.
ZONE = timezone(timedelta(hours=HOURS_AHEAD))


@pytest.fixture(autouse=True)
def far_from_midnight(client):
    client.env["TZ"] = f"TEST{-HOURS_AHEAD:+}"


def label_above(terminal, message):
    def find():
        return re.search(rf"⏱ ([-\d: ]*\d) *\n❯ {message}", terminal.screen())

    return wait_for(find, explain=terminal.screen)[1]


def leave(terminal):
    terminal.submit("/exit")
    wait_for(lambda: not terminal.screen())


def test_times_hold_through_a_resize_a_reload_and_a_resume(client):
    terminal = client.open(plugins=["time"])
    terminal.submit("First")
    first = label_above(terminal, "First")
    (path,) = client.home.glob(".claude/projects/*/*.jsonl")
    typed = next(
        line for line in map(json.loads, path.read_text().splitlines()) if line["type"] == "user"
    )
    assert first == f"{datetime.fromisoformat(typed['timestamp']).astimezone(ZONE):%H:%M:%S}"
    time.sleep(1)
    terminal.submit("Second")
    second = label_above(terminal, "Second")
    assert second > first

    terminal.resize(60)
    terminal.submit("/reload-plugins")
    terminal.wait_for("Reloaded")
    assert (label_above(terminal, "First"), label_above(terminal, "Second")) == (first, second)

    leave(terminal)
    path.write_text(path.read_text().replace(typed["timestamp"], "2020" + typed["timestamp"][4:]))
    for index in client.home.glob(".claude/hooks/bellhop/state/sent-*"):
        index.unlink()
    resumed = client.open("--continue", plugins=["time"])
    assert label_above(resumed, "Second") == second
    assert re.fullmatch(rf"2020-\d\d-\d\d {first}", label_above(resumed, "First"))


def test_a_fork_keeps_the_times_of_the_messages_that_it_inherits(client):
    terminal = client.open(plugins=["time"])
    terminal.submit("First")
    first = label_above(terminal, "First")
    terminal.wait_for("All done.")
    leave(terminal)
    fork = client.open("--continue", "--fork-session", plugins=["time"])
    time.sleep(27)  # Until the plugin has stopped waiting for the fork's transcript.
    fork.submit("Second")
    assert label_above(fork, "First") == first


@pytest.mark.parametrize("busy_with", ["a tool", "its reply"])
def test_a_queued_prompt_shows_when_it_was_typed(client, busy_with):
    gate = client.project / "gate"
    if busy_with == "its reply":
        client.model.script = lambda request: (
            wait_for(gate.exists, 60) and {"type": "text", "text": "All done."}
        )
    terminal = client.open(
        "--permission-mode", "default", "--allowedTools", "Bash", plugins=["time"]
    )
    terminal.submit(call("Bash", command="until test -e gate; do sleep 0.1; done"))
    wait_for(lambda: client.model.requests)
    time.sleep(1)
    before = f"{datetime.now(ZONE):%H:%M:%S}"
    terminal.submit("Queued")
    terminal.wait_for("❯ Queued")
    time.sleep(2)
    after = f"{datetime.now(ZONE):%H:%M:%S}"
    time.sleep(2)
    gate.touch()
    terminal.wait_for("All done.")
    assert before <= label_above(terminal, "Queued") <= after
