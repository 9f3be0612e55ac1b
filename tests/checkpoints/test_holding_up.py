"""Two sessions in one repository, hooks that are killed, and a full disk."""

import json
import os
import random
import signal
import subprocess
import time

import pytest

from tests.checkpoints.workshop import Session, listed, shell, tree, undo, write
from tests.guard import sandbox
from tests.support import ROOT

KILLS = int(os.environ.get("BELLHOP_TEST_KILLS", "10"))


def test_another_sessions_edit_during_a_command_is_left(project, session):
    other = Session(project, "two")
    session.before("./generate")
    other.before(tool="Edit", file_path=str(project / "src/b.py"))
    write(project, {"src/b.py": "theirs\n", "a.txt": "generated\n"})
    session.after()
    assert "src/b.py  (left alone: another session" in undo(project, "--yes")
    assert [(project / path).read_text() for path in ("a.txt", "src/b.py")] == ["a\n", "theirs\n"]


@pytest.mark.parametrize("starts_first", [False, True])
@pytest.mark.parametrize("theirs", ["sh ../theirs.sh", "rm src/b.py; echo new > new"])
def test_another_sessions_command_is_left(project, session, theirs, starts_first):
    write(project.parent, {"theirs.sh": "rm src/b.py; echo new > new"})
    write(project, {"a.txt": "mine\n"})
    other = Session(project, "two")
    calls = [(session, "git checkout -- a.txt"), (other, theirs)]
    for who, command in reversed(calls) if starts_first else calls:
        who.before(command)
    for _, command in calls:
        shell(project, command)
    other.after()
    session.after()
    (mine,) = [found["id"] for found in listed(project) if found["session"] == "one"]
    undo(project, mine, "--yes")
    assert (project / "a.txt").read_text() == "mine\n"
    assert ((project / "new").exists(), (project / "src/b.py").exists()) == (True, False)


def test_another_sessions_commit_is_left(project, session):
    write(project, {"src/b.py": "theirs\n"})
    session.before("rm a.txt")
    Session(project, "two").run("git commit -qm theirs src/b.py")
    os.unlink(project / "a.txt")
    session.after()
    undo(project, "--yes")
    assert shell(project, "git log -1 --format=%s; git status -s").stdout == b"theirs\n"


def test_earlier_work_of_another_session_that_a_command_destroys_comes_back(project, session):
    Session(project, "two").before(tool="Write", file_path=str(project / "a.txt"))
    write(project, {"a.txt": "theirs\n"})
    session.run("git reset --hard")
    undo(project, "--yes")
    assert (project / "a.txt").read_text() == "theirs\n"


def run_until(seconds, script, *args, cwd, event=None):
    """Runs a script, and kills it after `seconds`. Returns how long it ran."""
    start = time.monotonic()
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    argv = [ROOT / "bin" / script, *args]
    with subprocess.Popen(argv, cwd=cwd, stdin=subprocess.PIPE, **quiet) as process:
        try:
            process.communicate(json.dumps(event).encode(), timeout=seconds)
        except subprocess.TimeoutExpired:
            process.send_signal(signal.SIGKILL)
    return time.monotonic() - start


@pytest.mark.timeout(0)
def test_kills_at_random_points(project, session):
    chance, spans = random.Random(1), {}
    for turn in range(KILLS + 1):
        write(project, {f"new/{number}": chance.randbytes(20_000) for number in range(60)})
        write(project, {"a.txt": f"turn {turn}"})
        before = tree(project)
        victim = chance.choice(list(spans)) if turn else None

        def run(stage, *args, victim=victim, **options):
            seconds = spans[stage] * chance.uniform(0.3, 1) if stage == victim else 60
            spans.setdefault(stage, run_until(seconds, *args, cwd=project, **options))

        command = f"git reset -q --hard && git clean -qfd # {turn}"
        session.count, session.input = turn, {"command": command}
        run("before", "guard", event=session.event("PreToolUse"))
        offered = [found["id"] for found in listed(project) if found["command"] == command]
        if offered:  # One that is offered at all must be whole.
            shell(project, command)
            run("after", "guard", event=session.event("PostToolUse"))
            run("undo", "bellhop", "undo", offered[0], "--yes")
            undo(project, offered[0], "--yes", "--force")
        assert tree(project) == before, (turn, victim)
    assert shell(project, "git fsck --strict && git status -s a.txt").stdout == b" M a.txt\n"


@pytest.mark.skipif(not sandbox.is_available(), reason="needs bubblewrap")
@pytest.mark.parametrize("room", [4096, 17 << 20])
def test_a_full_disk_asks_and_leaves_no_draft(home, project, session, room):
    write(project, {"big": os.urandom(3_000_000)})
    (home / ".claude").mkdir()
    before = tree(project)
    session.input = {"command": "rm big"}
    write(home, {"event": json.dumps(session.event("PreToolUse"))})
    small_disk = ["--size", str(room), "--tmpfs", home / ".claude"]
    jail = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", *small_disk, "--unshare-all"]
    text = f"'{ROOT}/bin/guard' < ~/event; find ~/.claude -name '*.tmp'"
    reply = json.loads(shell(project, text, under=jail).stdout)["hookSpecificOutput"]
    assert reply["permissionDecision"] == "ask"
    assert "the disk is full" in reply["permissionDecisionReason"]
    assert tree(project) == before
