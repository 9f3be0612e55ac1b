"""Each way to get Bellhop, ending with the guard at work in the client and the checkout gone."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from bellhop import __version__
from tests.e2e.client import wait_for
from tests.e2e.model import call
from tests.install.helpers import BLOCKED, copy_checkout, snapshot
from tests.support import ROOT

pytestmark = pytest.mark.e2e

# Read at import, because each test starts with a bare environment.
REGISTRY = {
    name: value
    for name, value in os.environ.items()
    if name.startswith(
        ("SSL_CERT_", "PIP_CERT", "PIP_INDEX", "UV_DEFAULT_INDEX", "UV_INDEX", "UV_NATIVE_TLS")
    )
}
UV = shutil.which("uv") or ROOT / ".tools/uv/bin/uv"
PYTHON = Path(sys.executable).resolve()
URL = "https://git.invalid/bellhop.git"  # Git maps it to a folder.


@pytest.fixture
def user(client, home):
    """Someone with Python 3.11 and a package registry, but no uv."""
    del client.env["HTTPS_PROXY"]
    client.env |= REGISTRY | {"UV_PYTHON_DOWNLOADS": "never"}
    client.stand_ins.mkdir()
    (client.stand_ins / "python3").symlink_to(PYTHON)
    return client


@pytest.fixture
def checkout(user, home):
    folder = copy_checkout(home / "O'Neil's checkout")
    succeed(user, "git", "init", "-q", "-b", "main", folder)
    commit(user, folder)
    return folder


def succeed(user, *argv, **options):
    done = user.run(*argv, timeout=280, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def commit(user, checkout):
    succeed(user, "git", "add", ".", cwd=checkout)
    succeed(
        user,
        "git",
        "-c",
        "user.name=t",
        "-c",
        "user.email=t@t.invalid",
        "commit",
        "-qm",
        "Release",
        cwd=checkout,
    )


def release(checkout, version):
    for file in [
        checkout / "lib/bellhop/__init__.py",
        *checkout.glob("plugins/*/.claude-plugin/plugin.json"),
    ]:
        file.write_text(file.read_text().replace(f'"{__version__}"', f'"{version}"'))


def installed_version(user):
    return (
        user.run(user.home / ".local/bin/bellhop", "--version")
        .stdout.strip()
        .removeprefix("bellhop ")
    )


def assert_guard_decides_once(user):
    log = user.home / ".claude/hooks/permission.log"
    log.unlink(missing_ok=True)
    assert user.ask(call("Bash", command=BLOCKED), "--allowedTools", "Bash")["is_error"]
    assert [line.split("\t")[3:5] for line in log.read_text().splitlines()] == [[BLOCKED, "deny"]]


def add_marketplace(user, checkout):
    succeed(user, "git", "config", "--global", f"url.{checkout.as_uri()}.insteadOf", URL)
    succeed(user, "claude", "plugin", "marketplace", "add", URL)
    succeed(user, "claude", "plugin", "install", "smart-permissions@bellhop")


def wait_for_build(user, version):
    bellhop = user.home / ".claude/hooks/bellhop"
    wait_for(
        (bellhop / f"runtimes/built-for-{version}").exists, 200, (bellhop / "build.log").read_text
    )
    wait_for(lambda: not (bellhop / "state/build.pid").exists())


def test_make_install_then_an_upgrade_from_the_moved_checkout(user, checkout, home):
    succeed(user, "make", "install", "ARGS=--only smart-permissions", cwd=checkout)
    config = home / ".claude/hooks/bellhop/config.json"
    config.write_text('{"statusline": {"accent": "teal"}}')
    checkout = checkout.rename(home / "moved")
    assert_guard_decides_once(user)

    release(checkout, "9.0.0")
    succeed(user, "make", "install", cwd=checkout)
    shutil.rmtree(checkout)
    assert installed_version(user) == "9.0.0"
    assert config.read_text() == '{"statusline": {"accent": "teal"}}'
    listed = json.loads(succeed(user, "claude", "plugin", "list", "--json"))
    assert [(entry["id"], entry["version"]) for entry in listed if "@bellhop" in entry["id"]] == [
        ("smart-permissions@bellhop", "9.0.0")
    ]
    assert_guard_decides_once(user)


@pytest.mark.parametrize("installer", ["uv", "pip"])
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_a_package(user, checkout, home, installer, origin):
    package = f"git+{checkout.as_uri()}"
    if origin == "wheel":
        succeed(user, UV, "build", "--quiet", cwd=checkout)
        (package,) = checkout.glob("dist/*.whl")
    if installer == "uv":
        succeed(user, UV, "tool", "install", "--quiet", package)
        command = home / ".local/bin/bellhop"
    else:
        succeed(user, "python3", "-m", "venv", home / "venv")
        succeed(user, home / "venv/bin/pip", "install", "--quiet", "--no-compile", package)
        command = home / "venv/bin/bellhop"
    shutil.rmtree(checkout)
    before = command.read_bytes()
    assert "sample" in succeed(user, command, "demo").lower()
    succeed(user, command, "install")
    assert command.read_bytes() == before
    shutil.rmtree(command.resolve().parent.parent)
    assert_guard_decides_once(user)


def test_the_marketplace_alone_then_an_update_then_make_install(user, checkout, home):
    add_marketplace(user, checkout)
    terminal = user.open()
    terminal.wait_for("Bellhop: building the runtime in the background")
    terminal.submit("/exit")  # The build outlives the session.
    wait_for_build(user, __version__)
    assert_guard_decides_once(user)
    assert "Nothing to change" in succeed(user, home / ".local/bin/bellhop", "install")

    release(checkout, "9.0.0")
    commit(user, checkout)
    succeed(user, "claude", "plugin", "marketplace", "update", "bellhop")
    succeed(user, "claude", "plugin", "update", "smart-permissions@bellhop")
    assert_guard_decides_once(user)  # The old runtime serves meanwhile.
    wait_for_build(user, "9.0.0")
    assert installed_version(user) == "9.0.0"

    succeed(user, "make", "install", cwd=checkout)
    shutil.rmtree(checkout)
    assert_guard_decides_once(user)


def test_the_marketplace_after_an_install(user, checkout):
    succeed(user, ROOT / "bin/bellhop", "install")
    with pytest.raises(
        AssertionError, match="Cannot add marketplace"
    ):  # The client keeps one of each name.
        add_marketplace(user, checkout)
    assert_guard_decides_once(user)
    succeed(user, "claude", "plugin", "marketplace", "remove", "bellhop")
    add_marketplace(user, checkout)
    assert_guard_decides_once(user)
    wait_for_build(user, __version__)
    shutil.rmtree(checkout)
    assert_guard_decides_once(user)
    succeed(user, user.home / ".local/bin/bellhop", "uninstall")
    assert "bellhop" not in succeed(user, "claude", "plugin", "list", "--json")


def test_make_demo_as_the_first_command_leaves_the_home_folder_alone(user, checkout, home):
    empty = home / "empty"
    empty.mkdir()
    env = user.env | {"HOME": str(empty), "PATH": f"{user.stand_ins}:/usr/bin:/bin"}
    assert "blocked" in succeed(user, "make", "demo", cwd=checkout, env=env)
    assert snapshot(empty) == {}
