"""The status line beside CCometixLine and ccstatusline, and in a very large repository."""

import ctypes
import json
import os
import subprocess
import sys
import time
from contextlib import suppress

from bellhop.client import status
from bellhop.statusline.settings import PRESETS
from tests.bench.timing import BASELINE, ROOT, TOOLS, environment, goal, medians, npm_peer

# ccstatusline's widgets for what Bellhop's default line shows.
PEER_WIDGETS = """current-working-dir git-branch git-status git-ahead-behind model context-bar
    session-usage reset-timer weekly-usage weekly-reset-timer""".split()
OURS = [ROOT / "bin/statusline"]
LARGE_FILES = 130_000
BUSY_SECONDS = 15
PR_SET_CHILD_SUBREAPER = 36


def measure(home):
    env = environment(home, COLUMNS="200")
    yield from beside_the_peers(home, env)
    if sys.platform == "linux":
        yield from in_a_large_repository(home, env)


def beside_the_peers(home, env):
    commands = {"bellhop": OURS, "CCometixLine": [ccometixline()]}
    app = repository(home / "app", 300, env)
    event = session(app, transcript(home / "short.jsonl", 0))
    for argv in commands.values():
        assert_shows(draw(argv, event, env, app), "app", "main", "Opus", "%")
    ms = medians(commands, event, env, app, rounds=10)
    yield goal("against CCometixLine", ms["bellhop"] / ms["CCometixLine"], 1.4, "×")

    commands = {"bellhop": OURS, "ccstatusline": [ccstatusline(home)]}
    for argv in commands.values():
        assert_shows(draw(argv, event, env, app), "app", "main", "Opus", "░", "74", "31")
    ms = medians(commands, event, env, app, rounds=3, runs=5)
    yield goal("share of ccstatusline's time", ms["bellhop"] / ms["ccstatusline"], 1 / 9)

    config = home / ".claude/hooks/bellhop/config.json"
    write(config, {"statusline": {"segments": PRESETS["full"]}})
    event = session(app, transcript(home / "long.jsonl", 200))
    assert_shows(draw(OURS, event, env, app), "Thanks")
    ms = medians({"bellhop": OURS, "python": BASELINE}, event, env, app, rounds=3)
    label = "every segment, 200 MB transcript, against Python importing json"
    yield goal(label, ms["bellhop"] / ms["python"], 2, "×")
    config.unlink()


def in_a_large_repository(home, env):
    """A busy turn: each second, Claude changes one more file and the client redraws the line."""
    large = repository(home / "large", LARGE_FILES, env)
    event = session(large, home / "short.jsonl")
    adopt_orphans(True)
    before, began, slowest = work_of_children(), time.monotonic(), 0
    for second in range(1, BUSY_SECONDS + 1):
        write(large / f"package1/module{100 + second}.json", "changed")
        started = time.monotonic()
        draw(OURS, event, env, large)
        slowest = max(slowest, time.monotonic() - started)
        time.sleep(max(began + second - time.monotonic(), 0))
    wait_for_orphans()
    share = (work_of_children() - before) / (time.monotonic() - began)
    assert_shows(draw(OURS, event, env, large), f"±{BUSY_SECONDS + 1} ")
    adopt_orphans(False)
    yield goal(f"{LARGE_FILES:,} files, share of a core in a busy turn", 100 * share, 10, "%")
    yield goal(f"{LARGE_FILES:,} files, the slowest draw", 1000 * slowest, 150, " ms")
    time.sleep(2)  # For the count that the last draw started.


def adopt_orphans(wanted):
    """Makes the counting process our child once its parent ends, so that its time is counted."""
    assert ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, int(wanted), 0, 0, 0) == 0


def wait_for_orphans():
    with suppress(ChildProcessError):
        while True:
            os.wait()


def work_of_children():
    return os.times().children_user + os.times().children_system


def ccometixline():
    """Its native program, which its installer also has the client run, without Node."""
    scope = TOOLS / "peers/@cometix/ccline/node_modules/@cometix"
    if not scope.exists():
        npm_peer("@cometix/ccline", "1.1.2")
    program = min(scope.glob("ccline-*/ccline"), key=lambda path: "musl" in str(path))
    program.chmod(0o755)
    return program


def ccstatusline(home):
    widgets = [{"id": name, "type": name} for name in PEER_WIDGETS]
    settings = {"version": 4, "lines": [widgets], "defaultSeparator": "|"}
    write(home / ".config/ccstatusline/settings.json", settings)
    return npm_peer("ccstatusline", "2.2.30")


def repository(folder, file_count, env):
    write(first := folder / "package0/module0.json", 0)
    git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]

    def run(*args, input=""):
        return subprocess.check_output([*git, *args], input=input, cwd=folder, env=env, text=True)

    run("init", "-b", "main")
    blob = run("hash-object", "-w", first).strip()
    names = (f"package{number // 100}/module{number}.json" for number in range(file_count))
    run("update-index", "--index-info", input="".join(f"100644 {blob}\t{name}\n" for name in names))
    run("checkout-index", "--all", "--force", "--index")
    run("commit", "-qm", "Start")
    write(first, "changed")
    time.sleep(1)  # Git rereads files that are no older than its index, which is not usual.
    run("status")
    return folder


def transcript(path, megabytes):
    captured = (ROOT / "tests/payloads/transcript.jsonl").read_bytes()
    path.write_bytes(captured * (megabytes * 1_000_000 // len(captured) + 1))
    return path


def session(folder, transcript_path):
    event = json.loads((ROOT / "tests/payloads/statusLine.after-first-reply.json").read_text())
    event["workspace"] |= {"current_dir": str(folder), "project_dir": str(folder)}
    # Given the limits, ccstatusline has no need to ask the network for them.
    event["rate_limits"] = status.sample_fields()["rate_limits"]
    return event | {"cwd": str(folder), "transcript_path": str(transcript_path)}


def draw(argv, event, env, cwd):
    return subprocess.check_output(argv, input=json.dumps(event), env=env, cwd=cwd, text=True)


def assert_shows(line, *facts):
    assert all(fact in line for fact in facts), line


def write(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))
