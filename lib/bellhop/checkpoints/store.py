"""The private folder of checkpoints.

    records/ID.json   one checkpoint
    contents/HASH     the bytes of a file, stored once under their SHA-256
    stamps/NAME.json  what a project's files held when last seen, so that they are not read again
    usage             sizes that add up to the store's

A file gets its name only when it is whole, and a record is written after its contents.
"""

import errno
import fcntl
import os

from bellhop.base import fast_json, files, paths
from bellhop.base.errors import suppress
from bellhop.base.hints import Any, Iterable, Iterator
from bellhop.base.slow import hashlib

FOLDERS = ("records", "contents", "stamps")
CHUNK_BYTES = 1 << 20
SPARE_DISK_BYTES = 16 << 20  # Copies must not be what fills the disk.
BLOCK_BYTES = 4096


def path(*names: str) -> str:
    return os.path.join(paths.bellhop_file("checkpoints"), *names)


class StoreLock:
    """Held while the store is used, and `alone` while things are removed from it."""

    def __init__(self, alone: bool = False, wait: bool = True) -> None:
        self.flags = fcntl.LOCK_EX if alone else fcntl.LOCK_SH
        if not wait:
            self.flags |= fcntl.LOCK_NB

    def __enter__(self) -> None:
        _create()
        self.descriptor = os.open(path(), os.O_RDONLY)
        try:
            fcntl.flock(self.descriptor, self.flags)
        except OSError:
            os.close(self.descriptor)
            raise

    def __exit__(self, *failure: object) -> None:
        os.close(self.descriptor)


def chunks(file: str) -> Iterator[bytes]:
    # It may have become a link or a pipe since it was looked at.
    with open(os.open(file, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb", 0) as opened:
        while chunk := opened.read(CHUNK_BYTES):
            yield chunk


def hash_of(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()


def has(content: str) -> bool:
    return bool(content) and os.path.exists(path("contents", content))


def read(content: str) -> bytes:
    return b"".join(chunks(path("contents", content)))


def add_file(file: str, size: int) -> str:
    """Stores a file's bytes, and returns their hash."""
    if size <= CHUNK_BYTES:
        return add_bytes(b"".join(chunks(file)))
    return _add(chunks(file), size)


def add_bytes(data: bytes) -> str:
    content = hash_of([data])
    if has(content):
        return content
    return _add([data], len(data))


def read_json(*names: str) -> dict[str, Any]:
    try:
        with open(path(*names), "rb") as file:
            return fast_json.load_object(file.read())
    except OSError:
        return {}


def write_json(folder: str, name: str, value: dict[str, Any]) -> None:
    text = fast_json.dumps(value)
    files.write(path(folder, name), text, durable=False)
    _count(len(text))


def usage() -> int:
    """The store's size in bytes, or somewhat more, since what was replaced still counts."""
    try:
        with open(path("usage"), "rb") as file:
            return sum(int(size) for size in file.read().split() if size.isdigit())
    except OSError:
        return 0


def _create() -> None:
    if all(os.path.exists(path(name)) for name in (".gitignore", *FOLDERS)):
        return
    files.write(path(".gitignore"), "*\n", durable=False)  # People put ~/.claude under git.
    os.chmod(path(), 0o700)
    for folder in FOLDERS:
        os.makedirs(path(folder), 0o700, exist_ok=True)


def _add(parts: Iterable[bytes], size: int) -> str:
    disk = os.statvfs(path())
    if size + SPARE_DISK_BYTES > disk.f_bavail * disk.f_frsize:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    draft = path("contents", f"{os.urandom(8).hex()}.tmp")
    try:
        with open(files.open_private(draft, os.O_WRONLY | os.O_EXCL), "wb") as file:
            file.writelines(parts)
        content = hash_of(chunks(draft))
        os.replace(draft, path("contents", content))
    except OSError:
        with suppress(OSError):
            os.unlink(draft)
        raise
    _count(size)
    return content


def _count(size: int) -> None:
    with suppress(OSError), open(path("usage"), "ab", 0, opener=files.open_private) as tally:
        tally.write(b"%d\n" % (size + BLOCK_BYTES))
