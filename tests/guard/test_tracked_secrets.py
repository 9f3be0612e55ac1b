"""git asks before it prints a secret that it tracks, and only then."""

import pytest

from bellhop.base import git as git_runner
from bellhop.guard.paths import walk
from tests.guard.scenes import RANDOM, git, make_repository, put


@pytest.fixture
def committed(project):
    """The last commit but one adds a secret."""
    make_repository(project)
    put(project, "api/.env.production", f"STRIPE_KEY={RANDOM}\n")
    git(project, "add", "api")
    git(project, "commit", "-m", "first")
    git(project, "add", "src")
    git(project, "commit", "-m", "second")
    return project


@pytest.mark.parametrize("index_version", ["2", "4"])
def test_only_what_would_print_it_asks(weigh, committed, index_version):
    git(committed, "update-index", "--index-version", index_version)
    showing = ["log -p", "show HEAD~", "grep STRIPE", "grep -v zebra", "-C src log -p -n 2"]
    others = ["log -p -1", "show", "diff", "log", "show --stat HEAD~", "log -p -- src"]
    others += ["grep zebra", "grep -l STRIPE", "grep STRIPE src", "show HEAD:src/app.py"]
    assert {weigh(f"git {words}").rule for words in showing} == {"secret"}
    assert {weigh(f"git {words}").rule for words in others} == {"read"}


def test_a_change_to_it_shows_in_a_diff(weigh, committed):
    put(committed, "api/.env.production", "STRIPE_KEY=hunter2\n")
    assert weigh("git diff").rule == "secret"
    assert weigh("git status -vv").rule == "secret"
    assert weigh("git ls-files | xargs cat").rule == "unknown-value"
    assert weigh("git diff --cached").rule == "read"
    assert weigh("git diff src").rule == "read"


def test_committed_defaults_start_no_git(weigh, project, monkeypatch):
    make_repository(project)
    put(project, "web/.env", "PORT=3000\n")
    git(project, "add", "-f", "web/.env", ".env.example")
    monkeypatch.setattr(git_runner, "run", None)
    assert weigh("git diff --cached").rule == "read"


def test_staging_more_than_can_be_checked_is_doubt(weigh, committed, monkeypatch):
    monkeypatch.setattr(walk, "MAX_SECONDS", 0)
    assert weigh("git add -A").rule == "unknown-value"
