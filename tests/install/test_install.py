"""Installing without the client. tests/e2e/test_install*.py have it with the real one."""

import json
import os
import random
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from bellhop import __version__
from bellhop.base import config, paths
from bellhop.base.errors import BellhopError
from bellhop.client import plugins, settings
from bellhop.install import changes, command, interpreter, marketplace, plan, runtime, source
from tests.install.helpers import copy_checkout, snapshot, write
from tests.support import ROOT, bellhop, fake_program

CALL = json.dumps({"tool_name": "Bash", "cwd": "/", "tool_input": {"command": "ls"}})


def install(*args):
    result = bellhop("install", *args)
    assert result.exit_code == 0, (result.output, result.exception)
    return result.stdout


def guard_approves():
    launch = marketplace.folder() / "plugins/smart-permissions/launch"
    return (
        '"allow"'
        in subprocess.run([launch, "guard"], input=CALL, capture_output=True, text=True).stdout
    )


def test_install_shows_samples_and_says_what_remains(no_client, home):
    shown = install()
    for words in (
        "approved   make test",
        "blocked    make test && rm",
        "auto mode",
        "`claude` is not on your PATH",
    ):
        assert words in shown
    assert not os.path.exists(paths.hooks_file("permission.log"))
    before = snapshot(home)
    assert install().startswith("Nothing to change.")
    assert snapshot(home) == before
    assert guard_approves()


def test_uninstall_keeps_what_is_the_users_unless_purging(no_client, home):
    install()
    assert guard_approves()
    write(config.path(), "{}")
    write(plan.checkpoints_folder() / "copy", "")
    assert "Your checkpoints are kept" in bellhop("uninstall").stdout
    left = [name for name, data in snapshot(home).items() if data is not True]
    assert sorted(left) == [
        ".claude/hooks/bellhop/.gitignore",
        ".claude/hooks/bellhop/checkpoints/copy",
        ".claude/hooks/bellhop/config.json",
        ".claude/hooks/permission.log",
        ".claude/settings.json",
    ]
    bellhop("uninstall", "--purge")
    assert os.listdir(paths.hooks_file("")) == []


def test_a_dotfiles_repository_sees_the_settings_and_no_credential(no_client, real_programs):
    install()
    for name in ("config.json", "policy.md", "slack.json"):
        write(paths.bellhop_file(name), "{}")
    folder = paths.claude_dir()
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    others = ["git", "ls-files", "--others", "--exclude-standard", "hooks/bellhop"]
    seen = subprocess.run(others, cwd=folder, capture_output=True, text=True).stdout
    assert seen.split() == ["hooks/bellhop/config.json", "hooks/bellhop/policy.md"]


def test_an_upgrade_that_fails_at_any_point_leaves_the_old_version_working(no_client, monkeypatch):
    install()
    old, files = runtime.link().resolve(), runtime.contents() | {"lib/bellhop/new.py": b""}

    def interrupt(*args, **options):
        raise KeyboardInterrupt

    for stop in (
        "pathlib.Path.symlink_to",
        "pathlib.Path.write_bytes",
        "compileall.compile_dir",
        "pathlib.Path.replace",
    ):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(stop, interrupt)
            runtime.install(files)
        assert (runtime.link().resolve(), guard_approves()) == (old, True)
    with pytest.raises(BellhopError, match="does not start"):
        runtime.install(files | {"lib/bellhop/cli/main.py": b"broken("})
    assert (runtime.link().resolve(), guard_approves()) == (old, True)

    runtime.install(files)
    assert runtime.is_current(files) and guard_approves()
    assert set(runtime.store().iterdir()) == {old, runtime.link().resolve()}


def test_damage_is_mended(no_client):
    install()
    (runtime.link() / "bin/guard").write_text("")
    (marketplace.folder() / "plugins/smart-permissions/launch").unlink()
    write(marketplace.folder() / "plugins/time/retired.js", "")
    refusal = subprocess.run(
        [runtime.link() / "bin/bellhop", "install"], capture_output=True, text=True
    )
    assert "cannot mend itself" in refusal.stderr
    install()
    assert guard_approves() and marketplace.is_current()


def test_an_install_tells_of_a_broken_config_and_leaves_it(no_client):
    write(config.path(), '{"guard": {},}')
    assert "line 1: JSON allows no trailing comma" in install("--only", "time")
    assert Path(config.path()).read_text() == '{"guard": {},}'


@pytest.mark.parametrize("verb", ["install", "uninstall"])
@pytest.mark.parametrize(
    "saved", ['{\n  "model": "opus",\n}', '{\n  // mine\n  "model": "opus"\n}']
)
def test_fault_06_settings_that_are_not_json_are_refused_and_left_alone(home, verb, saved):
    write(settings.user_file(), saved)
    before = snapshot(home)
    assert "settings.json, line 2: JSON allows no" in str(bellhop(verb).exception)
    assert snapshot(home) == before


def test_fault_10_an_old_python_first_on_path_is_never_used(no_client, home, monkeypatch):
    for name in ("python", "python3"):
        fake_program(home / "old", name, 'echo "SyntaxError" >&2; exit 1')
    monkeypatch.setenv("PATH", f"{home}/old:/usr/bin:/bin")
    install()
    monkeypatch.setenv("PYTHONHOME", str(home / "old"))
    assert guard_approves()


def test_fault_10_set_up_names_the_cause_when_no_newer_python_can_be_had(home, monkeypatch):
    fake_program(home / "tools", "uv", 'echo "error: No interpreter found" >&2; exit 2')
    monkeypatch.setenv("PATH", f"{home}/tools:/usr/bin:/bin")
    done = subprocess.run(
        ["make", "setup"], cwd=copy_checkout(home / "checkout"), capture_output=True, text=True
    )
    assert (done.returncode, "needs Python 3.11" in done.stderr) == (2, True)


def test_a_dry_run_writes_nothing(home):
    assert install("--dry-run").count("Would ") == 4
    assert snapshot(home) == {}


def test_uninstall_changes_nothing_if_it_cannot_unregister_the_plugins():
    write(settings.user_file(), '{"extraKnownMarketplaces": {"bellhop": {}}}')
    write(marketplace.folder() / "plugins/launch", "")
    assert "not on your PATH" in str(bellhop("uninstall").exception)
    assert marketplace.folder().exists()


@pytest.mark.parametrize(
    ("only", "installed", "chosen"),
    [
        ([], [], source.plugin_names()),
        ([], ["time", "retired"], ["time"]),
        (["time, alerts", "time"], ["statusline"], ["alerts", "time"]),
        (["all"], ["time"], source.plugin_names()),
    ],
)
def test_the_choice_of_plugins(only, installed, chosen):
    assert plan.choose_plugins(only, installed) == chosen


@pytest.mark.parametrize(
    ("only", "words"), [("status-line", 'Did you mean "statusline"?'), ("", "The plugins are")]
)
def test_a_mistyped_plugin(only, words):
    assert words in str(bellhop("install", "--only", only).exception)


def test_an_upgrade_does_not_bring_back_a_status_line_that_was_taken_out():
    assert [len(list(plan.status_line_steps(False, is_new))) for is_new in (True, False)] == [1, 0]


def test_a_failing_client_is_quoted(fp, on_path):
    fp.register(["claude", "plugin", fp.any()], returncode=1, stderr="Blocked by policy\n")
    with pytest.raises(
        BellhopError, match="`claude plugin install time@bellhop --scope user` failed: Blocked by"
    ):
        plugins.change_plugin("install", "time")


def test_a_strangers_command_is_left_alone():
    write(command.path(), "#!/bin/sh\necho another bellhop\n")
    assert (command.needs_writing(), command.belongs_to_this_install()) == (False, False)


def test_the_command_survives_any_name_of_folder(home, monkeypatch):
    chance = random.Random(2)
    for _ in range(25):
        folder = home / ("c" + "".join(chance.choices("a '\"$`\\*;é\n(", k=6)))
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(folder))
        fake_program(runtime.link() / ".venv/bin", "python", "")
        fake_program(runtime.link() / "bin", "bellhop", 'printf "[%s]" "$0" "$@"')
        command.install()
        ran = subprocess.run(
            [command.path(), "a b"], env={"HOME": str(home)}, capture_output=True, text=True
        )
        assert ran.stdout == f"[{runtime.link()}/bin/bellhop][a b]"
    shutil.rmtree(folder)
    assert "make install" in subprocess.run([command.path()], capture_output=True, text=True).stderr


def test_every_plugin_carries_the_release_and_checks_for_the_runtime():
    """Until a plugin's version changes, the client fetches nothing and `launch` builds nothing."""
    assert sorted(source.plugin_names()) == sorted(
        path.name for path in (ROOT / "plugins").iterdir() if path.is_dir()
    )
    for name in source.plugin_names():
        manifest = json.loads((ROOT / "plugins" / name / ".claude-plugin/plugin.json").read_text())
        assert manifest["version"] == __version__
        assert manifest["hooks"]["SessionStart"][0]["hooks"][0]["args"] == ["--check"]


def test_the_runtime_has_every_dependency_and_no_development_tool():
    copied = {name.split("/")[0] for name in source.libraries()}
    for requirement in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "dependencies"
    ]:
        assert requirement.split(">")[0].split("=")[0].replace("-", "_") in " ".join(copied)
    assert not copied & {"pytest", "mypy", "ruff"}


def test_an_upgrade_says_what_changed_and_repeats_no_lesson(no_client, monkeypatch):
    runtime.install(runtime.contents() | {runtime.VERSION_FILE: b'__version__ = "0.0.9"\n'})
    shown = install()
    assert f"Bellhop went from 0.0.9 to {__version__}. What changed:" in shown
    assert "The first release" in shown
    assert "sample events" not in shown
    assert "starts in auto mode" not in shown
    assert "went from" not in install()


def test_only_the_releases_since_the_old_one_are_shown(home, monkeypatch):
    sections = ["# Changelog", "## 99.0.0", f"## {__version__}\n**New** [undo](a.md)", "## 0.1.0"]
    write(home / "CHANGELOG.md", "\n\n".join(sections))
    monkeypatch.setattr(source, "ROOT", home)
    assert changes.since("0.1.0") == f"{__version__}\nNew undo"


def test_an_upgrade_in_the_background_is_told_once(no_client):
    runtime.install(runtime.contents() | {runtime.VERSION_FILE: b'__version__ = "0.0.9"\n'})
    install("--runtime-only")
    argv = [runtime.link() / "plugins/time/launch", "--check"]
    first, second = (subprocess.run(argv, capture_output=True).stdout for _ in range(2))
    assert ("went from 0.0.9" in json.loads(first)["systemMessage"], second) == (True, b"")


def test_a_patch_upgrade_of_homebrews_python_leaves_the_guard_on(no_client, home, monkeypatch):
    def brew(version):
        keg = home / "brew/Cellar/python@3" / version
        (keg / "bin").mkdir(parents=True)
        shutil.copy(os.path.realpath(real), keg / "bin" / interpreter.NAME)
        (keg / "lib").symlink_to(Path(sys.base_prefix, "lib"))
        link.unlink(missing_ok=True)
        link.symlink_to(keg)
        return keg

    real, link = sys.executable, home / "brew/opt/python@3"
    link.parent.mkdir(parents=True)
    old = brew("3.0.1")
    monkeypatch.setattr(sys, "executable", str(old / "bin" / interpreter.NAME))
    install("--only", "smart-permissions")
    brew("3.0.2")
    shutil.rmtree(old)
    assert guard_approves()
    assert runtime.is_whole(runtime.link().resolve())


def test_nothing_rests_on_a_pth_file(no_client, home):
    runtime.install(runtime.contents())
    assert not list(runtime.link().rglob("*.pth"))
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "venv"], check=True)
    python = [home / "venv/bin/python", "-I"]
    subprocess.run([*python, ROOT / "lib/bellhop/install/locator.py"], check=True)
    script = "import bellhop.base.paths, bellhop; print(bellhop.__file__)"
    found = subprocess.run([*python, "-c", script], capture_output=True, text=True)
    assert found.stdout == f"{ROOT}/lib/bellhop/__init__.py\n"


def test_uninstall_ends_running_hooks_and_nothing_else(no_client):
    install()
    write(
        runtime.link() / "bin/waiter",
        "import signal, sys\nfrom bellhop.base import state\n"
        "signal.signal(signal.SIGTERM, lambda *_: sys.exit(state.write('last-words', {})))\n"
        "print(flush=True); signal.pause()",
    )
    script = runtime.link() / "bin/waiter"
    with (
        subprocess.Popen(
            [runtime.link() / ".venv/bin/python", "-I", script], stdout=subprocess.PIPE
        ) as hook,
        subprocess.Popen(["tail", "-f", script], stdout=subprocess.DEVNULL) as reader,
    ):
        hook.stdout.readline()
        bellhop("uninstall")
        codes = hook.poll(), reader.poll()
        hook.kill()
        reader.kill()
    assert codes == (0, None)
    assert not os.path.exists(paths.state_file(""))
