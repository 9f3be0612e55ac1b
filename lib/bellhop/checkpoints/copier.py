"""Copies files into the store, within one checkpoint's limits of size and time."""

import errno
import os
import time

from bellhop.base.errors import suppress
from bellhop.checkpoints import file_state, git_state, store
from bellhop.checkpoints.file_state import FILE, FileState

MEGABYTE = 10**6
MAX_SPARE_BYTES = 5 * MEGABYTE  # For a file that is neither named nor uncommitted work.


class Copier:
    def __init__(self, project: str, max_mb: float, deadline: float) -> None:
        self.max_mb = max_mb
        self.room = max_mb * MEGABYTE
        self.deadline = deadline
        self._name = f"{file_state.look(project).inode}.json"
        self._contents = store.path("contents")
        self._known = store.read_json("stamps", self._name)  # A file's stamp, then its hash.
        self._seen: dict[str, str] = {}

    def copy(self, path: str, state: FileState, is_spare: bool) -> str | None:
        """Stores a file, and puts its hash in `state`. Returns why not, if it could not."""
        if state.kind != FILE:
            return None
        if state.size > self.room or (is_spare and state.size > MAX_SPARE_BYTES):
            return self.too_large()
        content = self._known.get(state.stamp, "")
        if not self._is_stored(content):
            if time.monotonic() > self.deadline:
                return "copying it takes too long"
            try:
                content = store.add_file(path, state.size)
            except OSError as error:
                return describe(error)
        state.content = content
        self.room -= state.size
        if state.is_settled:
            self._seen[state.stamp] = content
        else:
            state.stamp = state.stamp.partition(" ")[0]  # So that it is read again, not trusted.
        return None

    def copy_blob(self, root: str, blob: str) -> str:
        """Stores staged content, which git may prune once it is unstaged. Returns its hash."""
        content: str = self._known.get(blob, "")
        if not self._is_stored(content):
            content = ""
            with suppress(OSError, git_state.NoAnswer):
                has_time = time.monotonic() < self.deadline
                if has_time and int(git_state.ask(root, "cat-file", "-s", blob)) <= self.room:
                    data = git_state.ask(root, "cat-file", "blob", blob)
                    self.room -= len(data)
                    content = store.add_bytes(data)
        self._seen[blob] = content
        return content

    def too_large(self) -> str:
        return f"it is more than the {self.max_mb:g} MB that a checkpoint holds"

    def remember(self) -> None:
        if not self._seen.items() <= self._known.items():
            with suppress(OSError):
                store.write_json("stamps", self._name, self._seen)

    def _is_stored(self, content: str) -> bool:
        return bool(content) and os.path.exists(f"{self._contents}/{content}")


def describe(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    return f"copying failed ({error.strerror})"
