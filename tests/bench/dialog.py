"""From starting the hook to the start of the dialog's program, for a user who is away."""

import json
import os
import statistics
import subprocess
import time

from tests.bench.timing import ROOT, environment, goal
from tests.support import fake_program, payload

RUNS = 25
IDLE = """case "$*" in *IOHIDSystem*) echo '"HIDIdleTime" = 90000000000';; esac"""


def write_transcript(path, megabytes):
    """The last request is at the very start, which is the slowest place for it."""
    request = {"type": "user", "origin": {"kind": "human"}, "message": {"content": "Push it"}}
    output = {
        "type": "user",
        "message": {"content": [{"type": "tool_result", "content": "x" * 2000}]},
    }
    with open(path, "w") as file:
        file.write(json.dumps(request, separators=(",", ":")) + "\n")
        file.writelines([json.dumps(output) + "\n"] * int(megabytes * 500))


def time_to_window(home, scripts):
    """Compares the time of a file that the stand-in makes with that of one made beforehand."""
    env = environment(home, PATH=f"{home}/bin")
    (home / "started").touch()
    hooks = []
    for script in scripts:
        with open(home / "event.json") as event:
            hooks.append(subprocess.Popen([ROOT / "bin" / script], stdin=event, env=env))
    assert [hook.wait() for hook in hooks] == [0] * len(hooks)
    milliseconds = (os.stat(home / "opened").st_mtime - os.stat(home / "started").st_mtime) * 1000
    (home / "opened").unlink()
    return milliseconds


def measure(home):
    fake_program(home / "bin", "ioreg", IDLE)
    fake_program(home / "bin", "osascript", """: > "$HOME/opened"; echo '{"gaveUp": true}'""")
    (home / "app").mkdir()
    event = payload(
        "PermissionRequest.Bash", cwd=f"{home}/app", transcript_path=f"{home}/session.jsonl"
    )
    event["tool_input"] = {"command": "git push origin main"}
    for megabytes in (0.1, 200):
        write_transcript(home / "session.jsonl", megabytes)
        for label, scripts in (("alone", ["dialog"]), ("beside the judge", ["dialog", "judge"])):
            times = []
            for _ in range(RUNS):
                (home / "event.json").write_text(
                    json.dumps(event | {"prompt_id": str(time.time())})
                )
                times.append(time_to_window(home, scripts))
            yield goal(
                f"dialog {label}, {megabytes:g} MB transcript", statistics.median(times), 200, " ms"
            )
        event["session_id"] += "-next"  # A session that has had no judge.
