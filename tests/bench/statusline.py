"""The status line beside ccstatusline, both showing the same."""

import json
import subprocess
import time

from bellhop.client import status
from bellhop.statusline.settings import PRESETS
from tests.bench.timing import BASELINE, ROOT, environment, goal, medians, npm_peer

PEER_WIDGETS = (
    *(
        "current-working-dir",
        "git-branch",
        "git-status",
        "git-ahead-behind",
        "model",
        "context-bar",
    ),
    *("session-usage", "reset-timer", "weekly-usage", "weekly-reset-timer"),
)
OURS = [ROOT / "bin/statusline"]


def measure(home):
    env = environment(home, COLUMNS="200")
    peer = [npm_peer("ccstatusline", "2.2.30")]
    widgets = [{"id": name, "type": name} for name in PEER_WIDGETS]
    write(
        home / ".config/ccstatusline/settings.json",
        {"version": 4, "lines": [widgets], "defaultSeparator": "|"},
    )
    app = repository(home / "app", 300, env)
    commands = {"bellhop": OURS, "ccstatusline": peer, "python": BASELINE}

    for label, megabytes in (("short transcript", 0), ("200 MB transcript", 200)):
        event = session(app, transcript(home / f"{megabytes}.jsonl", megabytes))
        for argv in (OURS, peer):
            line = draw(argv, event, env, app)
            assert all(fact in line for fact in ("app", "main", "Opus", "░", "74", "31")), line
        ms = medians(commands, event, env, app, rounds=5, runs=5)
        yield goal(
            f"{label}, share of ccstatusline's time", ms["bellhop"] / ms["ccstatusline"], 1 / 5
        )
        yield goal(f"{label}, against Python importing json", ms["bellhop"] / ms["python"], 2, "×")

    config = home / ".claude/hooks/bellhop/config.json"
    write(config, {"statusline": {"segments": PRESETS["full"]}})
    assert "Thanks" in draw(OURS, event, env, app)
    ms = medians({"bellhop": OURS, "python": BASELINE}, event, env, app)
    yield goal(
        "every segment, 200 MB transcript, against Python importing json",
        ms["bellhop"] / ms["python"],
        2,
        "×",
    )
    config.unlink()

    large = repository(home / "large", 100_000, env)
    event = session(large, home / "0.jsonl")
    unseen = ["env", f"CLAUDE_CONFIG_DIR={home}/.claude/no/state", *OURS]
    (home / ".claude/no").write_text(
        "A file in the way of the state folder makes every draw a first one."
    )
    yield goal(
        "100,000 files, first draw",
        medians({"bellhop": unseen}, event, env, large, 2)["bellhop"],
        150,
        " ms",
    )
    yield goal(
        "100,000 files, later draws",
        medians({"bellhop": OURS}, event, env, large, 2)["bellhop"],
        150,
        " ms",
    )
    time.sleep(3)  # For the last count in the background.
    assert "±1" in draw(OURS, event, env, large)
    time.sleep(3)


def repository(folder, file_count, env):
    for number in range(file_count):
        write(folder / f"package{number // 100}/module{number}.json", number % 100)
    git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    for args in (["init", "-q", "-b", "main"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *args], cwd=folder, env=env, check=True)
    write(folder / "package0/module0.json", "changed")
    time.sleep(
        1
    )  # Git rereads files that are no older than its index, which is no repository's usual state.
    subprocess.run([*git, "status"], cwd=folder, env=env, check=True, capture_output=True)
    return folder


def transcript(path, megabytes):
    captured = (ROOT / "tests/payloads/transcript.jsonl").read_bytes()
    path.write_bytes(captured * (megabytes * 1_000_000 // len(captured) + 1))
    return path


def session(folder, transcript_path):
    event = json.loads((ROOT / "tests/payloads/statusLine.after-first-reply.json").read_text())
    event["workspace"] |= {"current_dir": str(folder), "project_dir": str(folder)}
    # Given the limits, the peer has no need to ask the network for them.
    limits = status.sample_fields()["rate_limits"]
    return event | {
        "cwd": str(folder),
        "transcript_path": str(transcript_path),
        "rate_limits": limits,
    }


def draw(argv, event, env, cwd):
    return subprocess.check_output(argv, input=json.dumps(event), env=env, cwd=cwd, text=True)


def write(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))
