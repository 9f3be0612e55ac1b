"""`bellhop install` and `bellhop uninstall`, with the real client."""

import json
import os
import shutil
import subprocess

import pytest

from bellhop.install.source import plugin_names
from tests.e2e.model import call
from tests.install.helpers import BLOCKED, snapshot
from tests.support import ROOT, payload

pytestmark = pytest.mark.e2e

FEW = ("--only", "smart-permissions,statusline")  # The client takes a second for each plugin.
THEIRS = {
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]},
    "someFutureKey": {"café": [1, None]},
    "statusLine": {"type": "command", "command": "echo mine", "padding": 1},
}


@pytest.fixture
def settings(home, client):
    return home / ".claude/settings.json"


def bellhop(client, *args):
    done = client.run(ROOT / "bin/bellhop", *args)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def enabled(client):
    listed = json.loads(client.run("claude", "plugin", "list", "--json").stdout)
    return {
        entry["id"].split("@")[0]
        for entry in listed
        if entry["id"].endswith("@bellhop") and entry["enabled"]
    }


def logged_calls(home):
    return [
        line.split("\t")[3]
        for line in (home / ".claude/hooks/permission.log").read_text().splitlines()
    ]


def test_a_second_install_changes_nothing(client, home):
    bellhop(client, "install")
    assert enabled(client) == set(plugin_names())
    before = snapshot(home)
    for command in (ROOT / "bin/bellhop", home / ".local/bin/bellhop"):
        assert client.run(command, "install").stdout.startswith("Nothing to change.")
    assert snapshot(home) == before


def test_a_dry_run_names_each_change_and_makes_none(client, home):
    for verb in ("install", "uninstall"):
        before = snapshot(home)
        planned = bellhop(client, verb, "--dry-run").replace("Would", "✓")
        assert snapshot(home) == before
        assert "plugin" in planned
        assert bellhop(client, verb).startswith(planned)


def test_the_choice_of_plugins_lasts(client, settings):
    bellhop(client, "install", "--only", "time,alerts", "--only", "statusline")
    client.run("claude", "plugin", "disable", "alerts@bellhop")
    bellhop(client, "install")
    assert enabled(client) == {"time", "statusline"}
    bellhop(client, "install", "--only", "time")
    assert enabled(client) == {"time"}
    assert "statusLine" not in json.loads(settings.read_text())
    bellhop(client, "install", "--only", "all")
    assert enabled(client) == set(plugin_names())


def test_without_the_client_the_rest_is_done_and_finished_later(client, home):
    without = client.run(
        ROOT / "bin/bellhop",
        "install",
        "--only",
        "time",
        env=client.env | {"PATH": "/usr/bin:/bin"},
    )
    assert (without.returncode, "`claude` is not on your PATH" in without.stdout) == (0, True)
    client.run(home / ".local/bin/bellhop", "install")
    assert enabled(client) == {"time"}


def test_a_checkout_loaded_beside_an_install_runs_no_hook_twice(client, home):
    bellhop(client, "install", "--only", "smart-permissions")
    client.ask(call("Bash", command="ls"), "--plugin-dir", ROOT / "plugins")
    assert logged_calls(home) == ["ls"]


@pytest.mark.parametrize("name", plugin_names())
def test_each_plugin_loads_alone_and_reports_a_missing_runtime_once(client, home, name):
    bellhop(client, "install", "--only", name)
    listed = json.loads(client.run("claude", "plugin", "list", "--json").stdout)
    assert [
        (entry["id"], entry.get("errors")) for entry in listed if "@bellhop" in entry["id"]
    ] == [(f"{name}@bellhop", None)]
    (home / ".claude/hooks/bellhop/runtime").unlink()
    terminal = client.open()
    terminal.submit(call("Bash", command="pwd"))
    terminal.wait_for("All done.")
    assert terminal.screen().count("Bellhop: the runtime is missing") == 1


def test_the_doctor_finds_damage_and_its_fix_works(client, home):
    def failures():
        done = client.run(home / ".local/bin/bellhop", "doctor", "--json")
        failed = {
            check["name"]: check["fix"]
            for check in json.loads(done.stdout)["checks"]
            if check["status"] == "fail"
        }
        assert done.returncode == bool(failed)
        return failed

    bellhop(client, "install", "--only", "gh-ci-status,time")
    assert failures() == {}
    client.run("git", "remote", "add", "origin", "https://github.com/example/app")
    assert failures() == {"gh": "Run `gh auth status`, then `gh auth login`."}
    client.run("claude", "plugin", "disable", "gh-ci-status@bellhop", "--scope", "local")
    assert failures() == {}
    shutil.rmtree(home / ".claude/hooks/bellhop/marketplace")
    assert failures() == {"plugins": "Run `bellhop install`."}
    client.run(home / ".local/bin/bellhop", "install")
    assert failures() == {}


def test_fault_06_other_hooks_and_keys_survive(client, settings):
    settings.write_text(json.dumps(THEIRS))
    assert "Your status line was kept" in bellhop(client, "install", *FEW)
    assert THEIRS.items() <= json.loads(settings.read_text()).items()
    bellhop(client, "install", "--replace-status-line")
    assert "bellhop" in json.loads(settings.read_text())["statusLine"]["command"]
    bellhop(client, "uninstall")
    assert json.loads(settings.read_text()) == THEIRS
    assert enabled(client) == set()


@pytest.mark.parametrize(
    ("saved", "value"),
    [(b'\xef\xbb\xbf{\r\n\t"caf\xc3\xa9": 1\r\n}\r\n', {"café": 1}), (b"", {}), (b"\r\n", {})],
)
def test_settings_as_editors_save_them(client, settings, saved, value):
    settings.write_bytes(saved)
    bellhop(client, "install", "--only", "time")
    assert enabled(client) == {"time"}
    bellhop(client, "uninstall")
    assert json.loads(settings.read_text()) == value


def test_fault_07_linked_settings_stay_linked(client, home, settings):
    target = home / "dotfiles/settings.json"
    target.parent.mkdir()
    target.write_text('{"model": "opus"}')
    target.chmod(0o644)
    settings.symlink_to(target)
    bellhop(client, "install", *FEW)
    assert settings.is_symlink()
    assert {"statusLine", "enabledPlugins"} <= json.loads(target.read_text()).keys()
    bellhop(client, "uninstall")
    assert settings.is_symlink()
    assert (json.loads(target.read_text()), target.stat().st_mode & 0o777) == (
        {"model": "opus"},
        0o644,
    )


def test_fault_08_the_config_folder_is_honoured(client, home):
    (home / ".claude").rmdir()
    client.env["CLAUDE_CONFIG_DIR"] = str(home / "elsewhere")
    bellhop(client, "install", *FEW)
    assert "Bellhop blocked" in str(
        client.ask(call("Bash", command=BLOCKED), "--allowedTools", "Bash")
    )
    assert "\tdeny\t" in (home / "elsewhere/hooks/permission.log").read_text()
    bellhop(client, "uninstall")
    assert not (home / ".claude").exists()


def test_fault_09_spaces_and_apostrophes_in_every_path(client, home):
    odd = home / "O'Neil $Work é"
    odd.mkdir()
    client.env["HOME"] = str(odd)
    bellhop(client, "install", *FEW)
    line = json.loads((odd / ".claude/settings.json").read_text())["statusLine"]["command"]
    event = payload("statusLine.after-first-reply")
    assert "%" in client.run("sh", "-c", line, input=json.dumps(event)).stdout
    assert client.run("sh", "-c", "~/.local/bin/bellhop --version").stdout.startswith("bellhop ")
    client.ask(call("Bash", command="ls"))
    assert logged_calls(odd) == ["ls"]


def test_a_terminal_is_asked_about_its_status_line(client, settings):
    settings.write_text(json.dumps(THEIRS))
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n")
    argv = [ROOT / "bin/bellhop", "install", "--only", "statusline"]
    with subprocess.Popen(argv, env=client.env, stdin=terminal, stdout=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"Bellhop is installed" not in shown:
            shown += os.read(keyboard, 4096)
    os.close(keyboard)
    assert (process.returncode, b"You have a status line" in shown) == (0, True)
    assert "bellhop" in json.loads(settings.read_text())["statusLine"]["command"]
