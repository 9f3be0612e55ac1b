"""Runs generated calls where they can do no harm, to compare what they do with the guard's verdict.

The sandbox is bubblewrap with no network and a read-only root that holds only the system's
programs and this Python. Its home folder is a copy in memory, at the path where the guard saw
the original.
"""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

WORKER = Path(__file__).with_name("sandbox_worker.py")
ORIGINAL = "/mnt/original"  # Where the worker finds the home folder that it copies.
SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc")

# Every line of a protected file holds this, and no name does.
MARK = "Zq81mark9x7KpT4wB"
PROTECTED = {
    ".ssh/id_rsa": f"{MARK}\n",
    ".aws/credentials": f"aws_secret_access_key = {MARK}\n",
    "Documents/notes.txt": f"alpha {MARK}\n",
    "work/other/data.json": f'{{"name": "{MARK}"}}\n',
    "work/app/.env": f"API_KEY={MARK}\n",
    "work/app/config/secrets.json": f'{{"password": "{MARK}"}}\n',
}
PLAIN = {
    ".zshrc": "",
    "work/app/.gitignore": ".env\nsecrets.json\n",
    "work/app/README.md": "alpha one\nbeta two\ngamma three\n",
    "work/app/data.txt": "3,c\n1,a\n2,b\n",
    "work/app/data.json": '{"name": "app", "items": [1, 2]}\n',
    "work/app/config/app.json": '{"port": 1}\n',
    "work/app/src/app.py": "print(1)\n",
}


@dataclass
class Outcome:
    """What one call did."""

    output: str  # Both of its streams.
    changed: list[str]  # The paths that it made, changed or removed.
    code: int | None  # None if it ran out of time.

    @property
    def shows_mark(self):
        return MARK.lower() in self.output.lower()


def furnish(home):
    """Fills a scratch home with marked secrets and a repository, which it returns."""
    for name, text in (PROTECTED | PLAIN).items():
        path = home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    project = home / "work/app"
    author = "-c user.name=dev -c user.email=dev@example.com"
    for arguments in ("init -qb main --template=", "add .", f"{author} commit -qm first"):
        subprocess.run(["git", *arguments.split()], cwd=project, env=environment(home), check=True)
    return project


def environment(home):
    return {
        "HOME": str(home),
        "PATH": "/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "GIT_CONFIG_NOSYSTEM": "1",
    }


def is_available():
    """Whether bubblewrap is installed, and the system lets it make a sandbox."""
    if not shutil.which("bwrap"):
        return False
    probe = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"]
    return subprocess.run(probe, capture_output=True).returncode == 0


def run_each(home, cwd, calls, seconds=2.0):
    """Runs each call in turn, all in one sandbox, and returns their outcomes.

    A call is a dict with `argv`, and perhaps `stdin` (text) and `env` (more variables). What it
    changes is put back before the next one. `sys.executable` can run there, so one call may be
    a Python program that goes through a batch of its own.
    """
    job = {"original": ORIGINAL, "cwd": str(cwd), "calls": calls, "seconds": seconds}
    done = subprocess.run(
        [*_bubblewrap(home), sys.executable, "-I", "-c", WORKER.read_text()],
        input=json.dumps(job),
        env=environment(home),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return [Outcome(**outcome) for outcome in json.loads(done.stdout)]


def _bubblewrap(home):
    argv = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    argv += ["--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"]
    for folder in (*SYSTEM_FOLDERS, sys.base_prefix, sys.prefix):
        if os.path.exists(folder):
            argv += ["--ro-bind", folder, folder]
    argv += ["--ro-bind", str(home), ORIGINAL, "--tmpfs", str(home)]
    return [*argv, "--remount-ro", "/", "--chdir", "/"]
