"""`bellhop statusline`, and its edits to Claude Code's settings."""

import json
import shutil
import subprocess

import pytest

from bellhop.base import config, paths
from bellhop.statusline.settings import PRESETS, StatusLineSettings
from tests.support import bellhop

OTHER_KEYS = {
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]},
    "café": [1.5, None],
}
THEIR_LINE = {"statusLine": {"type": "command", "command": "~/line.sh", "padding": 2}}


@pytest.fixture
def settings(home):
    (home / ".claude").mkdir()
    return home / ".claude/settings.json"


def run(*args):
    result = bellhop("statusline", *args)
    assert result.exit_code == 0, result.exception
    return result.output


def read(file):
    return json.loads(file.read_text())


def test_the_installed_command_draws_the_line(settings):
    run("install")
    command = read(settings)["statusLine"]["command"]
    assert "Opus" in subprocess.check_output(
        ["sh", "-c", command], input='{"model": {"id": "Opus"}}', text=True
    )
    assert json.loads(run("--json"))["installed"] is True


def test_fault_06_other_keys_survive_two_installs_and_an_uninstall(settings):
    settings.write_text(json.dumps(OTHER_KEYS))
    run("install")
    run("install")
    assert list(read(settings)) == [*OTHER_KEYS, "statusLine"]
    run("uninstall")
    assert read(settings) == OTHER_KEYS


@pytest.mark.parametrize("verb", ["install", "uninstall"])
def test_fault_06_a_file_that_cannot_be_parsed_is_left_alone(settings, verb):
    settings.write_text('{\n"model": "opus",\n}')
    assert "line 2: JSON allows no trailing comma" in str(bellhop("statusline", verb).exception)
    assert settings.read_text() == '{\n"model": "opus",\n}'


def test_fault_07_a_link_stays_a_link(settings, home):
    target = home / "dotfiles.json"
    target.write_text(json.dumps(OTHER_KEYS))
    target.chmod(0o644)
    settings.symlink_to(target)
    run("install")
    assert "statusLine" in read(target)
    run("uninstall")
    assert (settings.is_symlink(), read(target), target.stat().st_mode & 0o777) == (
        True,
        OTHER_KEYS,
        0o644,
    )


def test_fault_08_the_config_folder_is_honoured(home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "elsewhere"))
    run("install")
    run("set", "--accent", "teal")
    assert "statusLine" in read(home / "elsewhere/settings.json")
    assert [entry.name for entry in home.iterdir()] == ["elsewhere"]


def test_another_line_is_replaced_only_on_request_and_comes_back(settings):
    settings.write_text(json.dumps(THEIR_LINE))
    assert "--replace" in str(bellhop("statusline", "install").exception)
    assert "nothing changed" in run("uninstall")
    assert read(settings) == THEIR_LINE
    run("install", "--replace")
    run("install", "--replace")
    assert read(settings) != THEIR_LINE
    shutil.rmtree(paths.state_file(""), ignore_errors=True)
    assert "~/line.sh" in run("uninstall")
    assert read(settings) == THEIR_LINE


@pytest.mark.parametrize("shape", ["clock; {} | head -1", "clock;{}", "'{}"])
def test_a_line_of_the_users_that_calls_bellhops_is_theirs(settings, shape):
    theirs = {
        "statusLine": {
            "type": "command",
            "command": shape.format("/x/hooks/bellhop/runtime/bin/statusline"),
        }
    }
    settings.write_text(json.dumps(theirs))
    for verb in ("install", "uninstall"):
        bellhop("statusline", verb)
        assert json.loads(settings.read_text()) == theirs


def test_a_line_chosen_after_the_install_outlives_the_uninstall(settings):
    run("install")
    settings.write_text(json.dumps(THEIR_LINE))
    run("uninstall")
    assert read(settings) == THEIR_LINE


def test_the_users_own_padding_survives_a_second_install(settings):
    run("install")
    settings.write_text(json.dumps({"statusLine": read(settings)["statusLine"] | {"padding": 3}}))
    run("install")
    assert read(settings)["statusLine"]["padding"] == 3


@pytest.mark.parametrize(
    ("saved", "value"), [(b'\xef\xbb\xbf{\r\n"\xc3\xa9": 1\r\n}\r\n', {"é": 1}), (b"", {})]
)
def test_settings_as_editors_save_them(settings, saved, value):
    settings.write_bytes(saved)
    run("install")
    run("uninstall")
    assert read(settings) == value


def test_the_preview_shows_every_preset_and_changes_nothing(home):
    printed = run()
    assert all(f"\n{name}\n  " in printed for name in PRESETS)
    assert "shop │ fix-login ±3 ↑1" in printed and "bellhop statusline install" in printed
    assert "$1.87" in run("set", "--preset", "usage", "--dry-run")
    assert not list(home.iterdir())


def test_choices_are_saved():
    assert "work/shop" in run(
        "set", "--segments", "git, folder", "--folder", "two", "--accent", "teal"
    )
    assert config.load(StatusLineSettings.section) == {
        "segments": ["git", "folder"],
        "folder": "two",
        "accent": "teal",
    }


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--preset ful", 'Did you mean "full"?'),
        ("--segments git,weather", "cannot be 'weather'"),
        ("--segments ,", "at least one"),
        ("--accent red", "Choose from: blue"),
        ("--preset full --segments git", "not both"),
        ("", "say what to change"),
    ],
)
def test_a_bad_choice_is_explained(home, args, message):
    assert message in str(bellhop("statusline", "set", *args.split()).exception)
    assert not list(home.iterdir())
