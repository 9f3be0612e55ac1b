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
    for count in (1_000, 100_000):
        yield from time_one(home, repository(home, count), count)
    yield goal("1,000 checkpoints of 30 changed files", grow(home, home / "work/1000"), 50, " MB")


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


def time_one(home, project, count):
    session = Session(project)
    session.input = {"command": "python3 scripts/generate.py"}
    commands = {
        "git status": ["git", "status", "--porcelain"],
        "with": ["env", *GUARD],
        "without": ["env", f"CLAUDE_CONFIG_DIR={home}/off", *GUARD],
    }
    ms = medians(commands, session.event("PreToolUse"), environment(home), project, 3, 6)
    allowed = round(1.5 * ms["git status"] + 15)
    yield goal(
        f"added before a command, {count:,} files", ms["with"] - ms["without"], allowed, " ms"
    )

    # The hook after the command has no goal. It runs only when a checkpoint was taken.
    write(home, {"after.json": json.dumps(session.event("PostToolUse"))})
    both = ["sh", "-c", '"$@" && "$@" < ~/after.json', "sh", *GUARD]
    medians(
        {"before and after": both}, session.event("PreToolUse"), environment(home), project, 2, 5
    )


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
