"""One checkout just before a command, with what is needed to choose the files to copy."""

import os

from bellhop.base import repository
from bellhop.base.path_names import and_parents
from bellhop.checkpoints import git_state
from bellhop.checkpoints.tracked import TrackedFiles

# In git's folder, these hold a merge or a rebase that is half done.
UNDER_WAY = """
    MERGE_HEAD MERGE_MSG MERGE_MODE CHERRY_PICK_HEAD REVERT_HEAD REBASE_HEAD sequencer rebase-merge
    rebase-apply
""".split()


class WorkTree:
    """Its paths are absolute. Making one raises NoAnswer if git has none."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.common_dir = repository.common_dir(root)
        self.tracked = TrackedFiles(root)
        try:
            self.state = state = git_state.read(root)
        finally:
            self.tracked.finish()
        self.changed = {state.whole(path) for path in (*state.entries, *self.tracked.unwatched())}
        self.untracked = {state.whole(path) for path in state.untracked}
        self.nested = {state.whole(path) for path in state.nested}
        self.ignored = {state.whole(path) for path in state.ignored}
        self._committed: set[str] | None = None

    def is_ignored(self, path: str) -> bool:
        return not self.ignored.isdisjoint(and_parents(path))

    def is_unseen(self, path: str) -> bool:
        """Whether it is ignored or in a nested repository, where git does not look."""
        return self.is_ignored(path) or not self.nested.isdisjoint(and_parents(path))

    def is_closed(self, folder: str) -> bool:
        """Whether git keeps out of a folder that it has reached."""
        return folder in self.ignored or folder in self.nested or folder.endswith("/.git")

    def is_committed(self, path: str) -> bool:
        """Whether a file is tracked and unchanged, so that git can bring it back."""
        if self._committed is None:
            self._committed = set(map(self.state.whole, self.tracked.all())) - self.changed
        return path in self._committed

    def untracked_folders(self) -> list[str]:
        """Empty ones too, which `git status` leaves out."""
        listing = ("ls-files", "-z", "--others", "--directory", "--exclude-standard")
        names = git_state.split(git_state.ask(self.root, *listing))
        return [self.state.whole(name) for name in names if name.endswith("/")]

    def under_way(self) -> list[str]:
        return [f"{self.tracked.git_dir}/{name}" for name in UNDER_WAY]


def records_of(folder: str) -> list[str]:
    """What git keeps elsewhere about a worktree or a submodule, and drops when that is removed."""
    git_dir = repository.git_dir(folder)
    if os.path.isfile(f"{git_dir}/commondir"):
        return [git_dir]
    outer = repository.root(os.path.dirname(folder))
    if outer:
        return [f"{git_dir}/config", f"{repository.common_dir(outer)}/config"]
    return []
