"""Upgrading from the first release, and uninstalling under an open session, in the real client."""

import json
import subprocess
import sys

import pytest

from bellhop import __version__
from tests.e2e.client import wait_for
from tests.e2e.model import call
from tests.e2e.test_slack import Slack
from tests.support import ROOT, fake_program, payload

pytestmark = pytest.mark.e2e

FIRST_RELEASE = "44b2406"
POLICY = "Allow anything that only frobs."
STORED = ("bellhop/config.json", "bellhop/policy.md", "bellhop/slack.json", "permission.log")
PLUGINS = ("--only", "smart-permissions,alerts,statusline")


def succeed(client, *argv, **options):
    done = client.run(*argv, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def slack():
    with Slack() as server:
        yield server
        server.shutdown()


@pytest.fixture
def first_release(home):
    """The command line of the first release. It borrows this checkout's libraries."""
    folder = home / "first-release"
    folder.mkdir()
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, "this test needs the whole history: git fetch --unshallow"
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return ["env", f"PYTHONPATH={folder}/lib", sys.executable, folder / "bin/bellhop"]


def test_what_the_first_release_stored_is_whole_and_in_force(client, home, first_release, slack):
    bellhop, hooks = home / ".local/bin/bellhop", home / ".claude/hooks"
    succeed(client, *first_release, "install", *PLUGINS)
    assert succeed(client, bellhop, "--version") == "bellhop 0.1.0\n"
    succeed(client, bellhop, "config", "add", "guard.deny", "touch *", "--advice", "use frob")
    succeed(client, bellhop, "config", "set", "statusline.segments", "cost")
    (hooks / "bellhop/policy.md").write_text(POLICY)
    webhook = {"BELLHOP_SLACK_WEBHOOK": slack.logins["webhook"].webhook}
    succeed(client, bellhop, "slack", "setup", env=client.env | webhook)
    client.ask(call("Bash", command="ls -a"))
    stored = {name: (hooks / name).read_bytes() for name in STORED}

    shown = succeed(client, ROOT / "bin/bellhop", "install")

    assert f"Bellhop went from 0.1.0 to {__version__}. What changed:" in shown
    assert "sample events" not in shown
    assert {name: (hooks / name).read_bytes() for name in STORED} == stored
    listed = json.loads(succeed(client, "claude", "plugin", "list", "--json"))
    assert [entry["version"] for entry in listed if "@bellhop" in entry["id"]] == [__version__] * 3
    assert_in_force(client, slack)


def assert_in_force(client, slack):
    bellhop = client.home / ".local/bin/bellhop"
    assert "use frob" in str(client.ask(call("Bash", command="touch a"), "--allowedTools", "Bash"))
    logged = succeed(client, bellhop, "log", "--json").splitlines()
    assert [json.loads(line)["call"] for line in logged] == ["ls -a", "touch a"]

    line = json.loads((client.home / ".claude/settings.json").read_text())["statusLine"]["command"]
    event = json.dumps(payload("statusLine.after-first-reply"))
    drawn = succeed(client, "sh", "-c", line, input=event)
    assert ("$" in drawn, "%" in drawn) == (True, False)

    succeed(client, bellhop, "slack", "send", "Upgraded")
    assert "Upgraded" in json.dumps(slack.messages[-1])

    terminal = client.open("--permission-mode", "manual")
    terminal.submit(call("Bash", command="frob it"))
    wait_for(lambda: POLICY in json.dumps(client.model.requests), explain=terminal.screen)


def test_uninstalling_under_an_open_session_leaves_no_process_and_no_state(client, home):
    def running():
        listing = succeed(client, "ps", "-eww", "-o", "args=").splitlines()
        return [line for line in listing if f"{home}/.claude/hooks/bellhop" in line]

    fake_program(client.stand_ins, "ioreg", """echo '"HIDIdleTime" = 900000000000'""")
    fake_program(client.stand_ins, "osascript", "touch ~/dialog-open; exec sleep 100")
    client.run("git", "remote", "add", "origin", "https://github.com/example/app")
    succeed(client, ROOT / "bin/bellhop", "install")
    terminal = client.open("--permission-mode", "manual")
    terminal.submit(call("Bash", command="git push"))
    wait_for((home / "dialog-open").exists, explain=terminal.screen)
    wait_for(lambda: "--band" in str(running()), explain=running)

    succeed(client, home / ".local/bin/bellhop", "uninstall")

    assert running() == []
    terminal.press("Escape")
    terminal.wait_for("Interrupted")
    terminal.submit("Go on")
    terminal.wait_for("All done.")
    assert running() == []
    assert not (home / ".claude/hooks/bellhop/state").exists()
