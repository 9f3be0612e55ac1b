import subprocess
import time

import pytest

from bellhop.ci.mod import announcer
from tests.ci.rig import Clock, git
from tests.ci.world import World


@pytest.fixture
def clock(monkeypatch):
    simulated = Clock()
    monkeypatch.setattr(time, "time", lambda: simulated.now)
    return simulated


@pytest.fixture
def alerts(monkeypatch):
    raised = []
    monkeypatch.setattr(announcer, "ci_finished", lambda *alert: raised.append(alert))
    return raised


@pytest.fixture
def world(fp, clock, alerts):
    """A fake gh that takes half a simulated second. Set `failure` to (code, error) to break it."""
    world = World()
    world.calls, world.failure = [], None

    def answer(process):
        world.calls.append(list(process.args[1:]))
        code, out, err = (
            (world.failure[0], "", world.failure[1])
            if world.failure
            else world.gh(list(process.args))
        )
        clock.now += 0.5
        process.stdout.write(out)
        process.stderr.write(err)
        process.returncode = code

    fp.register(["gh", fp.any()], callback=answer)
    fp.pass_command(["git", fp.any()])
    fp.keep_last_process(True)
    return world


@pytest.fixture
def project(home, world, monkeypatch):
    """A checkout on the branch `fix`, whose pushes go to a local folder."""
    folder = home / "app"
    subprocess.run(["git", "init", "-q", "--bare", home / "origin.git"], check=True)
    subprocess.run(["git", "init", "-q", "-b", "fix", folder], check=True)
    git(folder, "remote", "add", "origin", world.url)
    git(folder, "remote", "set-url", "--push", "origin", home / "origin.git")
    git(folder, "commit", "--allow-empty", "-m", "Fix")
    world.head = git(folder, "rev-parse", "HEAD")
    monkeypatch.chdir(folder)
    return folder
