"""Small JSON files that hooks share. Any of them may vanish at any time."""

import fcntl
import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from bellhop.base import files, paths
from bellhop.base.hints import Any

DAY = 86_400
KEEP_DAYS = 7


def file(name: str, suffix: str = ".json") -> str:
    """Names hold session ids and repository names, which must not steer the path."""
    plain = "".join(
        char if char.isascii() and (char.isalnum() or char in "-.") else f"_{ord(char):x}_" for char in name
    )
    if len(plain) > 200:
        from hashlib import sha256

        plain = sha256(plain.encode()).hexdigest()
    return paths.state_file(plain + suffix)


def read(name: str) -> dict[str, Any]:
    try:
        with open(file(name), "rb") as stored:
            value = json.load(stored)
    except (OSError, ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def write(name: str, value: dict[str, Any]) -> None:
    files.write(file(name), json.dumps(value), durable=False)
    prune()


def remove(name: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(file(name))


@contextmanager
def lock(name: str, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock is held. The kernel frees it when its holder dies, so it is never stale."""
    descriptor = files.open_private(file(name, ".lock"), os.O_RDWR)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            os.utime(descriptor)  # Keeps a lock in use from being pruned.
            held = True
        except BlockingIOError:
            held = False
        yield held
    finally:
        os.close(descriptor)


@contextmanager
def turn(name: str, wait: bool = True) -> Iterator[bool]:
    """Like `lock`, for work that had better overlap than not happen: if no lock can be made, it goes ahead."""
    with ExitStack() as stack:
        is_ours = True
        with suppress(OSError):
            is_ours = stack.enter_context(lock(name, wait))
        yield is_ours


def prune() -> None:
    """Once a day, drops what has not been touched for a week."""
    now, marker = time.time(), paths.state_file("pruned")
    with suppress(OSError):
        if os.path.exists(marker) and now - os.path.getmtime(marker) < DAY:
            return
        files.write(marker, "", durable=False)
        for entry in list(os.scandir(os.path.dirname(marker))):
            with suppress(OSError):
                if now - entry.stat().st_mtime > KEEP_DAYS * DAY:
                    os.unlink(entry.path)
