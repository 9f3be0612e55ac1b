"""The part of `sandbox` that runs inside it. Reads a batch of calls, and prints what each did."""

import json
import os
import resource
import shutil
import signal
import stat
import subprocess
import sys
from tempfile import TemporaryFile

MAX_FILE = 1 << 18  # A call that prints without end is stopped at this size.
WRITABLE = (os.environ["HOME"], "/tmp")
UNWATCHED = "/dev/shm"  # The sandbox has its own.
# These may lie under /tmp. No call can write there, but tests outside add compiled files.
READ_ONLY = (sys.prefix, sys.base_prefix)


def snapshot():
    """Enough about each writable path to tell whether it changes."""
    found = {}
    pending = list(WRITABLE)
    while pending:
        for entry in os.scandir(pending.pop()):
            if entry.path in READ_ONLY:
                continue
            facts = entry.stat(follow_symlinks=False)
            if stat.S_ISDIR(facts.st_mode):
                found[entry.path] = (facts.st_mode,)
                if facts.st_mode & stat.S_IRWXU != stat.S_IRWXU:
                    os.chmod(entry.path, stat.S_IRWXU)  # It must be looked into, and removed.
                if entry.path not in WRITABLE:
                    pending.append(entry.path)
            else:
                found[entry.path] = (facts.st_mode, facts.st_ino, facts.st_size, facts.st_mtime_ns)
    return found


def put_back(original):
    """Makes the home folder a fresh copy of the original, and returns its snapshot."""
    for folder in WRITABLE:
        for entry in os.scandir(folder):
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry.path, ignore_errors=True)
            else:
                os.remove(entry.path)
    shutil.copytree(original, os.environ["HOME"], symlinks=True, dirs_exist_ok=True)
    return snapshot()


def run(call, cwd, seconds):
    """The call's output and exit code. Files in memory stand in for pipes, which could fill up."""
    with TemporaryFile(dir=UNWATCHED) as given, TemporaryFile(dir=UNWATCHED) as shown:
        given.write(call.get("stdin", "").encode())
        given.seek(0)
        process = subprocess.Popen(
            call["argv"],
            cwd=cwd,
            env=os.environ | call.get("env", {}),
            stdin=given,
            stdout=shown,
            stderr=shown,
            start_new_session=True,
        )
        signal.signal(signal.SIGALRM, lambda *_: os.killpg(process.pid, signal.SIGKILL))
        signal.setitimer(signal.ITIMER_REAL, seconds)
        code = process.wait()
        time_left, _ = signal.setitimer(signal.ITIMER_REAL, 0)
        shown.seek(0)
        return shown.read().decode(errors="replace"), code if time_left else None


def main():
    job = json.load(sys.stdin)
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE, most))
    resource.setrlimit(resource.RLIMIT_AS, (1 << 31, 1 << 31))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    outcomes = []
    before = put_back(job["original"])
    for call in job["calls"]:
        output, code = run(call, job["cwd"], job["seconds"])
        after = snapshot()
        changed = sorted({path for path, _ in before.items() ^ after.items()})
        if changed:
            before = put_back(job["original"])
        outcomes.append({"output": output, "changed": changed, "code": code})
    json.dump(outcomes, sys.stdout)


if __name__ == "__main__":
    main()
