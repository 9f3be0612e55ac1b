"""Names, `bellhop sessions`, and `bellhop next` outside tmux. tests/e2e has it inside."""

import json
import os
import pty
import subprocess
import time

import pytest

from bellhop.base import files, paths
from bellhop.client.event import Event
from bellhop.presence import terminal
from bellhop.prompts.request import Request
from bellhop.sessions import name
from tests.support import bellhop, fake_program, payload


def git(folder, *args):
    author = ["-c", "user.name=A", "-c", "user.email=a@example.com"]
    subprocess.run(["git", "-C", folder, *author, *args], check=True, capture_output=True)


@pytest.fixture
def shop(home):
    (home / "shop").mkdir()
    git(home / "shop", "init", "-b", "fix/cart")
    git(home / "shop", "commit", "--allow-empty", "-m", "Start")
    return home / "shop"


@pytest.fixture
def start(shop, real_programs):
    """Starts a process on a terminal of its own, and records it as the client would."""
    started = []

    def start_session(status, seconds, variables=(), **fields):
        ours, theirs = pty.openpty()
        process = subprocess.Popen(
            ["sleep", "60"], env=dict(variables), preexec_fn=lambda: os.login_tty(theirs)
        )
        process.tty = os.ttyname(theirs)
        started.append((process, ours, theirs))
        stored = {"sessionId": f"id-{process.pid}", "cwd": str(shop), "status": status}
        stored["statusUpdatedAt"] = int((time.time() - seconds) * 1000)
        files.write_json(f"{paths.claude_dir()}/sessions/{process.pid}.json", stored | fields)
        return process

    yield start_session
    for process, *descriptors in started:
        process.kill()
        process.wait()
        for descriptor in descriptors:
            os.close(descriptor)


def listed():
    return json.loads(bellhop("sessions", "--json").output)


def test_a_session_is_named_after_its_project_and_branch(shop, home):
    git(shop, "worktree", "add", "-b", "topic", home / "other")
    (shop / "api").mkdir()
    git(shop, "worktree", "add", "-b", "inner", ".claude/worktrees/x")
    folders = [shop, home / "other", shop / "api", home, shop / ".claude/worktrees/x"]
    names = [name.of(Event({"cwd": str(folder)})) for folder in folders]
    assert names == ["shop (fix/cart)", "other (topic)", "api (fix/cart)", "home", "shop (inner)"]
    git(shop, "checkout", "--detach")
    assert len(name.of(Event({"cwd": str(shop)}))) == len("shop (1234567)")


def test_its_own_name_comes_first_and_stays_text(start, monkeypatch):
    start("idle", 9, name="shop-3f", nameSource="derived")
    named = start("idle", 5, name="Cart \x1b[2J\nfix", nameSource="user")
    assert [each["name"] for each in listed()] == ["shop (fix/cart)", r"Cart \x1b[2J fix"]
    monkeypatch.setenv("CLAUDE_PID", str(named.pid))
    assert name.of(Event({})) == r"Cart \x1b[2J fix"


def test_sessions_that_would_share_a_name_are_numbered(start, monkeypatch):
    second = start("idle", 9, startedAt=2000)
    start("idle", 5, startedAt=1000)
    assert [each["name"] for each in listed()] == ["shop (fix/cart) #2", "shop (fix/cart)"]
    monkeypatch.setenv("CLAUDE_PID", str(second.pid))
    assert name.of(Event({})) == "shop (fix/cart) #2"


def test_the_list_puts_the_longest_wait_first_and_says_what_each_wants(start, monkeypatch):
    start("busy", 7200, name="builds")
    start("shell", 3600, name="rests")
    asking = start("waiting", 70, name="asks", waitingFor="permission prompt")
    start("waiting", 300, name="menu", waitingFor="dialog open")
    monkeypatch.setenv("CLAUDE_PID", str(asking.pid))
    with Request(Event(payload("PermissionRequest.Bash")), "alert", time.time() - 70):
        pass
    rows = [row.split() for row in bellhop("sessions").output.splitlines()[1:]]
    assert [" ".join(row[:3] + row[4:]) for row in rows] == [
        "menu waiting 5m dialog open",
        "asks waiting 1m Bash: npm test",
        "rests idle 1h",
        "builds working 2h",
    ]
    assert listed()[1]["terminal"] == asking.tty


def test_ended_sessions_and_damaged_files_are_left_out(start):
    ended = start("waiting", 5)
    ended.kill()
    ended.wait()
    for junk in ("x.json", "1.key", f"{os.getpid()}.json", f"{10**30}.json"):
        files.write(f"{paths.claude_dir()}/sessions/{junk}", "[")
    assert bellhop("sessions").output == "No session is running.\n"
    assert bellhop("next").output == "No session is waiting.\n"


@pytest.mark.skipif(not os.path.exists("/proc/self"), reason="only Linux tells")
def test_a_file_whose_process_id_was_used_again_is_left_out(start):
    start("waiting", 5, procStart="1")
    assert listed() == []


def test_outside_tmux_next_names_the_terminal_and_picks_no_tab(start, home, monkeypatch):
    fake_program(home / "bin", "open", 'echo "$@" > "$HOME/opened"')
    monkeypatch.setenv("PATH", f"{home}/bin:/usr/bin:/bin")
    variables = {"TERM_PROGRAM": "iTerm.app", "__CFBundleIdentifier": "com.googlecode.iterm2"}
    longest = start("waiting", 200, variables, waitingFor="input needed")
    start("waiting", 100)
    assert bellhop("next").output.splitlines() == [
        "shop (fix/cart) has waited 3m: input needed",
        f"It is in iTerm2, {longest.tty}. Its application is in front: choose the tab.",
        "1 more waiting.",
    ]
    assert (home / "opened").read_text() == "-b com.googlecode.iterm2\n"


def test_a_background_session_has_no_terminal_to_go_to(start):
    start("waiting", 5, kind="bg")
    assert "claude agents" in bellhop("next").output


def test_without_proc_the_variables_come_from_ps_and_no_other_is_kept(fp, on_path):
    on_path.add("ps")
    printed = "tmux attach TOKEN=hunter2 SSH_CONNECTION=10.0.0.1 5 10.0.0.2 22 TERM=xterm\n"
    fp.register(["ps", fp.any()], stdout=printed)
    expected = {"SSH_CONNECTION": "10.0.0.1 5 10.0.0.2 22", "TERM": "xterm"}
    assert terminal.variables_of(2**30) == expected
