"""The hooks of a prompt as real processes."""

import json
import os
import signal
import subprocess

import pytest

from tests.dialog.mac import is_running
from tests.e2e.client import wait_for
from tests.support import ROOT, bellhop, configure, fake_program, payload, run_script

BASH = payload("PermissionRequest.Bash")


@pytest.fixture
def hanging(home, monkeypatch):
    """Makes dialogs hang. Returns a function that waits for one, for its pid and its hook's."""
    fake_program(home / "bin", "osascript", "echo $$ $PPID > ~/pids; exec sleep 120")
    monkeypatch.setenv("PATH", f"{home}/bin:/bin")
    pids = home / "pids"
    return lambda: map(int, wait_for(lambda: pids.exists() and pids.read_text().split()))


@pytest.mark.parametrize("ending", ["result", "parent", "SIGTERM", "SIGINT", "SIGHUP"])
def test_fault_14_the_dialog_goes_when_the_prompt_does(hanging, home, ending):
    (home / "event").write_text(json.dumps(BASH | {"transcript_path": f"{home}/session.jsonl"}))
    argv = ["/bin/sh", "-c", '"$0" < ~/event; exit', ROOT / "bin/dialog"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as client:
        window, hook = hanging()
        if ending == "result":
            (home / "session.jsonl").write_text(
                '{"message":{"content":[{"type":"tool_result","tool_use_id":"a"}]}}\n'
            )
        elif ending == "parent":
            client.kill()
        else:
            os.kill(hook, signal.Signals[ending])
        assert client.communicate(timeout=20)[0] == b""
    assert not is_running(window)


def test_a_window_that_never_gives_up_is_closed(hanging):
    configure(dialog={"timeout_seconds": 1})
    done = run_script("dialog", payload("PermissionRequest.AskUserQuestion.single"), timeout=20)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert not is_running(next(hanging()))


BAD_INPUT = {
    "empty": lambda: "",
    "cut off": lambda: json.dumps(BASH)[:200],
    "a list": lambda: "[]",
    "nested": lambda: '{"tool_name":"Bash","tool_input":' + "[" * 100_000,
    "nested field": lambda: (
        '{"tool_name":"mcp__a__b","tool_input":{"a":' + "[" * 900 + "]" * 900 + "}}"
    ),
    "wrong types": lambda: dict.fromkeys(BASH, 7),
    "wrong fields": lambda: (
        dict.fromkeys(BASH, ([],)) | {"tool_name": "Bash", "tool_input": {"command": 7}}
    ),
    "huge command": lambda: BASH | {"tool_input": {"command": "frob \u202e" * 2_000_000}},
    "huge edit": lambda: payload(
        "PermissionRequest.Write", tool_input={"file_path": "a", "content": "\n" * 10**7}
    ),
    "many fields": lambda: (
        BASH | {"tool_name": "mcp__a__b", "tool_input": dict.fromkeys(range(500_000))}
    ),
    "huge plan": lambda: payload(
        "PermissionRequest.ExitPlanMode", tool_input={"plan": "\t" * 10**7 + "a"}
    ),
}


@pytest.mark.parametrize("kind", BAD_INPUT)
@pytest.mark.parametrize("script", ["dialog", "judge", "away"])
def test_bad_input_gets_silence(home, script, kind):
    fake_program(home / "bin", "osascript", """echo '{"gaveUp": true}'""")
    fake_program(
        home / "bin",
        "claude",
        """echo '{"structured_output": {"answer": "allow", "reason": ""}}'""",
    )
    done = run_script(script, BAD_INPUT[kind](), env={"PATH": f"{home}/bin:/bin"}, timeout=30)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_deleted_working_directory(home):
    fake_program(home / "bin", "osascript", """echo '{"answer": "Deny"}'""")
    argv = [
        "/bin/sh",
        "-c",
        'mkdir ~/gone; cd ~/gone; rmdir ~/gone; PATH=~/bin exec "$0"',
        ROOT / "bin/dialog",
    ]
    done = subprocess.run(argv, input=json.dumps(BASH), capture_output=True, text=True)
    assert json.loads(done.stdout)["hookSpecificOutput"]["decision"]["behavior"] == "deny"


def scripts_started(event_name):
    """Which of the plugin's hooks for an event get as far as Python, by the launcher's trace."""
    plugin = ROOT / "plugins/interactive-notifications"
    (group,) = json.loads((plugin / "hooks/hooks.json").read_text())["hooks"][event_name]
    started = []
    for entry in group["hooks"]:
        argv = ["/bin/sh", "-x", plugin / "launch", *entry["args"]]
        if "+ exec " in subprocess.run(argv, input="{}", capture_output=True, text=True).stderr:
            started.append(entry["args"][-1])
    return started


def test_a_plain_turn_starts_no_python():
    configure(dialog={"when": "always"})
    assert scripts_started("Stop") == scripts_started("UserPromptSubmit") == []
    configure(dialog={"reply_on_stop": True})
    bellhop("away")
    assert scripts_started("Stop") == ["dialog"]
    assert scripts_started("UserPromptSubmit") == ["away"]
