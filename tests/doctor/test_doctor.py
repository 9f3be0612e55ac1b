import json
import os

import pytest

from bellhop.base import log, paths
from bellhop.cli.sections import sections
from bellhop.client import settings
from bellhop.client.plugins import Plugin
from bellhop.doctor import checkup, claude_code, github, installation, outside
from bellhop.install import runtime, source
from bellhop.notify import mute
from bellhop.prompts import away
from bellhop.slack import credential
from tests.install.helpers import write
from tests.support import bellhop, configure

HEALTHY = {"time": Plugin("1", True, [])}


@pytest.fixture(autouse=True)
def no_administrator(home, monkeypatch):
    monkeypatch.setattr(settings, "managed_files", lambda: [str(home / "managed.json")])
    monkeypatch.chdir(home)


def assert_result(result, status, words):
    assert (result.status, bool(result.fix)) == (status, status in ("warn", "fail"))
    assert words in f"{result.detail} {result.fix}"


def test_with_nothing_installed_each_failure_has_a_fix_and_the_exit_code_tells():
    result = bellhop("doctor", "--json")
    report = json.loads(result.stdout)
    failures = {
        check["name"]: check["fix"] for check in report["checks"] if check["status"] == "fail"
    }
    assert (result.exit_code, report["ok"], list(failures)) == (1, False, ["runtime", "client"])
    assert all(failures.values())
    assert "Fix:  Install Claude Code" in bellhop("doctor").stdout


def test_only_what_the_plugins_in_use_need_is_checked(fp, on_path, home):
    on_path.add("claude")
    (home / ".claude/plugins").mkdir(parents=True)
    listed = [
        {
            "id": f"{name}@bellhop",
            "version": "1",
            "scope": "user",
            "enabled": name != "gh-ci-status",
        }
        for name in source.plugin_names()
    ]
    fp.register(["claude", "--version"], stdout="2.1.200 (Claude Code)\n")
    fp.register(["claude", "plugin", "list", "--json"], stdout=json.dumps(listed))
    fp.register(["claude", "plugin", "marketplace", "list", "--json"], stdout="[]")
    fp.register(["claude", "auth", "status", fp.any()], stdout='{"loggedIn": false}', returncode=1)
    found = {name: result.status for name, result in checkup.run(sections())}
    expected = {
        "client": "warn",
        "plugins": "ok",
        "judge": "fail",
        "mods": "fail",
        "gh": "off",
        "dialogs": "warn",
        "slack": "off",
    }
    assert expected.items() <= found.items()


def test_the_runtime_and_its_guard(real_programs):
    runtime.install(runtime.contents() | {"lib/older": b""})
    assert_result(installation.check_runtime(), "warn", "differs")
    assert_result(installation.check_guard(), "ok", "sample calls")
    (runtime.link() / "bin/guard").write_text("")
    assert_result(installation.check_runtime(), "fail", "make install")
    assert_result(installation.check_guard(), "fail", "no answer")


@pytest.mark.parametrize("section", [section.name for section in sections()])
def test_every_section_of_the_config_is_checked(section):
    configure(**{section: {"no_such_key": 1}})
    assert_result(
        installation.check_config(sections()),
        "fail",
        f'line 3: there is no setting "{section}.no_such_key"',
    )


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
    assert_result(
        installation.check_errors(), "warn", "1 in the last day, the latest error: KeyError "
    )


@pytest.mark.parametrize(
    ("plugins", "words"),
    [
        ({}, "bellhop install"),
        ({"time": Plugin("1", False, [])}, "claude plugin enable time@bellhop"),
        ({"time": Plugin("1", True, ["no hooks.json"])}, "time: no hooks.json"),
    ],
)
def test_plugins_that_do_not_run(plugins, words):
    assert_result(claude_code.check_plugins(plugins), "fail", words)


def test_settings_that_switch_hooks_or_mods_off(home):
    write(settings.user_file(), '{\n"disableAllHooks": true}')
    assert_result(
        claude_code.check_plugins(HEALTHY), "fail", "settings.json, line 2: disableAllHooks"
    )
    write(home / ".claude/settings.local.json", '{"disableAllHooks": false}')
    assert_result(claude_code.check_plugins(HEALTHY), "ok", "time")
    write(home / "managed.json", '{"allowManagedModsOnly": true}')
    assert_result(claude_code.check_mods(claude_code.TESTED), "fail", "administrator")


def test_a_status_line_that_shows_nothing(real_programs):
    write(settings.user_file(), json.dumps({"statusLine": {"command": "echo mine"}}))
    assert_result(claude_code.check_status_line(), "off", "--replace")
    write(
        settings.user_file(),
        json.dumps({"statusLine": {"command": f"{runtime.link()}/bin/statusline"}}),
    )
    assert_result(claude_code.check_status_line(), "fail", "shows nothing")


@pytest.fixture
def remote(home):
    """Gives the working directory a remote."""
    (home / ".git/objects").mkdir(parents=True)
    (home / ".git/refs").mkdir()
    write(home / ".git/HEAD", "ref: refs/heads/main\n")
    return lambda url: write(home / ".git/config", f'[remote "origin"]\nurl = {url}\n')


def gh_status(host):
    return ["gh", "auth", "status", "--hostname", host, "--active"]


@pytest.mark.parametrize(
    ("code", "status", "words"), [(0, "ok", "logged in"), (1, "fail", "gh auth login")]
)
@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://me:pw@github.com/a/b", "github.com"),
        ("git@github-work:a/b.git", "github.com"),
        ("ssh://git@github.example.com:22/a/b", "github.example.com"),
    ],
)
def test_gh(fp, on_path, remote, url, host, code, status, words):
    remote(url)
    assert_result(github.check_gh(), "fail", "cli.github.com")
    on_path.add("gh")
    fp.register(gh_status(host), returncode=code)
    assert_result(github.check_gh(), status, words)


@pytest.mark.parametrize("url", ["git@gitlab.com:github/b.git", "/srv/github/b.git"])
def test_a_logged_out_gh_is_no_failure_without_a_github_remote(fp, on_path, remote, url):
    remote(url)
    on_path.add("gh")
    fp.register(gh_status("github.com"), returncode=1)
    assert_result(github.check_gh(), "off", "no GitHub remote")


def test_an_old_gh_is_asked_without_the_flag_that_it_lacks(fp, on_path):
    on_path.add("gh")
    fp.register(gh_status("github.com"), returncode=1, stderr="unknown flag: --active")
    fp.register(gh_status("github.com")[:-1])
    assert_result(github.check_gh(), "ok", "logged in")


def test_an_absence_and_a_mute_are_shown():
    assert_result(outside.check_away(), "ok", "not marked")
    away.begin(away.Away(1.0))
    assert_result(outside.check_away(), "warn", "until you are back")
    assert_result(outside.check_mute(), "ok", "not muted")
    mute.start(60)
    assert_result(outside.check_mute(), "warn", "bellhop unmute")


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
    credential.save(credential.Login(token="xoxb-made-up", channel="#claude"))
    assert_result(outside.check_slack(), "ok", "bot token")
    log.debug("alert", "slack: Slack refused the message: not_in_channel.")
    assert_result(outside.check_slack(), "warn", "not_in_channel")
    os.chmod(credential.path(), 0o644)
    assert_result(outside.check_slack(), "fail", "chmod 600")
    write(credential.path(), '{"token": "xoxb-made-up"}')
    assert_result(checkup.attempt(outside.check_slack), "fail", "needs a channel")
