"""Reads a log and its older files a little at a time, and keeps up as it grows and rotates."""

import os
from collections.abc import Iterator
from typing import BinaryIO

from bellhop.base import log

BLOCK_BYTES = 1 << 18


class Reader:
    def __init__(self, name: str) -> None:
        *older, self.path = log.generations(name)
        # All are opened now, so that a rotation in the middle of reading loses nothing.
        self._older = [file for path in older if (file := _open(path))]
        self._passed: list[BinaryIO] = []  # Older files that are read from the end.
        self._file = _open(self.path)
        self._unfinished = b""  # A line that is still being written.
        self.was_empty = not any(map(_size, self._open_files()))

    def new_lines(self) -> Iterator[bytes]:
        """The whole lines that have not been read yet, oldest first."""
        while self._older:
            with self._older.pop(0) as older:
                yield from self._whole_lines(older)
        if self._file and self._is_stale(self._file):
            yield from self._whole_lines(self._file)
            self.close()
        self._file = self._file or _open(self.path)
        if self._file:
            yield from self._whole_lines(self._file)

    def lines_from_the_end(self) -> Iterator[bytes]:
        """What a new reader's log holds, newest first. `new_lines` then gives only what follows."""
        parts = [(file, _size(file)) for file in self._open_files()]
        self._passed, self._older = self._older, []
        if self._file:
            self._file.seek(_end_of_last_line(self._file, parts[-1][1]))
            parts[-1] = (self._file, self._file.tell())
        return (line for file, end in reversed(parts) for line in _backwards(file, end))

    def close(self) -> None:
        for file in self._open_files() + self._passed:
            file.close()
        self._older, self._passed, self._file = [], [], None

    def _open_files(self) -> list[BinaryIO]:
        return [file for file in (*self._older, self._file) if file]

    def _whole_lines(self, file: BinaryIO) -> Iterator[bytes]:
        while block := file.read(BLOCK_BYTES):
            whole, _, self._unfinished = (self._unfinished + block).rpartition(b"\n")
            yield from whole.splitlines()

    def _is_stale(self, file: BinaryIO) -> bool:
        """Whether the log has been rotated, deleted or emptied."""
        try:
            now = os.stat(self.path)
        except FileNotFoundError:
            return True
        return not os.path.samestat(now, os.fstat(file.fileno())) or now.st_size < file.tell()


def _open(path: str) -> BinaryIO | None:
    try:
        return open(path, "rb")
    except FileNotFoundError:
        return None


def _size(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_size


def _end_of_last_line(file: BinaryIO, size: int) -> int:
    start = max(size - BLOCK_BYTES, 0)
    return start + os.pread(file.fileno(), size - start, start).rfind(b"\n") + 1


def _backwards(file: BinaryIO, end: int) -> Iterator[bytes]:
    cut_line = b""
    while end > 0:
        start = max(end - BLOCK_BYTES, 0)
        block = os.pread(file.fileno(), end - start, start) + cut_line
        cut_line, _, whole = block.partition(b"\n")
        yield from reversed(whole.splitlines())
        end = start
    yield from cut_line.splitlines()
