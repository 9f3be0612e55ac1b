"""What a checkpoint adds to the guard, beside one `git status`, and how the store grows."""

import json
import os
import subprocess
import sys
from unittest import mock

from tests.bench.timing import ROOT, environment, goal, medians
from tests.checkpoints.workshop import GIT_CONFIG, Session, write

GUARD = [sys.executable, "-I", ROOT / "bin/guard"]
CHANGED = 30
OFF = '{"checkpoints": {"enabled": false}}'


def measure(home):
    write(home, {".gitconfig": GIT_CONFIG, "off/hooks/bellhop/config.json": OFF})
    small = repository(home, 1_000)
    yield time_before(home, small, rounds=4)
    time_after(home, small)
    yield time_before(home, repository(home, 100_000), rounds=1)
    yield goal("1,000 checkpoints of 30 changed files", grow(home, small), 50, " MB")


def text(number):
    return f"export const value = {number};\n" * 70


def repository(home, count):
    """Files of about 2 KB, of which 30 are changed and 5 are untracked."""
    project = home / f"work/{count}"
    write(project, {f"src/{n // 100}/{n}.ts": text(n % 1000) for n in range(count)})
    first = "git init -q && git add . && git commit -qm first && sleep 1 && git status"
    subprocess.run(first, shell=True, cwd=project, env=environment(home), capture_output=True)
    write(project, {f"src/0/{n}.ts": text(-n) + "//" for n in range(CHANGED)})
    write(project, {f"new{n}.ts": text(n) for n in range(5)})
    return project


def event(project, name):
    session = Session(project)
    session.input = {"command": "python3 scripts/generate.py"}
    return session.event(name)


def time_before(home, project, rounds):
    commands = {
        "git status": ["git", "status", "--porcelain"],
        "with": ["env", *GUARD],
        "without": ["env", f"CLAUDE_CONFIG_DIR={home}/off", *GUARD],
    }
    ms = medians(commands, event(project, "PreToolUse"), environment(home), project, rounds, 5)
    label = f"added before a command, {int(project.name):,} files"
    return goal(label, ms["with"] - ms["without"], round(1.5 * ms["git status"] + 15), " ms")


def time_after(home, project):
    """The hook after the command has no goal. It runs only when a checkpoint was taken."""
    write(home, {"after.json": json.dumps(event(project, "PostToolUse"))})
    both = {"before and after": ["sh", "-c", '"$@" && "$@" < ~/after.json', "sh", *GUARD]}
    medians(both, event(project, "PreToolUse"), environment(home), project, 1, 10)


def grow(home, project):
    """Each command rewrites one of the changed files."""
    store = home / "grown/hooks/bellhop/checkpoints"
    with mock.patch.dict(
        os.environ, environment(home, CLAUDE_CONFIG_DIR=str(home / "grown")), clear=True
    ):
        session = Session(project)
        for number in range(1000):
            session.before("python3 scripts/generate.py")
            write(project, {f"src/0/{number % CHANGED}.ts": text(number) + "// again"})
            session.after()
    assert len(list(store.glob("records/*.json"))) == 1000
    return sum(path.stat().st_blocks * 512 for path in store.rglob("*")) / 1e6
