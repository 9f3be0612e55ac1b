import subprocess

import pytest

from bellhop.client import status
from bellhop.client.event import Event
from bellhop.statusline import git_state, hook
from tests.support import payload


class Repository:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def git(self, *args, check=True):
        argv = ["git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com", *map(str, args)]
        return subprocess.run(
            argv, cwd=self.folder, check=check, capture_output=True, text=True
        ).stdout.strip()

    def commit(self, content):
        (self.folder / "file").write_text(content)
        self.git("add", "file")
        self.git("commit", "-m", content)


@pytest.fixture
def repo(home, monkeypatch):
    monkeypatch.setattr(
        git_state, "WAIT_SECONDS", 30
    )  # On a busy machine any repository is a slow one.
    made = Repository(home / "work/app")
    made.git("init", "-b", "main")
    made.commit("first")
    return made


@pytest.fixture
def event(repo):
    """A subscriber's session in `repo`."""
    captured = payload(
        "statusLine.after-first-reply",
        cwd=str(repo.folder),
        rate_limits=status.sample_fields()["rate_limits"],
    )
    captured["workspace"]["current_dir"] = str(repo.folder)
    return captured


@pytest.fixture
def draw(monkeypatch):
    """The line without colour."""
    monkeypatch.setenv("NO_COLOR", "1")

    def at_width(event, columns=200):
        monkeypatch.setenv("COLUMNS", str(columns))
        return hook.handle(Event(event))

    return at_width
