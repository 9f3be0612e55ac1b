"""A user's machine on which every hook has work to do, for tests and benchmarks. It needs Linux.

The user is away, every outside program but git is a stand-in, and the judge's model approves
whatever it is shown.
"""

import ctypes
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bellhop.base import fast_json
from bellhop.client import replies
from tests.support import ROOT, fake_program, payload

SAFE = "make test"
UNKNOWN = "frob it"
RISKY = "git push origin topic"
CATASTROPHIC = "chmod 777 scratch.txt"
# Each way that the client starts a script: its arguments, and an event that it is sent.
HOOKS = {
    "guard": (["guard"], "PreToolUse.Bash"),
    "guard-after": (["guard"], "PostToolUse.Bash"),
    "judge": (["judge"], "PermissionRequest.Bash"),
    "dialog": (["dialog"], "PermissionRequest.Bash"),
    "dialog-question": (["dialog"], "PermissionRequest.AskUserQuestion.single"),
    "dialog-stop": (["dialog"], "Stop"),
    "alert": (["alert"], "PermissionRequest.Bash"),
    "alert-stop": (["alert"], "Stop"),
    "alert-start": (["alert"], "SessionStart.startup"),
    "away": (["away"], "PermissionRequest.Bash"),
    "slack-answer": (["slack-answer"], "PermissionRequest.Bash"),
    "statusline": (["statusline"], "statusLine.after-first-reply"),
    "ci-wake": (["ci-status", "--hook"], "PostToolUse.Bash.git-push"),
    "ci-command": (
        ["ci-status", "--slash-command"],
        {"command": "gh-ci-fix", "args": "", "session": "one"},
    ),
    "sent-time": (["sent-time"], {"session_id": "one", "ids": ["a"], "transcript_path": ""}),
}
STAND_INS = {
    "claude": """echo '{"structured_output": {"answer": "allow", "reason": "Fine."}}'""",
    "gh": "echo 'To get started with GitHub CLI, please run: gh auth login' >&2; exit 4",
    "ioreg": """echo '"HIDIdleTime" = 900000000000'""",
    "osascript": """echo '{"gaveUp": true}'""",
    "say": "",
}
SETTINGS = {
    "voice": {"enabled": True},
    "dialog": {"reply_on_stop": True, "timeout_seconds": 300},
    "alerts": {"short_turn_seconds": 0},
}
# A hook that spins fails, instead of hanging the run.
LIMITS = [shutil.which("prlimit"), f"--as={2**30}", "--cpu=10"]
PR_SET_CHILD_SUBREAPER = 36


class Run(NamedTuple):
    code: int
    out: str
    err: str
    seconds: float  # Of processor time, which other work on the machine does not stretch.
    elapsed: float

    @property
    def decision(self):
        """allow, ask or deny. None leaves the call to the client."""
        decision = replies.decision_in(fast_json.load_object(self.out.encode()))
        return None if decision == "pass" else decision


class Machine:
    def __init__(self, home):
        self.home, self.project, self.programs = home, home / "work/app", home / "programs"
        self.hooks, self.state = home / ".claude/hooks", home / ".claude/hooks/bellhop/state"
        self.env = {"HOME": str(home), "PATH": str(self.programs), "LANG": "C.UTF-8"}
        self.launcher = ROOT / "plugins/alerts/launch"
        self.project.mkdir(parents=True)
        self.state.mkdir(parents=True)
        self.configure()
        for name, body in STAND_INS.items():
            fake_program(self.programs, name, f'echo {name} >>"$HOME/ran"\n{body}')
        (self.programs / "git").symlink_to(shutil.which("git"))
        for words in ("init -q -b main", "remote add origin https://github.com/example/app"):
            subprocess.run(["git", *words.split()], cwd=self.project, env=self.env, check=True)
        shutil.copy(ROOT / "tests/payloads/transcript.jsonl", home)
        self.earlier_children = set(_children())

    def configure(self, **sections):
        (self.hooks / "bellhop/config.json").write_text(json.dumps(SETTINGS | sections))

    def event(self, hook, command=RISKY, **changes):
        source = HOOKS[hook][1]
        event = (payload(source) if isinstance(source, str) else source) | {
            "cwd": str(self.project)
        }
        if "transcript_path" in event:
            event["transcript_path"] = str(self.home / "transcript.jsonl")
        if "workspace" in event:
            event["workspace"]["current_dir"] = str(self.project)
        if "prompt_id" in event:
            event["prompt_id"] = os.urandom(8).hex()
        if event.get("tool_name") == "Bash":
            event["tool_input"] = {"command": command}
            for suggestion in event.get("permission_suggestions", []):
                suggestion["rules"] = [{"toolName": "Bash", "ruleContent": command}]
        event |= changes
        if hook == "judge" and event["session_id"]:
            # Hooks run one by one here, and the others would wait for a judge in their session.
            event["session_id"] += "-judged"
        return event

    def run(self, hook, event, under=(), kill=None):
        """Starts a hook as its plugin does, `under` a wrapper. `kill` is a delay and a signal."""
        argv = [*LIMITS, *under, self.launcher, *HOOKS[hook][0]]
        with tempfile.TemporaryFile(dir=self.home) as stdin:
            stdin.write(event if isinstance(event, bytes) else json.dumps(event).encode())
            stdin.seek(0)
            started, pipe = time.monotonic(), subprocess.PIPE
            with subprocess.Popen(
                argv, stdin=stdin, stdout=pipe, stderr=pipe, cwd=self.home, env=self.env
            ) as process:
                if kill:
                    time.sleep(kill[0])
                    # Its id is not reused until it has been waited for.
                    os.kill(process.pid, kill[1])
                out, err = process.stdout.read().decode(), process.stderr.read().decode()
                _, status, usage = os.wait4(process.pid, 0)
                process.returncode = os.waitstatus_to_exitcode(status)
        return Run(
            process.returncode,
            out,
            err,
            usage.ru_utime + usage.ru_stime,
            time.monotonic() - started,
        )

    def log(self, name):
        """The lines of a log, oldest first, each as its fields."""
        files = sorted(self.hooks.glob(f"{name}*"), reverse=True)
        return [line.split("\t") for file in files for line in file.read_text().splitlines()]

    def errors(self):
        return [line[-1] for line in self.log("debug.log") if line[-1].startswith("error: ")]

    def left_running(self, seconds=60):
        """What hooks have left running that does not end by itself, as id and command line."""
        deadline = time.monotonic() + seconds
        while (
            alive := [pid for pid in self._orphans() if not os.waitpid(pid, os.WNOHANG)[0]]
            or self._orphans()
        ):
            if time.monotonic() > deadline:
                break
            time.sleep(0.05)
        return {pid: Path(f"/proc/{pid}/cmdline").read_text().replace("\0", " ") for pid in alive}

    def _orphans(self):
        return [pid for pid in _children() if pid not in self.earlier_children]


@contextmanager
def set_up(home):
    """Meanwhile this process adopts whatever a hook leaves running, so that none goes unseen."""
    machine, prctl = Machine(home), ctypes.CDLL(None).prctl
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield machine
    finally:
        while left := machine.left_running(0):
            for pid in left:
                os.kill(pid, signal.SIGKILL)
        prctl(PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def _children():
    for listing in Path("/proc/self/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):  # A thread has just ended.
            yield from map(int, listing.read_text().split())
