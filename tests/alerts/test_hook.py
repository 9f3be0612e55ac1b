"""bin/alert as a process, with its real background process."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from bellhop.base import files, paths, processes
from tests.e2e.client import wait_for
from tests.support import ROOT, configure, fake_program, payload, run_script


@pytest.fixture(autouse=True)
def stand_in(home, monkeypatch):
    """Only stand-ins are on PATH, so that no test speaks or shows anything."""
    monkeypatch.setenv("PATH", str(home / "bin"))
    return lambda name, body: fake_program(home / "bin", name, f"PATH=/usr/bin:/bin; cd; {body}")


def lines(path):
    return files.read_text(str(path)).splitlines()


def test_fault_17_over_ssh_the_reply_carries_the_notification(stand_in, home):
    stand_in("osascript", "touch shown")
    event = payload("PermissionRequest.AskUserQuestion.single")
    done = run_script(
        "alert",
        event,
        env={"SSH_CONNECTION": "yes", "LC_TERMINAL": "iTerm2"},
        start_new_session=True,
    )
    sequence = "\x1b]9;Claude: app has a question. Which database should we use?\a"
    assert json.loads(done.stdout) == {"terminalSequence": sequence}
    assert not (home / "shown").exists()


def test_the_hook_ends_while_its_alert_is_still_being_delivered(stand_in, home):
    stand_in("notify-send", "touch began; while [ ! -e gate ]; do sleep 0.05; done; touch ended")
    assert run_script("alert", payload("Stop")).stdout == ""
    wait_for((home / "began").exists)
    (home / "gate").touch()
    wait_for((home / "ended").exists)


def test_sessions_never_talk_over_each_other(stand_in, home):
    configure(voice={"enabled": True}, alerts={"banner": "off"})
    stand_in("say", "echo start >>speech; sleep 0.5; echo end >>speech")
    for session in "abc":
        run_script("alert", payload("Stop", session_id=session))
    wait_for(lambda: len(lines(home / "speech")) == 6)
    assert lines(home / "speech") == ["start", "end"] * 3


def test_an_alert_is_dropped_when_its_client_has_ended(stand_in, home):
    stand_in("notify-send", "touch shown")
    with subprocess.Popen(["/bin/sh", "-c", ":"]) as client:
        pass
    run_script("alert", payload("Stop"), env={"CLAUDE_PID": str(client.pid)})
    wait_for(lambda: "quiet" in files.read_text(paths.hooks_file("debug.log")))
    assert not (home / "shown").exists()


def test_told_to_end_the_background_process_takes_its_command_with_it(stand_in, home):
    """This is how an uninstall ends it."""
    configure(alerts={"banner": "off", "command": "echo $PPID $$ >pids; exec /bin/sleep 30"})
    run_script("alert", payload("Stop"))
    (pids,) = wait_for(lambda: lines(home / "pids"))
    os.kill(int(pids.split()[0]), signal.SIGTERM)
    wait_for(lambda: not processes.is_running(pids.split()[1]), seconds=10)


def test_a_short_turn_starts_no_process_and_imports_nothing_slow(home):
    now = int(time.time() * 1000)
    files.write_json(f"{paths.claude_dir()}/sessions/{os.getpid()}.json", {"promptedAt": now})
    configure(alerts={"short_turn_seconds": 600})
    done = subprocess.run(
        [sys.executable, "-I", "-X", "importtime", ROOT / "bin/alert"],
        input=json.dumps(payload("Stop")),
        env=os.environ | {"CLAUDE_PID": str(os.getpid())},
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "bellhop.alerts.turns" in imported
    assert imported.isdisjoint({"subprocess", "typing", "datetime"})


def test_a_deleted_working_directory_still_alerts(home):
    (home / "gone").mkdir()
    script = ["/bin/sh", "-c", '/bin/rmdir "$PWD"; exec "$0"', ROOT / "bin/alert"]
    printed = subprocess.check_output(
        script, cwd=home / "gone", input=b'{"tool_name": "Read"}', env=os.environ
    )
    assert b"needs permission" in printed


FIELDS = (
    "session_id",
    "prompt_id",
    "cwd",
    "transcript_path",
    "tool_input",
    "prompt",
    "message",
    "background_tasks",
)
WRONG_TYPES = {key: [5] for key in FIELDS}


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(lambda: "", id="empty"),
        pytest.param(lambda: '{"hook_event_name": "St', id="cut off"),
        pytest.param(lambda: "[" * 100_000, id="nested"),
        pytest.param(lambda: {"hook_event_name": {}, "notification_type": []}, id="no event"),
        *(
            pytest.param(lambda name=name: payload(name) | WRONG_TYPES, id=name)
            for name in (
                "Stop",
                "SessionStart.startup",
                "PermissionRequest.Bash",
                "Notification.permission_prompt",
            )
        ),
        pytest.param(
            lambda: payload("PermissionRequest.Bash", tool_input={"command": "x " * 10**7}),
            id="20 MB",
        ),
    ],
)
def test_bad_input_ends_quietly_and_approves_nothing(data):
    done = run_script("alert", data(), timeout=20)
    assert (done.returncode, done.stderr) == (0, "")
    assert set(json.loads(done.stdout or "{}")) <= {"terminalSequence"} and len(done.stdout) < 500
    assert "error:" not in files.read_text(paths.hooks_file("debug.log"))
