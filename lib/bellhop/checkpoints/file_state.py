"""What is at one path at one moment."""

from __future__ import annotations

import os
import stat
import time

from bellhop.base.errors import suppress
from bellhop.base.path_names import and_parents

FILE, LINK, FOLDER, MISSING, OTHER = "file", "link", "folder", "missing", "other"
IN_GIT = "git"  # A file that was not copied, because a commit has it.
MOVED = "moved"  # What is here now was at the path in `content`.
# A file can change twice within one tick of the disk's clock, and keep its stamp.
SETTLE_NANOSECONDS = 2 * 10**9


class FileState:
    def __init__(
        self,
        kind: str,
        mode: int = 0,
        content: str = "",
        size: int = 0,
        stamp: str = "",
        inode: int = 0,
    ) -> None:
        self.kind = kind
        self.mode = mode
        self.content = content  # A file's hash if it was read, a link's target, or a blob's id.
        self.size = size
        self.stamp = stamp  # It changes whenever the file does.
        self.inode = inode  # It stays the same when the file is moved.

    def to_json(self) -> list[str | int]:
        return [self.kind, self.mode, self.content, self.size, self.stamp, self.inode]

    @property
    def changed_at(self) -> float:
        """When a file or a link last changed in any way."""
        return int(self.stamp.partition(" ")[0] or 0) / 1e9

    @property
    def is_settled(self) -> bool:
        """Whether any further change will show in the stamp."""
        return time.time_ns() - self.changed_at * 1e9 > SETTLE_NANOSECONDS

    def is_same(self, other: FileState) -> bool:
        if (self.kind, self.mode) != (other.kind, other.mode):
            return False
        if self.kind == FILE and not (self.content and other.content):
            return self.stamp == other.stamp
        return self.content == other.content


def look(path: str) -> FileState:
    """The state of a path, without following a link there or reading a file."""
    try:
        found = os.lstat(path)
        stamp = f"{found.st_ctime_ns} {found.st_mtime_ns} {found.st_ino} {found.st_size}"
        if stat.S_ISLNK(found.st_mode):
            return FileState(LINK, content=os.readlink(path), stamp=stamp)
    except (FileNotFoundError, NotADirectoryError):
        return FileState(MISSING)
    except OSError:
        return FileState(OTHER)
    mode = stat.S_IMODE(found.st_mode)
    if stat.S_ISDIR(found.st_mode):
        return FileState(FOLDER, mode, inode=found.st_ino)
    if stat.S_ISREG(found.st_mode):
        return FileState(FILE, mode, size=found.st_size, stamp=stamp, inode=found.st_ino)
    return FileState(OTHER)


def last_touched(path: str) -> float:
    """When a path last changed. A removal shows in the folder above."""
    for nearest in and_parents(path):
        with suppress(OSError):
            return os.lstat(nearest).st_ctime
    return time.time()


def default_mode(is_program: bool) -> int:
    """The mode that git gives a file which it writes."""
    mask = os.umask(0o077)
    os.umask(mask)
    return (0o777 if is_program else 0o666) & ~mask
