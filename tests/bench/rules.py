"""A search of a very large repository, under 100 rules of which ten are for paths."""

import json
import subprocess
import sys

from tests.bench.timing import ROOT, environment, goal, medians

GUARD = [sys.executable, "-I", ROOT / "bin/guard"]
LISTING = ["git", "ls-files", "-z", "--cached", "--others"]
PATHS = """/private/** payroll/ *.sqlite notes.txt **/customers/*.csv ~/Documents/** //srv/data/**
    packages/p1/internal/** packages/*/vault/* report-20??.xlsx""".split()


def measure(home):
    env = environment(home)
    large = make_repository(home / "large", env)
    rules = {
        "deny": [f"Read({path})" for path in PATHS] + [f"tool{n} --force *" for n in range(30)],
        "ask": [f"git verb{n} *" for n in range(30)],
        "allow": [f"make target{n} *" for n in range(30)],
    }
    (home / ".claude/hooks/bellhop").mkdir(parents=True)
    (home / ".claude/hooks/bellhop/config.json").write_text(json.dumps({"guard": rules}))
    event = search_in(large)
    yield time_approval(event, env)

    (large / "packages/p25/src/m49/.env").write_text("TODO_TOKEN=Zq81madeUpValue9x7Kp\n")
    assert decision(event, env) == "ask"
    (large / "packages/p7/src/notes.txt").write_text("TODO\n")
    assert decision(event, env) == "deny"


def search_in(root):
    search = {"command": "grep -rn TODO packages/*"}
    return {"tool_name": "Bash", "cwd": str(root), "tool_input": search}


def time_approval(event, env):
    assert decision(event, env) == "allow"
    commands = {"git listing": LISTING, "guard": GUARD}
    times = medians(commands, event, env, event["cwd"], rounds=3, runs=4)
    return goal("guard, less one git listing", times["guard"] - times["git listing"], 50, " ms")


def make_repository(root, env):
    """26 packages of 50 folders of 100 files."""
    for number in range(1300):
        folder = root / f"packages/p{number // 50}/src/m{number % 50}"
        folder.mkdir(parents=True)
        for file in range(100):
            (folder / f"f{file}.ts").touch()
    for command in (["git", "init", "-q"], ["git", "add", "."]):
        subprocess.run(command, cwd=root, env=env, check=True)
    return root


def decision(event, env):
    done = subprocess.run(GUARD, input=json.dumps(event), env=env, capture_output=True, text=True)
    return json.loads(done.stdout or "{}").get("hookSpecificOutput", {}).get("permissionDecision")
