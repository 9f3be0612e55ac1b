"""One turn with one approved call in the real client, with all plugins on, beside the release.

It counts each start of Python, and the processor time of that process and the programs that it
waits for. The CI band's child, which starts with the session, and `launch` itself are left out.
"""

import shutil
import site
import subprocess
import sys
import sysconfig
import time
import venv
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from tests.bench.timing import ROOT, goal
from tests.e2e.client import Client, wait_for
from tests.e2e.model import Model, call, follow_prompt

RELEASE = "44b2406"
TURNS = 5
QUIET_SECONDS = 1
# Python takes this script for itself, so what it starts through `sys.executable` is counted too.
TIMED_PYTHON = """#!/bin/bash
case $2 in -m) name=$3 ;; *) name=${{2##*/}} ;; esac
echo "$name" >>"{log}.starts"
TIMEFORMAT="$name %3U %3S"
run() {{ (exec -a "$0" "{python}" "$@" 2>&3); }}
{{ time run "$@"; }} 3>&2 2>>"{log}.times"
"""


class Side:
    """A copy of Bellhop whose Python is timed, with a client that has all of its plugins."""

    def __init__(self, name, folder, model):
        self.name, self.log, self.turns = name, folder / "log", []
        self.add_timed_python(folder)
        self.client = Client(folder / "home", model)
        self.client.settings(statusLine={"type": "command", "command": f"{folder}/bin/statusline"})
        plugins = [path.parents[1] for path in folder.glob("plugins/*/.claude-plugin/plugin.json")]
        flags = [word for plugin in plugins for word in ("--plugin-dir", plugin)]
        self.terminal = self.client.open("--permission-mode", "default", *flags)

    def add_timed_python(self, folder):
        base = folder / ".venv"
        venv.create(base, symlinks=True)
        packages = sysconfig.get_path("purelib", "venv", vars={"base": base})
        Path(packages, "bellhop.pth").write_text(f"{folder}/lib\n{site.getsitepackages()[0]}\n")
        python = base / "bin/python"
        python.unlink()
        python.write_text(TIMED_PYTHON.format(log=self.log, python=Path(sys.executable).resolve()))
        python.chmod(0o755)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder / "lib"], check=True)

    def take_turn(self):
        """Notes the starts and the milliseconds of each script."""
        for kind in ("starts", "times"):
            Path(f"{self.log}.{kind}").write_text("")
        results = len(self.client.model.tool_results())
        self.terminal.submit(call("Bash", command="mkdir -p build"))
        wait_for(
            lambda: len(self.client.model.tool_results()) > results, explain=self.terminal.screen
        )
        self.wait_until_quiet()
        milliseconds = Counter()
        for script, user, system in self.read("times"):
            milliseconds[script] += 1000 * (float(user) + float(system))
        self.turns.append((Counter(script for (script,) in self.read("starts")), milliseconds))

    def wait_until_quiet(self):
        seen = None
        while seen != self.read("starts") + self.read("times"):
            seen = self.read("starts") + self.read("times")
            time.sleep(QUIET_SECONDS)

    def read(self, kind):
        return [line.split() for line in Path(f"{self.log}.{kind}").read_text().splitlines()]

    def report(self):
        """Prints the median turn, and returns its milliseconds."""
        decisions = (self.client.home / ".claude/hooks/permission.log").read_text()
        assert decisions.count("\tallow\t") == len(self.turns), decisions
        # The first turn also holds the session's start.
        starts, spent = sorted(self.turns[1:], key=lambda turn: turn[1].total())[TURNS // 2]
        total = spent.total()
        parts = (f"{script} ×{count} {spent[script]:.0f} ms" for script, count in starts.items())
        print(f"   {self.name}: {starts.total()} starts, {total:.0f} ms ({', '.join(parts)})")
        return total


def measure(home):
    subprocess.run(["make", "--silent", ".tools/bin/claude"], cwd=ROOT, check=True)
    with ExitStack() as stack:
        sides = [
            open_side("this checkout", copy_checkout(home / "checkout"), stack),
            open_side(f"release {RELEASE}", copy_release(home / "release"), stack),
        ]
        # Taking turns spreads the machine's noise over both.
        for side in sides * (TURNS + 1):
            side.take_turn()
    ours, theirs = (side.report() for side in sides)
    yield goal("share of the release's processor time", ours / theirs, 0.5)


def open_side(name, folder, stack):
    model = stack.enter_context(Model())
    stack.callback(model.shutdown)
    model.script = reply_after_a_moment
    side = Side(name, folder, model)
    stack.callback(side.terminal.close)
    return side


def reply_after_a_moment(request):
    time.sleep(0.5)  # With instant replies, the client would draw the status line only once.
    return follow_prompt(request)


def copy_checkout(folder):
    for part in ("bin", "lib", "plugins"):
        shutil.copytree(ROOT / part, folder / part)
    return folder


def copy_release(folder):
    folder.mkdir()
    archive = subprocess.check_output(
        ["git", "archive", RELEASE, "bin", "lib", "plugins"], cwd=ROOT
    )
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder
