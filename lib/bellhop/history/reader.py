"""Reads a log from its oldest line on, and keeps up as it grows and rotates."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from bellhop.base import log


class Reader:
    def __init__(self, name: str) -> None:
        *self.older, self.path = log.generations(name)
        self.file: BinaryIO | None = None
        self.unfinished = b""

    def new_lines(self) -> list[bytes]:
        """The whole lines since the last call. The first call has all that there are."""
        data = self.unfinished
        while self.older:
            with suppress(FileNotFoundError):
                data += Path(self.older.pop(0)).read_bytes()
        if self.file and self._is_stale(self.file):
            data += self.file.read()
            self.close()
        with suppress(FileNotFoundError):
            self.file = self.file or Path(self.path).open("rb")  # noqa: SIM115
            data += self.file.read()
        whole, _, self.unfinished = data.rpartition(b"\n")
        return whole.splitlines()

    def close(self) -> None:
        if self.file:
            self.file.close()
        self.file = None

    def _is_stale(self, file: BinaryIO) -> bool:
        """Whether the log has been rotated, deleted or emptied."""
        try:
            now = os.stat(self.path)
        except FileNotFoundError:
            return True
        return not os.path.samestat(now, os.fstat(file.fileno())) or now.st_size < file.tell()
