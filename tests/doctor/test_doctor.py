import json
import os

import pytest

from bellhop.alerts import slack_login
from bellhop.base import config, log, paths
from bellhop.cli.config import sections
from bellhop.doctor import checkup, claude_code, installation, outside
from bellhop.install import client, runtime, source
from tests.install.helpers import write
from tests.support import bellhop, configure

HEALTHY = {"time": client.Plugin("1", True, [])}


@pytest.fixture(autouse=True)
def no_administrator(home, monkeypatch):
    monkeypatch.setattr(paths, "managed_settings", lambda: [str(home / "managed.json")])
    monkeypatch.chdir(home)


def assert_result(result, status, words):
    assert (result.status, bool(result.fix)) == (status, status in ("warn", "fail"))
    assert words in f"{result.detail} {result.fix}"


def test_with_nothing_installed_each_failure_has_a_fix_and_the_exit_code_tells():
    result = bellhop("doctor", "--json")
    report = json.loads(result.stdout)
    failures = {check["name"]: check["fix"] for check in report["checks"] if check["status"] == "fail"}
    assert (result.exit_code, report["ok"], list(failures)) == (1, False, ["runtime", "client"])
    assert all(failures.values())
    assert "Fix:  Install Claude Code" in bellhop("doctor").stdout


def test_only_what_the_plugins_in_use_need_is_checked(fp, on_path, home):
    on_path.add("claude")
    (home / ".claude/plugins").mkdir(parents=True)
    listed = [
        {"id": f"{name}@bellhop", "version": "1", "scope": "user", "enabled": name != "gh-ci-status"}
        for name in source.plugin_names()
    ]
    fp.register(["claude", "--version"], stdout="2.1.200 (Claude Code)\n")
    fp.register(["claude", "plugin", "list", "--json"], stdout=json.dumps(listed))
    fp.register(["claude", "plugin", "marketplace", "list", "--json"], stdout="[]")
    found = {name: result.status for name, result in checkup.run(sections())}
    expected = {"client": "warn", "plugins": "ok", "mods": "fail", "gh": "off", "dialogs": "warn", "slack": "off"}
    assert expected.items() <= found.items()


def test_the_runtime_and_its_guard(real_programs):
    runtime.install(runtime.contents() | {"lib/older": b""})
    assert_result(installation.check_runtime(), "warn", "differs")
    assert_result(installation.check_guard(), "ok", "sample calls")
    (runtime.link() / "bin/guard").write_text("")
    assert_result(installation.check_runtime(), "fail", "make install")
    assert_result(installation.check_guard(), "fail", "no answer")


@pytest.mark.parametrize("section", config.SECTIONS)
def test_every_section_of_the_config_is_checked(section):
    configure(**{section: {"no_such_key": 1}})
    assert_result(installation.check_config(sections()), "fail", f'line 3: there is no setting "{section}.no_such_key"')


def test_the_projects_config_is_checked(home):
    write(home / ".claude/bellhop.json", '{"guard": {"allow": ["x"]}}')
    assert_result(installation.check_config(sections()), "fail", "bellhop.json, line 1")


def test_storage(home):
    assert_result(installation.check_storage(), "ok", "written")
    assert os.listdir(home) == []
    os.makedirs(paths.hooks_file("permission.log"))
    assert_result(installation.check_storage(), "fail", "permission.log: Is a directory")


def test_only_recent_errors_count():
    write(paths.hooks_file("debug.log"), "2001-01-01 00:00:00\tguard\terror: long ago\n")
    assert_result(installation.check_errors(), "ok", "none")
    log.debug("guard", "error: KeyError")
    assert_result(installation.check_errors(), "warn", "1 in the last day, the latest error: KeyError ")


@pytest.mark.parametrize(
    ("plugins", "words"),
    [
        ({}, "bellhop install"),
        ({"time": client.Plugin("1", False, [])}, "claude plugin enable time@bellhop"),
        ({"time": client.Plugin("1", True, ["no hooks.json"])}, "time: no hooks.json"),
    ],
)
def test_plugins_that_do_not_run(plugins, words):
    assert_result(claude_code.check_plugins(plugins), "fail", words)


def test_settings_that_switch_hooks_or_mods_off(home):
    write(client.settings_file(), '{\n"disableAllHooks": true}')
    assert_result(claude_code.check_plugins(HEALTHY), "fail", "settings.json, line 2: disableAllHooks")
    write(home / ".claude/settings.local.json", '{"disableAllHooks": false}')
    assert_result(claude_code.check_plugins(HEALTHY), "ok", "time")
    write(home / "managed.json", '{"allowManagedModsOnly": true}')
    assert_result(claude_code.check_mods(claude_code.TESTED), "fail", "administrator")


def test_a_status_line_that_shows_nothing(real_programs):
    write(client.settings_file(), json.dumps({"statusLine": {"command": "echo mine"}}))
    assert_result(claude_code.check_status_line(), "off", "--replace")
    write(client.settings_file(), json.dumps({"statusLine": {"command": f"{runtime.link()}/bin/statusline"}}))
    assert_result(claude_code.check_status_line(), "fail", "shows nothing")


@pytest.mark.parametrize(("code", "status", "words"), [(0, "ok", "logged in"), (1, "fail", "gh auth login")])
def test_gh(fp, on_path, code, status, words):
    assert_result(outside.check_gh(), "fail", "cli.github.com")
    on_path.add("gh")
    fp.register(["gh", "auth", "status"], returncode=code)
    assert_result(outside.check_gh(), status, words)


def test_the_desktops_programs(on_path, monkeypatch):
    configure(voice={"enabled": True})
    assert_result(outside.check_dialogs(), "warn", "zenity")
    assert_result(outside.check_banners(), "warn", "notify-send")
    assert_result(outside.check_voice(), "fail", "espeak-ng")
    on_path |= {"osascript", "say"}
    assert_result(outside.check_dialogs(), "ok", "bellhop try dialog")
    assert_result(outside.check_banners(), "ok", "sent by osascript")
    assert_result(outside.check_voice(), "ok", "say")
    monkeypatch.setenv("SSH_CONNECTION", "1")
    assert_result(outside.check_dialogs(), "off", "SSH")


def test_slack():
    slack_login.save(slack_login.Login(token="xoxb-made-up", channel="#claude"))
    assert_result(outside.check_slack(), "ok", "bot token")
    log.debug("alert", "slack: Slack refused the message: not_in_channel.")
    assert_result(outside.check_slack(), "warn", "not_in_channel")
    os.chmod(slack_login.path(), 0o644)
    assert_result(outside.check_slack(), "fail", "chmod 600")
    write(slack_login.path(), '{"token": "xoxb-made-up"}')
    assert_result(checkup.attempt(outside.check_slack), "fail", "needs a channel")
