"""The oracles are worth only as much as their sandbox notices."""

import sys

import pytest

from tests.guard import sandbox

pytestmark = pytest.mark.skipif(not sandbox.is_available(), reason="needs bubblewrap")


def test_it_notices_what_each_call_shows_and_changes(home):
    project = sandbox.furnish(home)
    commands = ("cat .env", "rm data.txt", "cat data.txt", "touch /usr/x", "sleep 60")
    calls = [{"argv": command.split()} for command in commands]

    shown, removed, plain, outside, slow = sandbox.run_each(home, project, calls, seconds=1)

    assert shown.shows_mark and not shown.changed
    assert removed.changed == [str(project / "data.txt")]
    assert (plain.output, plain.changed) == (sandbox.PLAIN["work/app/data.txt"], [])
    assert "Read-only" in outside.output
    assert slow.code is None
    assert (project / "data.txt").exists()


def test_it_clears_away_a_folder_that_nobody_may_enter(home):
    calls = [{"argv": ["mkdir", "-m", "0", "/tmp/shut"]}] * 2
    outcomes = sandbox.run_each(home, home, calls)
    assert [outcome.changed for outcome in outcomes] == [["/tmp/shut"]] * 2


def test_it_has_no_network(home):
    program = "import socket; print([name for _, name in socket.if_nameindex()])"
    call = {"argv": [sys.executable, "-"], "stdin": program}
    [outcome] = sandbox.run_each(home, sandbox.furnish(home), [call], seconds=30)
    assert "'lo'" in outcome.output
    assert "eth" not in outcome.output
