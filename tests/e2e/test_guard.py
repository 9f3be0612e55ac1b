"""The installed guard, deciding calls in the real client. Under `claude -p`, a call that needs a prompt fails."""

import pytest

from bellhop.install.source import plugin_names
from tests.e2e.model import call
from tests.support import ROOT

pytestmark = pytest.mark.e2e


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
    return "Bellhop blocked this" in str(result) and (client.project / "scratch").stat().st_mode & 0o777 == 0o600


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
    lines = [line.split("\t") for line in (home / ".claude/hooks/permission.log").read_text().splitlines()]
    assert [fields[3:5] for fields in lines] == [["chmod 777 scratch", "deny"], ["ls", "allow"], ["make test", "pass"]]


def test_tool_calls_work_with_the_runtime_deleted(installed, home):
    (home / ".claude/hooks/bellhop/runtime").unlink()
    assert not runs(installed, "test")
    assert runs(installed, "test", "--allowedTools", "Bash")


@pytest.mark.parametrize("folder", [".", *(f"plugins/{name}" for name in plugin_names())])
def test_the_manifests_are_valid(client, folder):
    done = client.run("claude", "plugin", "validate", "--strict", ROOT / folder)
    assert done.returncode == 0, done.stdout + done.stderr
