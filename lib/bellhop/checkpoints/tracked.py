"""A checkout's tracked files, and those among them that git could not bring back as they are."""

import os
import stat

from bellhop.base import git, repository, state
from bellhop.checkpoints import file_state, git_state, sparse

# Looking at each file pays only in a checkout of up to about 2,500.
SMALL_INDEX_BYTES = 256 * 1024
LINE_ENDING_SECONDS = 2
FILTERED = ("ls-files", "-z", "--", ".", ":(exclude,attr:!filter)")


class TrackedFiles:
    """Starts git at once, so that it runs beside `git status`."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.git_dir = repository.git_dir(root)
        self._index = file_state.look(f"{self.git_dir}/index")
        self._listing = git.start(root, "ls-files", "-z", "-v")
        self._output = b""

    def finish(self) -> None:
        self._output = b"\0" + (self._listing.finish(git_state.SECONDS) or b"")

    def all(self) -> list[str]:
        return [line[2:] for line in git_state.split(self._output[1:])]

    def unwatched(self) -> list[str]:
        """Files marked assume-unchanged or skip-worktree, whose edits `git status` hides."""
        tags = [b"\0h ", b"\0s "]
        if not sparse.is_on(self.root):  # There they are absent.
            tags.append(b"\0S ")
        pieces = [piece for tag in tags for piece in self._output.split(tag)[1:]]
        return [os.fsdecode(piece.partition(b"\0")[0]) for piece in pieces]

    def unlike_gits_copy(self) -> list[str]:
        """Files that a checkout would write with other line endings, contents or permissions."""
        if self._index.size > SMALL_INDEX_BYTES:
            return []
        return self._converted() + self._with_unusual_modes()

    def _converted(self) -> list[str]:
        """git reads every file to tell, so the answer is kept until the index changes."""
        name = f"converted-{self.root}"
        known: list[str] | None = state.read(name).get(self._index.stamp)
        if known is not None:
            return known
        endings = git.run(self.root, "ls-files", "-z", "--eol", seconds=LINE_ENDING_SECONDS)
        lines = git_state.split(endings or b"")
        found = [line.partition("\t")[2] for line in lines if _is_converted(line)]
        if b".gitattributes\0" in self._output:
            filtered = git.run(self.root, *FILTERED, seconds=git_state.SECONDS)
            found += git_state.split(filtered or b"")
        state.try_write(name, {self._index.stamp: found})
        return found

    def _with_unusual_modes(self) -> list[str]:
        usual = {stat.S_IFREG | file_state.default_mode(is_program) for is_program in (False, True)}
        found = []
        for path in self.all():
            try:
                mode = os.lstat(f"{self.root}/{path}").st_mode
            except OSError:
                continue
            if mode not in usual and stat.S_ISREG(mode):
                found.append(path)
        return found


def _is_converted(line: str) -> bool:
    """Reads a line such as `i/lf w/crlf attr/text=auto`: the index's endings, then the file's."""
    in_index, on_disk, attributes = line.split(None, 2)
    if "eol=crlf" in attributes:
        return on_disk != "w/crlf"
    return in_index[2:] != on_disk[2:]
