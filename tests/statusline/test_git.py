import itertools
import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from bellhop.base import files, paths, state
from bellhop.statusline import git_state, recount
from bellhop.statusline.settings import PRESETS
from tests.e2e.client import wait_for
from tests.support import configure, fake_program, run_script


@pytest.fixture
def shown(draw, repo):
    configure(statusline={"segments": ["git"]})
    return lambda folder=repo.folder: draw({"cwd": str(folder)})


@pytest.fixture
def diverged(repo):
    """`topic` and `main` have each changed the same line."""
    repo.git("branch", "topic")
    repo.commit("theirs")
    repo.git("switch", "topic")
    repo.commit("ours")
    return repo


@pytest.fixture
def hanging(home, repo, monkeypatch):
    """A git and a gh that never answer. Returns a function that lists the living ones."""
    for name in ("git", "gh"):
        fake_program(home / "slow", name, f'echo $$ >>"$HOME/{name}.pids"; exec sleep 60')
    monkeypatch.setenv("PATH", f"{home}/slow:/usr/bin:/bin")

    def living():
        pids = files.read_text(str(home / "git.pids")).split()
        states = {pid: os.popen(f"ps -o stat= -p {pid}").read().strip() for pid in pids}
        return [int(pid) for pid, status in states.items() if status and not status.startswith("Z")]

    yield living
    shutil.rmtree(paths.state_file(""), ignore_errors=True)  # Or the count would start again.
    for pid in living():
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def test_changed_files_are_counted_from_any_subfolder(shown, repo):
    (repo.folder / "file").write_text("changed")
    (repo.folder / "new\n# branch.ab +9 -9").touch()
    (repo.folder / "empty").mkdir()
    assert shown(repo.folder / "empty") == "main ±2"


def test_ahead_and_behind(shown, diverged):
    diverged.commit("more")
    diverged.git("branch", "--set-upstream-to", "main")
    assert shown() == "topic ↑2 ↓1"


@pytest.mark.parametrize(
    ("command", "word"),
    [
        ("merge main", "merging"),
        ("rebase main", "rebasing"),
        ("rebase --apply main", "rebasing"),
        ("cherry-pick main", "cherry-picking"),
        ("revert main", "reverting"),
    ],
)
def test_an_operation_in_progress_keeps_the_branchs_name(shown, diverged, command, word):
    diverged.git(*command.split(), check=False)
    assert shown() == f"topic {word} ±1"


def test_detached(shown, repo):
    repo.git("switch", "--detach")
    assert shown() == f"{repo.git('rev-parse', 'HEAD')[:7]} detached"


def test_a_worktree(shown, repo, home):
    repo.git("worktree", "add", "-b", "fix/été", home / "linked")
    assert (shown(), shown(home / "linked")) == ("main", "fix/été worktree")


def test_before_the_first_commit_and_outside_a_repository(shown, repo, home):
    repo.git("init", "-b", "trunk", home / "fresh")
    assert (shown(home / "fresh"), shown(home / "work")) == ("trunk", "")


def test_with_reftables_only_git_knows_the_branch(repo):
    (repo.folder / ".git/HEAD").write_text("ref: refs/heads/.invalid\n")
    on_branch, detached = (git_state.read_head(str(repo.folder)) for _ in range(2))
    on_branch.take_status(b"# branch.oid 0123456789\n# branch.head topic\n")
    detached.take_status(b"# branch.oid 0123456789\n# branch.head (detached)\n")
    assert on_branch.head == "topic"
    assert (detached.head, detached.detached) == ("0123456", True)


def test_without_git_the_branch_still_shows(shown, monkeypatch):
    monkeypatch.setenv("PATH", "/nowhere")
    assert shown() == "main"


def test_an_inherited_git_dir_is_ignored(shown, repo, monkeypatch):
    (repo.folder / "new").touch()
    monkeypatch.setenv("GIT_DIR", "/nowhere")
    assert shown() == "main ±1"


def test_the_repositorys_file_monitor_is_not_started(shown, repo, home):
    repo.git("config", "core.fsmonitor", fake_program(home, "monitor", 'touch "$HOME/ran"'))
    assert shown() == "main"
    assert not (home / "ran").exists()


def test_fault_02_the_index_is_left_alone(shown, repo):
    def index():
        found = (repo.folder / ".git/index").stat()
        return found.st_ino, found.st_mtime_ns

    os.utime(repo.folder / "file", (1, 1))
    before = index()
    assert shown() == "main"
    recount.keep_counting(str(repo.folder))
    assert index() == before
    repo.git("status")
    assert index() != before, "an ordinary status should have rewritten it"


def test_fault_01_slow_programs_neither_hold_up_the_line_nor_pile_up(hanging, event, home):
    configure(statusline={"segments": PRESETS["full"]})

    def render(number):
        return run_script(
            "statusline",
            event | {"session_id": f"s{number % 3}"},
            env={"NO_COLOR": "1"},
            timeout=20,
        )

    with ThreadPoolExecutor(3) as sessions:
        assert all(
            done.stdout.startswith("app │ main ~ │ Opus")
            for done in sessions.map(render, range(50))
        )
    assert len(wait_for(hanging)) == 1
    assert not (home / "gh.pids").exists()


def test_a_line_without_git_neither_waits_for_it_nor_counts_later(hanging, draw, event, repo):
    configure(statusline={"segments": ["folder"]})
    assert draw(event) == "app"
    assert not hanging()
    assert not os.path.exists(state.file(f"git-{repo.folder}", ".lock"))


def test_a_git_that_hangs_in_the_background_is_ended(hanging, repo, monkeypatch):
    monkeypatch.setattr(git_state, "WAIT_SECONDS", 0.07)
    monkeypatch.setattr(recount, "LONGEST_COUNT_SECONDS", 0.3)
    recount.keep_counting(str(repo.folder))
    wait_for(lambda: not hanging())
    assert state.read(f"git-{repo.folder}") == {"slow": True}


def test_a_slow_repository_shows_its_last_counts_until_it_is_quick_again(shown, repo, monkeypatch):
    monkeypatch.setattr(git_state, "_ask_for_recount", lambda root: None)
    (repo.folder / "new").touch()
    with monkeypatch.context() as slow:
        slow.setattr(git_state, "WAIT_SECONDS", 0)
        recount.keep_counting(str(repo.folder))
    (repo.folder / "newer").touch()
    assert shown() == "main ±1 ~"
    repo.git("switch", "-c", "topic")
    assert shown() == "topic ~"
    recount.keep_counting(str(repo.folder))
    assert shown() == "topic ±2"


@pytest.fixture
def rests(repo, monkeypatch):
    """Makes each count slow, at half a second of work. Fill it with what happens in each rest."""
    happenings, work = [], itertools.count(0, 0.5)

    def rest(seconds, lock_path):
        assert 0.5 / (0.5 + seconds) < 0.07
        happenings.pop(0)()

    monkeypatch.setattr(git_state, "WAIT_SECONDS", 0)
    monkeypatch.setattr(recount, "_work_of_git", lambda: next(work))
    monkeypatch.setattr(recount, "_rest", rest)
    return happenings


def test_many_draws_cost_one_more_count_which_sees_the_last_change(shown, repo, rests):
    def busy_turn():
        time.sleep(0.02)  # A file's times move in ticks.
        for number in range(20):
            (repo.folder / f"new{number}").touch()
            assert shown() == "main ~"

    rests += [busy_turn, lambda: None]
    recount.keep_counting(str(repo.folder))
    assert rests == []
    assert state.read(f"git-{repo.folder}")["counts"] == [20, 0, 0]


def test_a_count_that_outlives_an_uninstall_writes_nothing(repo, rests, monkeypatch):
    start = git_state.start_status

    def uninstall_meanwhile(root):
        shutil.rmtree(paths.state_file(""))
        return start(root)

    monkeypatch.setattr(git_state, "start_status", uninstall_meanwhile)
    recount.keep_counting(str(repo.folder))
    assert not os.path.exists(paths.state_file(""))


def test_counts_arrive_from_the_background(event, repo, home):
    (repo.folder / "new").touch()
    fake_program(home / "slow", "git", 'sleep 0.3; exec /usr/bin/git "$@"')
    env = {"NO_COLOR": "1", "PATH": f"{home}/slow:/usr/bin:/bin"}
    assert "main ~" in run_script("statusline", event, env=env).stdout
    wait_for(lambda: "main ±1 ~" in run_script("statusline", event, env=env).stdout)


@pytest.mark.parametrize("stored", ["{", '{"for": "main", "head": 1, "counts": "x"}'])
def test_corrupt_state_is_survived(shown, repo, monkeypatch, stored):
    monkeypatch.setattr(git_state, "_ask_for_recount", lambda root: None)
    files.write(state.file(f"git-{repo.folder}"), stored)
    assert shown() in ("main", "main ~")
