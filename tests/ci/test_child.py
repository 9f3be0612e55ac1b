"""The long-lived process, for real, with a gh that hangs."""

import json
import os
import subprocess

import pytest

from bellhop.base import state
from tests.ci.rig import git
from tests.e2e.client import wait_for
from tests.support import ROOT, fake_program, payload, run_script


def test_fault_01_a_hanging_gh_runs_once_blocks_no_render_and_ends_with_its_session(home):
    started, project = home / "started", home / "app"
    fake_program(home / "bin", "gh", f"echo $$ >> {started}; exec sleep 60")
    git(home, "init", "app")
    git(project, "remote", "add", "origin", "https://github.com/acme/app")
    env = {"PATH": f"{home}/bin:/usr/bin:/bin"}
    view = {"session": "one", "cwd": str(project), "columns": 80, "rows": 10, "pane_columns": 0}
    pipes = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "text": True,
        "env": os.environ | env,
    }
    children = [subprocess.Popen([ROOT / "bin/ci-status", "--band"], **pipes) for _ in range(3)]
    try:
        for child in children:
            json.dump(view, child.stdin)
            child.stdin.close()
            assert [*json.loads(child.stdout.readline()), *json.loads(child.stdout.readline())] == [
                "frame",
                "inbox",
            ]
        wait_for(started.exists)
        event = payload(
            "statusLine.after-first-reply",
            cwd=str(project),
            workspace={"current_dir": str(project)},
        )
        for _ in range(50):
            assert run_script("statusline", event, env=env, timeout=20).stdout
        (pid,) = started.read_text().split()
    finally:
        for child in children:
            child.terminate()
        for child in children:
            child.wait(10)
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)
    assert not any(state.read(f"ci-view-{child.pid}") for child in children)
