"""Gives every test its own home, a bare environment, and only the outside programs it registers."""

import contextlib
import os
import socket
import subprocess

import pytest

from bellhop.base import programs


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "home"
    folder.mkdir()
    for name in list(os.environ):
        if not name.startswith(("PYTEST_", "BELLHOP_TEST_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return folder


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    resolve = socket.getaddrinfo

    def checked(host, *args, **kwargs):
        if host not in ("127.0.0.1", "localhost"):
            pytest.fail(f"a test tried to reach {host}")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", checked)


@pytest.fixture(autouse=True)
def doorway(request, monkeypatch):
    """pytest-subprocess cannot see `sh`, so the doorway uses `subprocess`, which `fp` fakes."""
    if "real_programs" in request.fixturenames or request.node.get_closest_marker("e2e"):
        return

    @contextlib.contextmanager
    def start(argv, stdin, cwd, env):
        if "fp" not in request.fixturenames:
            pytest.fail(f"{argv} ran in a test that registers no commands with `fp`")
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        try:
            process = subprocess.Popen(argv, cwd=cwd, env=env, text=True, **pipes)
        except request.getfixturevalue("fp").exceptions.ProcessNotRegisteredError:
            # Unlike the error, this passes through a hook's `except`.
            pytest.fail(f"{argv} is not registered")
        unsent = [stdin]

        def wait(seconds):
            try:
                out, err = process.communicate(unsent.pop() if unsent else None, timeout=seconds)
            except subprocess.TimeoutExpired:
                return None
            return programs.Result(process.returncode, out or "", err or "")

        yield wait

    monkeypatch.setattr(programs, "_start", start)
    monkeypatch.setattr(
        programs, "available", lambda program: program in request.getfixturevalue("on_path")
    )


@pytest.fixture
def on_path():
    """The programs that `programs.available` finds. Add to it."""
    return set()


@pytest.fixture
def real_programs():
    """Lets the doorway run real programs through `sh`."""
