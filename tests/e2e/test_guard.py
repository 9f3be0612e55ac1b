"""The guard in the real client. Under `claude -p`, a call that needs a prompt fails."""

import pytest

from bellhop.client.event import COMMAND_TOOLS
from bellhop.install.source import plugin_names
from tests.e2e.client import wait_for
from tests.e2e.model import call
from tests.support import ROOT, fake_program

pytestmark = pytest.mark.e2e

FROM_CHECKOUT = ("--plugin-dir", ROOT / "plugins/smart-permissions")


@pytest.fixture
def installed(client):
    (client.project / "Makefile").write_text("test release:\n\t@touch ran-$@\n")
    (client.project / "scratch").touch(0o600)
    done = client.run(ROOT / "bin/bellhop", "install")
    assert done.returncode == 0, done.stdout + done.stderr
    return client


def runs(client, target, *flags):
    client.ask(call("Bash", command=f"make {target}"), *flags)
    mark = client.project / f"ran-{target}"
    ran = mark.exists()
    mark.unlink(missing_ok=True)
    return ran


def is_blocked(client, *flags):
    result = client.ask(call("Bash", command="chmod 777 scratch"), *flags)
    return (
        "Bellhop blocked this" in str(result)
        and (client.project / "scratch").stat().st_mode & 0o777 == 0o600
    )


def test_routine_work_runs_and_a_catastrophe_does_not(installed):
    assert runs(installed, "test")
    assert not runs(installed, "release")
    assert is_blocked(installed, "--allowedTools", "Bash")


def test_the_users_own_rules_still_hold(installed):
    for kind in ("deny", "ask"):
        installed.settings(permissions={kind: ["Bash(make test)"]})
        assert not runs(installed, "test")
    installed.settings(permissions={"allow": ["Bash(make release)"]})
    assert runs(installed, "release")


def test_auto_mode_blocks_and_approves_only_reads(installed, home):
    auto = ("--permission-mode", "auto")
    assert is_blocked(installed, *auto)
    assert "Makefile" in str(installed.ask(call("Bash", command="ls"), *auto))
    installed.ask(call("Bash", command="make test"), *auto)
    lines = [
        line.split("\t")
        for line in (home / ".claude/hooks/permission.log").read_text().splitlines()
    ]
    assert [fields[3:5] for fields in lines] == [
        ["chmod 777 scratch", "deny"],
        ["ls", "allow"],
        ["make test", "pass"],
    ]


def test_tool_calls_work_with_the_runtime_deleted(installed, home):
    (home / ".claude/hooks/bellhop/runtime").unlink()
    assert not runs(installed, "test")
    assert runs(installed, "test", "--allowedTools", "Bash")


@pytest.mark.parametrize("folder", [".", *(f"plugins/{name}" for name in plugin_names())])
def test_the_manifests_are_valid(client, folder):
    done = client.run("claude", "plugin", "validate", "--strict", ROOT / folder)
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_tool_that_takes_a_command_is_guarded(client):
    fake_program(client.stand_ins, "pwsh", "echo 7")
    client.env |= {"ENABLE_TOOL_SEARCH": "false", "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}
    client.open().submit("Hello")
    request = wait_for(lambda: next((r for r in client.model.requests if r.get("tools")), None))
    schemas = {tool["name"]: tool.get("input_schema", {}) for tool in request["tools"]}
    with_command = {name for name in schemas if "command" in schemas[name].get("properties", {})}
    assert {"Bash", "Monitor"} <= with_command <= set(COMMAND_TOOLS)


@pytest.fixture
def with_work(client):
    """A project with a remote, and a change that is not committed."""
    client.env |= dict.fromkeys(("GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME", "EMAIL"), "dev")
    history = "echo one > a.txt; git add .; git commit -m one; git init --bare ../origin.git"
    client.run("sh", "-c", f"{history}; git remote add origin ../origin.git; git push origin main")
    (client.project / "a.txt").write_text("mine\n")
    return client


@pytest.mark.parametrize("ending", ["", "; exit 3"])
def test_a_hard_reset_runs_is_told_and_is_undone(with_work, ending):
    terminal = with_work.open(
        "--allowedTools", "Bash", "--permission-mode", "manual", plugins=["smart-permissions"]
    )
    terminal.submit(call("Bash", command=f"git reset --hard{ending}"))
    terminal.wait_for("removed uncommitted work (a.txt)")
    terminal.wait_for("All done.")
    assert "bellhop undo" in terminal.screen()
    assert (with_work.project / "a.txt").read_text() == "one\n"
    with_work.run(ROOT / "bin/bellhop", "undo", "--yes")
    assert (with_work.project / "a.txt").read_text() == "mine\n"


def test_a_force_push_to_main_stops_though_bash_is_allowed(with_work):
    remote = with_work.run("git", "ls-remote", "origin").stdout
    with_work.run("git", "commit", "--amend", "-am", "rewritten")
    push = call("Bash", command="git push --force origin main")
    result = with_work.ask(push, *FROM_CHECKOUT, "--allowedTools", "Bash")
    assert "would overwrite origin/main" in str(result)
    assert with_work.run("git", "ls-remote", "origin").stdout == remote != ""


def test_claude_cannot_undo_unasked(with_work):
    undo = call("Bash", command=f"{ROOT}/bin/bellhop undo --yes")
    result = with_work.ask(undo, *FROM_CHECKOUT, "--allowedTools", "Bash")
    assert "Bellhop: " in str(result)
