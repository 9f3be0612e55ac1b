"""Small JSON files that hooks share. Any of them may vanish at any time."""

import os
import time

from bellhop.base import fast_json, files, paths
from bellhop.base.errors import suppress
from bellhop.base.hints import Any
from bellhop.base.slow import fcntl, hashlib

DAY = 86_400
KEEP_DAYS = 7


def file(name: str, suffix: str = ".json") -> str:
    """Names hold session ids and repository names, which must not steer the path."""
    plain = "".join(
        char if char.isascii() and (char.isalnum() or char in "-.") else f"_{ord(char):x}_"
        for char in name
    )
    if len(plain) > 200:
        plain = hashlib.sha256(plain.encode()).hexdigest()
    return paths.state_file(plain + suffix)


def read(name: str) -> dict[str, Any]:
    try:
        with open(file(name), "rb") as stored:
            return fast_json.load_object(stored.read())
    except OSError:
        return {}


def write(name: str, value: dict[str, Any]) -> None:
    files.write(file(name), fast_json.dumps(value), durable=False)
    prune()


def try_write(name: str, value: dict[str, Any]) -> bool:
    """Writes what a hook can do without, and returns whether that worked."""
    try:
        write(name, value)
    except OSError:
        return False
    return True


def remove(name: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(file(name))


class lock:
    """Holds a lock for a `with` block, and gives whether it is held: only `wait=False` can fail.

    The kernel frees a lock when its holder dies, so it is never stale.
    """

    def __init__(self, name: str, wait: bool = True) -> None:
        self.path = file(name, ".lock")
        self.flags = fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB
        self.descriptor: int | None = None

    def __enter__(self) -> bool:
        self.descriptor = files.open_private(self.path, os.O_RDWR)
        try:
            fcntl.flock(self.descriptor, self.flags)
            os.utime(self.descriptor)  # Keeps a lock in use from being pruned.
        except BlockingIOError:
            return False
        except BaseException:
            self.__exit__()
            raise
        return True

    def __exit__(self, *failure: object) -> None:
        if self.descriptor is not None:
            os.close(self.descriptor)
            self.descriptor = None


class lock_if_possible(lock):
    """A lock for work that had better overlap than not happen: on a full disk, it goes ahead."""

    def __enter__(self) -> bool:
        try:
            return super().__enter__()
        except OSError:
            return True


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
