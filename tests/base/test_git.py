"""The quick way to run git, and finding a repository without it."""

import os
import subprocess

import pytest

from bellhop.base import git, repository
from tests.support import fake_program


def real_git(folder, *args):
    identity = ["-c", "user.name=t", "-c", "user.email=t@t.invalid"]
    subprocess.run(["git", *identity, *args], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def checkout(home):
    real_git(home, "init", "app")
    real_git(home / "app", "commit", "--allow-empty", "-m", "First")
    return str(home / "app")


def test_much_goes_in_and_comes_out(checkout):
    lines = b"a line\n" * 200_000
    assert git.run(checkout, "stripspace", stdin=lines, seconds=30) == lines


def test_a_failure_gives_nothing_and_keeps_its_cause(checkout, monkeypatch):
    failing = git.start(checkout, "no-such-verb", stdin=b"unread" * 100_000)
    assert (failing.finish(30), failing.code, b"no-such-verb" in failing.errors) == (None, 1, True)
    monkeypatch.setenv("PATH", "/nowhere")
    missing = git.start(checkout, "status")
    assert (missing.finish(30), missing.code) == (None, git.MISSING)


def test_a_slow_git_is_stopped_and_no_descriptor_is_left(checkout, home, monkeypatch):
    monkeypatch.setenv("PATH", str(fake_program(home / "slow", "git", "/bin/sleep 100").parent))
    before = os.listdir("/dev/fd")
    slow = git.start(checkout, "status")
    assert (slow.finish(0.05), slow.timed_out, os.listdir("/dev/fd")) == (None, True, before)


def test_neither_the_environment_nor_the_config_steers_it(checkout, home, monkeypatch):
    monitor = fake_program(home, "monitor", f"touch {home}/ran")
    real_git(checkout, "config", "core.fsmonitor", str(monitor))
    monkeypatch.setenv("GIT_DIR", "/nowhere")
    assert git.run(checkout, "status", "--porcelain", seconds=30) == b""
    assert not (home / "ran").exists()


def test_a_repository_is_found_from_a_subfolder_a_link_and_a_worktree(checkout, home):
    real_git(checkout, "worktree", "add", "../topic")
    (home / "app/src").mkdir()
    (home / "link").symlink_to("app/src")
    assert repository.root(str(home / "link")) == checkout
    assert repository.root(str(home)) is None
    worktree = repository.root(str(home / "topic"))
    assert repository.git_dir(worktree) == f"{checkout}/.git/worktrees/topic"
    assert [repository.main_checkout(root) for root in (worktree, checkout)] == [checkout] * 2
