"""plugins/launch, in each place that a plugin can lie."""

import json
import os
import shutil
import subprocess
import time

import pytest

from tests.support import ROOT, fake_program


@pytest.fixture
def bellhop(home):
    return home / ".claude/hooks/bellhop"


@pytest.fixture
def cached(home):
    """The copy that the client makes of a plugin from a git marketplace."""
    return place(home / ".claude/plugins/cache/bellhop/alerts/1.2.3")


@pytest.fixture
def builds(home):
    """Gives the marketplace's clone a builder that only notes its release. Returns that note."""
    fake_program(
        home / ".claude/plugins/marketplaces/bellhop/scripts",
        "build-runtime",
        'echo "$2" >>~/builds',
    )
    return home / "builds"


def place(folder):
    folder.mkdir(parents=True)
    return shutil.copy(ROOT / "plugins/launch", folder)


def fake_runtime(root, name):
    fake_program(root / ".venv/bin", "python", f'shift 2; printf "{name}"; printf "[%s]" "$@"')
    fake_program(root / "bin", "guard", "")


def run(launch, *args, session="one", shell=()):
    env = os.environ | {"CLAUDE_CODE_SESSION_ID": session}
    return subprocess.run(
        [*shell, launch, *args], input="{}", capture_output=True, text=True, env=env
    )


def message(done):
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["systemMessage"] if done.stdout else None


def settled(file):
    """What the background builder has written."""
    deadline = time.monotonic() + 20
    while not (file.exists() and file.read_text()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return file.read_text()


def test_a_checkout_comes_before_the_runtime_and_arguments_stay_whole(home, bellhop):
    launch = place(home / "O'Neil Work/plugins/alerts")
    fake_runtime(bellhop / "runtime", "runtime")
    assert run(launch, "guard", "a b", "", "*").stdout == "runtime[a b][][*]"
    fake_runtime(home / "O'Neil Work", "checkout")
    assert run(launch, "guard", "x").stdout == "checkout[x]"
    assert message(run(launch, "--check")) is None


@pytest.mark.parametrize("shell", [(), ("bash", "--posix")])
def test_a_missing_runtime_is_reported_once_a_session_by_a_hook_that_the_user_sees(cached, shell):
    assert [
        message(run(cached, script, shell=shell)) for script in ("alert", "dialog", "ci-status")
    ] == [None] * 3
    assert "`make install`" in message(run(cached, "guard", shell=shell))
    assert [message(run(cached, script, shell=shell)) for script in ("guard", "--check")] == [
        None
    ] * 2
    assert "missing" in message(run(cached, "--check", session="../../two", shell=shell))


def test_a_runtime_whose_python_is_gone_counts_as_missing(cached, bellhop):
    fake_runtime(bellhop / "runtime", "runtime")
    (bellhop / "runtime/.venv/bin/python").unlink()
    (bellhop / "runtime/.venv/bin/python").symlink_to("/gone/python3")
    assert "missing" in message(run(cached, "guard"))


def test_the_user_is_still_told_when_state_cannot_be_written(cached, bellhop):
    bellhop.mkdir(parents=True)
    (bellhop / "state").write_text("in the way")
    assert "missing" in message(run(cached, "guard"))


def test_the_command_line_fails_aloud(cached):
    done = run(cached, "bellhop", "doctor")
    assert (done.returncode, done.stdout, "the runtime is missing" in done.stderr) == (1, "", True)


def test_the_first_start_builds_once_and_says_so(cached, builds):
    assert "building the runtime in the background" in message(run(cached, "--check"))
    assert message(run(cached, "guard")) is None
    assert settled(builds) == "1.2.3\n"


def test_a_failed_build_is_reported_and_tried_again(cached, builds, bellhop):
    (bellhop / "state").mkdir(parents=True)
    (bellhop / "state/build-failed").touch()
    assert "build.log" in message(run(cached, "guard"))
    assert settled(builds) == "1.2.3\n"


def test_the_old_runtime_serves_while_an_update_is_built(cached, builds, bellhop):
    fake_runtime(bellhop / "runtime", "old")
    assert run(cached, "guard").stdout == "old[]"
    assert settled(builds) == "1.2.3\n"


def test_with_a_runtime_no_other_program_is_needed(cached, builds, bellhop, monkeypatch):
    fake_runtime(bellhop / "runtime", "runtime")
    (bellhop / "runtimes").mkdir()
    (bellhop / "runtimes/built-for-1.2.3").touch()
    monkeypatch.setenv("PATH", "/nowhere")
    done = run(cached, "guard")
    assert (done.stdout, done.stderr) == ("runtime[]", "")


def test_a_builder_that_fails_leaves_its_reason_and_no_lock(home, bellhop):
    scripts = fake_program(home / "clone/scripts", "make-venv", "echo no network; exit 1").parent
    (bellhop / "state").mkdir(parents=True)
    (bellhop / "state/build.pid").write_text("999999999\n")  # From a builder that was killed.
    subprocess.run(["sh", shutil.copy(ROOT / "scripts/build-runtime", scripts), bellhop, "1.2.3"])
    assert (bellhop / "build.log").read_text() == "no network\n"
    assert [path.name for path in (bellhop / "state").iterdir()] == ["build-failed"]


@pytest.mark.parametrize("shell", [(), ("bash", "--posix")])
def test_python_starts_only_when_every_condition_holds(cached, bellhop, shell):
    fake_runtime(bellhop / "runtime", "runtime")
    words = ["--if-word", "config.json", "reply_on_stop", "--if-noted", "login", "guard", "x"]

    def printed():
        done = run(cached, *words, shell=shell)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    assert printed() == ""
    (bellhop / "config.json").write_text('{"dialog": {\n"reply_on_stop": true}}')
    assert printed() == ""
    (bellhop / "state").mkdir()
    (bellhop / "state/login-one.json").touch()
    assert printed() == "runtime[x]"
    (bellhop / "config.json").write_text("{}\n")
    assert printed() == ""
