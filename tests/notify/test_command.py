"""The channel that runs the user's own command."""

import json

import pytest

from bellhop.base import files, paths
from tests.support import bellhop, configure


@pytest.fixture
def given(desk, fp):
    """What the command `page-me` has read. It also notes when."""
    read = []
    fp.register(
        ["/bin/sh", "-c", "page-me"],
        stdin_callable=lambda line: read.append(json.loads(line) | {"when": desk.now}),
    )
    return read


def test_the_command_gets_the_alert_as_masked_json(desk, given):
    configure(alerts={"command": "page-me"})
    asked = desk.now
    desk.send("PermissionRequest.Bash", tool_input={"command": "TOKEN=hunter2 echo $(id) 'é'"})
    assert given[0].pop("when") - asked < 2
    assert given == [
        {
            "event": "permission",
            "headline": "app needs permission",
            "detail": "Bash: TOKEN=*** echo $(id) 'é'",
            "name": "app",
            "session_id": "one",
            "time": int(asked),
        }
    ]


def test_it_can_wait_until_the_user_is_long_away(desk, given):
    configure(alerts={"command": "page-me", "command_away_seconds": 120})
    desk.leave()
    desk.send("Stop")
    assert 120 <= given[0]["when"] - desk.left < 130


def test_it_is_chosen_by_event_like_any_channel(desk, given):
    configure(alerts={"command": "page-me", "finished": ["banner"]})
    desk.send("Stop")
    assert (len(desk.banners), given) == (1, [])


def test_a_failure_is_logged_without_the_commands_secret(desk, fp):
    command = "page-me --token hunter2hunter2"
    configure(alerts={"command": command})
    fp.register(["/bin/sh", "-c", command], returncode=7, stderr="refused hunter2hunter2")
    desk.send("Stop")
    logged = files.read_text(paths.hooks_file("debug.log"))
    assert "command: your command exited with 7. refused" in logged and "hunter2" not in logged


def test_the_trial_runs_it_in_a_real_shell(real_programs, home):
    assert "alerts.command" in str(bellhop("try", "command").exception)
    configure(alerts={"command": "cat > ~/sample"})
    assert "took a sample" in bellhop("try", "command").output
    assert json.loads((home / "sample").read_text())["event"] == "finished"
