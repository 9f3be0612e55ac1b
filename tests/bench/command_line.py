"""The start-up of everyday commands, beside typer's own, and the memory that a full log takes."""

import os
import subprocess
import sys

from bellhop.base import log
from tests.bench.timing import ROOT, environment, goal, medians

BELLHOP = [sys.executable, "-I", ROOT / "bin/bellhop"]
COMMANDS = (["explain", "make test && git push"], ["config"], ["log"], ["unmute"])
LOG_VIEWS = ([], ["--all"], ["--all", "--json"], ["--summary"], ["no such call"])
LINE = (
    "2027-01-04 09:00:00\tshop\tBash\tmake test-{}\tallow\tguard\t[build] it builds the project\n"
)


def measure(home):
    env = environment(home)
    fill_log(home / ".claude/hooks")
    (home / "shop/.git").mkdir(parents=True)
    commands = {"import typer": [sys.executable, "-I", "-c", "import typer"]}
    commands |= {words[0]: [*BELLHOP, *words] for words in COMMANDS}
    times = medians(commands, {}, env, home / "shop", rounds=3, runs=8)
    for name, *_ in COMMANDS:
        yield goal(f"bellhop {name} / import typer", times[name] / times["import typer"], 1.8)
    for words in LOG_VIEWS:
        label = " ".join(["bellhop log", *words])
        yield goal(f"{label}, on 20 MB", peak_megabytes([*BELLHOP, "log", *words], env), 40, " MB")


def fill_log(folder):
    folder.mkdir(parents=True)
    for suffix in ("", ".1", ".2", ".3"):
        with open(folder / f"permission.log{suffix}", "w") as file:
            file.writelines(map(LINE.format, range(log.ROTATE_BYTES // (len(LINE) + 3))))


def peak_megabytes(argv, env):
    """By way of a small Python, since a child starts out with its parent's peak."""
    script = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    done = subprocess.run([sys.executable, "-c", script, *argv], env=env, capture_output=True)
    unit = 1 if os.uname().sysname == "Darwin" else 1024
    return int(done.stdout) * unit / 1e6
