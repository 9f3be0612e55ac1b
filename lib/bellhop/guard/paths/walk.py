"""Lists the files under a folder, once for all the parts of a call, within a time limit.

Reading the folders is quicker than asking git for the same names, and it needs no special case
for ignored files, submodules, nested repositories or folders outside git.
"""

import os
import time

from bellhop.base import tool_folders
from bellhop.base.errors import suppress
from bellhop.base.hints import Iterator

MAX_CPU_SECONDS = 0.5
MAX_SECONDS = 3.0  # A cold or remote disk takes time without using the processor.
NOT_THE_USERS = tool_folders.DEPENDENCIES | {"__pycache__"}


class ScanRanOut(Exception):
    """There are more files than can be listed in time, or some that cannot be settled."""


class Folder:
    """The names in one folder."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.files: list[str] = []
        self.folders: list[str] = []
        self.links: list[str] = []
        self.suspects: list[str] | None = None  # Files with telling names, once a scan has looked.
        self.data_files: list[str] | None = None  # Likewise, those that are not source or media.
        if path.endswith("/.git"):
            self.files = ["config"]  # Nothing else there is both readable and secret.
        else:
            with suppress(OSError):  # Then the program cannot list it either.
                self._read()

    def _read(self) -> None:
        entries = list(os.scandir(self.path))
        self.files = [entry.name for entry in entries if entry.is_file(follow_symlinks=False)]
        if len(self.files) < len(entries):
            self.folders = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
            self.links = [entry.name for entry in entries if entry.is_symlink()]


class Walk:
    """The folders that have been read so far. The time limit is for all of them together."""

    def __init__(self) -> None:
        self._folders: dict[str, Folder] = {}
        self.start_clock()

    def start_clock(self) -> None:
        """Replay keeps the folders from one call to the next, but each call has its own time."""
        self._cpu_seconds = 0.0
        self._seconds = 0.0

    def under(self, top: str, hidden: bool, left_out: list[str]) -> Iterator[Folder]:
        """`top` and each folder in it, the nearest first. Raises ScanRanOut."""
        skipped = NOT_THE_USERS.union(left_out)
        paths = [top]
        for path in self.in_time(paths):  # It grows while it runs.
            if path not in self._folders:
                self._folders[path] = Folder(path)
            folder = self._folders[path]
            for name in folder.folders:
                if name not in skipped and (hidden or not name.startswith(".")):
                    paths.append(os.path.join(path, name))
            yield folder

    def in_time(self, paths: list[str]) -> Iterator[str]:
        """Each path, while there is time. What the caller does with it counts."""
        for path in paths:
            if self._cpu_seconds > MAX_CPU_SECONDS or self._seconds > MAX_SECONDS:
                raise ScanRanOut
            started, started_cpu = time.monotonic(), time.process_time()
            yield path
            self._seconds += time.monotonic() - started
            self._cpu_seconds += time.process_time() - started_cpu
