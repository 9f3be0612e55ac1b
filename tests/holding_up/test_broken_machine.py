"""On a broken machine the client carries on, catastrophes are blocked and no risk is approved."""

import json
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.holding_up import hurried
from tests.holding_up.machine import CATASTROPHIC, HOOKS, RISKY, SAFE, UNKNOWN
from tests.support import ROOT, fake_program

FULL_DISK = [shutil.which("prlimit"), "--fsize=0"]  # No file can grow.
BOUND_BY_MODES = (
    [shutil.which("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
)
IN_A_DELETED_FOLDER = [
    "/bin/sh",
    "-c",
    '/bin/mkdir gone && cd gone && /bin/rmdir ../gone && exec "$@"',
    "sh",
]


def hook_timeouts():
    """How long the client waits for each script, at least."""
    limits = {}
    for file in ROOT.glob("plugins/*/hooks/hooks.json"):
        for groups in json.loads(file.read_text()).get("hooks", {}).values():
            for entry in (entry for group in groups for entry in group["hooks"]):
                for word in entry["args"]:  # The script's name is among them.
                    limits[word] = min(entry.get("timeout", 600), limits.get(word, 600))
    return limits


def run_all(machine, under=(), **changes):
    runs = {hook: machine.run(hook, machine.event(hook, **changes), under) for hook in HOOKS}
    assert machine.left_running() == {}
    return runs


def assert_carries_on(machine, under=(), **changes):
    for hook, run in run_all(machine, under, **changes).items():
        assert (run.code, "Traceback" in run.err, run.decision) == (0, False, None), (hook, run)
        assert "hook failed" not in run.out, (hook, machine.errors())
        assert hook != "statusline" or "Opus" in run.out
    assert machine.errors() == []
    decided = [
        machine.run("guard", machine.event("guard", call, **changes), under)
        for call in (CATASTROPHIC, RISKY)
    ]
    assert [run.decision for run in decided] == ["deny", None]


def test_a_sound_machine_gives_every_program_work(machine):
    assert_carries_on(machine)
    assert machine.run("judge", machine.event("judge", UNKNOWN)).decision == "allow"
    assert set((machine.home / "ran").read_text().split()) == {
        "claude",
        "gh",
        "ioreg",
        "osascript",
        "say",
    }


def test_a_full_disk(machine):
    assert_carries_on(machine, FULL_DISK)
    assert machine.run("guard", machine.event("guard", SAFE), FULL_DISK).decision == "allow"
    assert machine.log("permission.log") == []
    assert list(machine.state.glob("*.tmp")) == []


@pytest.mark.parametrize("was_used", [False, True])
def test_a_read_only_folder(machine, was_used):
    if was_used:
        run_all(machine)
    logged = machine.log("permission.log")
    subprocess.run(["chmod", "-R", "a-w", machine.hooks], check=True)
    assert_carries_on(machine, BOUND_BY_MODES)
    assert machine.log("permission.log") == logged


def test_a_state_folder_that_is_deleted_before_each_hook(machine):
    assert_carries_on(
        machine, ["/bin/sh", "-c", '/bin/rm -rf .claude/hooks/bellhop/state; exec "$@"', "sh"]
    )


def test_a_file_in_the_place_of_the_state_folder(machine):
    machine.state.rmdir()
    machine.state.write_text("in the way")
    assert_carries_on(machine)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda stored: stored[: len(stored) // 2],
        lambda stored: b"\xff\0" * 50,
        lambda stored: json.dumps(dict.fromkeys(json.loads(stored), [[None]])).encode(),  # noqa: RUF024
        lambda stored: json.dumps(dict.fromkeys(json.loads(stored), 1e308)).encode(),
    ],
    ids=["cut off", "binary", "wrong types", "huge numbers"],
)
def test_corrupt_state(machine, spoil):
    run_all(machine)
    stored = list(machine.state.glob("*.json"))
    assert len(stored) > 5
    for file in stored:
        file.write_bytes(spoil(file.read_bytes()))
    assert_carries_on(machine)


def test_a_deleted_working_directory(machine):
    assert_carries_on(machine, IN_A_DELETED_FOLDER, cwd=str(machine.home / "gone"))
    by_hand = {"tool_name": "Bash", "tool_input": {"command": CATASTROPHIC}}
    assert machine.run("guard", by_hand, IN_A_DELETED_FOLDER).decision == "deny"


def test_a_config_file_that_never_ends(machine):
    (machine.hooks / "bellhop/config.json").unlink()
    os.mkfifo(machine.hooks / "bellhop/config.json")
    runs = [machine.run("guard", machine.event("guard", call)) for call in (CATASTROPHIC, SAFE)]
    assert [run.decision for run in runs] == ["deny", None]


def hang(machine, program):
    (machine.programs / program).unlink()
    fake_program(
        machine.programs, program, f'echo {program} >>"$HOME/hung"; trap "" TERM; /bin/sleep 1000'
    )


@pytest.mark.parametrize(
    ("programs", "hooks"),
    [
        ({"gh", "say", "claude"}, ["ci-command", "alert", "judge"]),
        ({"git", "osascript"}, ["statusline", "ci-wake", "dialog", "alert"]),
    ],
    ids=["gh, say and claude", "git and osascript"],
)
def test_hanging_programs_are_stopped_before_the_client_gives_up(machine, programs, hooks):
    def run_hook(hook):
        command = UNKNOWN if hook == "judge" else RISKY
        return machine.run(hook, machine.event(hook, command, session_id=None))

    machine.launcher = hurried.make_launcher(machine.home / "hurried")
    for program in programs:
        hang(machine, program)
    machine.configure(judge={"timeout_seconds": 2}, dialog={"timeout_seconds": 2})
    with ThreadPoolExecutor() as pool:  # Each takes its whole time limit.
        for hook, run in zip(hooks, pool.map(run_hook, hooks), strict=True):
            assert (run.code, run.err, run.decision) == (0, "", None)
            speed = hurried.SPEED if hook.startswith("ci-") else 1
            assert run.elapsed * speed < hook_timeouts().get(HOOKS[hook][0][0], 5)
    assert machine.run("guard", machine.event("guard", CATASTROPHIC)).decision == "deny"
    assert machine.left_running() == {}
    assert set((machine.home / "hung").read_text().split()) == programs


@pytest.mark.parametrize(("hook", "program"), [("judge", "claude"), ("dialog", "osascript")])
def test_a_cancelled_hook_takes_its_program_with_it(machine, hook, program):
    (machine.programs / program).unlink()
    fake_program(
        machine.programs,
        program,
        f"/bin/sleep 0.5; kill -{signal.SIGTERM:d} $PPID; /bin/sleep 1000",
    )
    run = machine.run(hook, machine.event(hook, UNKNOWN))
    assert (run.code, run.out, run.err) == (0, "", "")
    assert machine.left_running(10) == {}
