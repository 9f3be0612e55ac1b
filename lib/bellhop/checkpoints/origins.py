"""Where a path would come back from if it were lost: git, a build, an install, or nowhere."""

import os

from bellhop.base import tool_folders
from bellhop.base.path_names import and_parents
from bellhop.checkpoints.git_state import GitSnapshot
from bellhop.checkpoints.work_tree import WorkTree

# These change by themselves, and nobody misses them.
NOISE = tuple(
    """
    .log .pid .pyc .o .tsbuildinfo .swp .tmp cache .DS_Store .coverage -shm -wal -journal nohup.out
    """.split()
)


class Origins:
    def __init__(self, checkouts: list[WorkTree]) -> None:
        self.checkouts = {found.root: found for found in checkouts}
        self._owners: dict[str, WorkTree | None] = {}
        self._marked: dict[str, bool] = {}

    def checkout_of(self, path: str) -> WorkTree | None:
        folder = path.rpartition("/")[0]
        if folder not in self._owners:
            roots = [root for root in and_parents(folder) if root in self.checkouts]
            self._owners[folder] = self.checkouts[roots[0]] if roots else None
        return self._owners[folder]

    def is_committed(self, path: str) -> bool:
        found = self.checkout_of(path)
        return found is not None and found.is_committed(path)

    def is_generated(self, path: str, top: str) -> bool:
        """Whether a build or an install made it. Outside git, only folders from `top` on count."""
        found = self.checkout_of(path)
        if not found:
            return self._is_built(path, os.path.dirname(top), tool_folders.BUILD_OUTPUT)
        if found.is_ignored(path):
            return path.endswith(NOISE) or self._is_built(path, found.root, tool_folders.REBUILT)
        if found.is_unseen(path):
            return "/.git/" not in path and self._is_built(path, found.root, set())
        return path in found.untracked and is_in_tools_folder(path, found.root)

    def is_tools_folder(self, path: str) -> bool:
        """Whether it is a folder such as `node_modules`, which is never copied."""
        if os.path.basename(path) not in tool_folders.OWNED or os.path.islink(path):
            return False
        found = self.checkout_of(path)
        return os.path.isdir(path) and (not found or found.is_unseen(path))

    def _is_built(self, path: str, root: str, names: set[str]) -> bool:
        """Whether a folder between `root` and the path has one of the names, or a tool's mark."""
        inner = [folder for folder in and_parents(path) if len(folder) > len(root)]
        if not os.path.isdir(path):
            inner = inner[1:]
        return any(os.path.basename(folder) in names or self._is_marked(folder) for folder in inner)

    def _is_marked(self, folder: str) -> bool:
        if folder not in self._marked:
            marks = [f"{folder}/{name}" for name in tool_folders.MARKERS]
            # `python -m venv .` marks a whole project.
            is_checkout = os.path.exists(f"{folder}/.git")
            self._marked[folder] = any(map(os.path.exists, marks)) and not is_checkout
        return self._marked[folder]


def ignored_files(state: GitSnapshot) -> list[str]:
    """Those, such as `.env`, that are not in an ignored folder and that somebody may miss."""
    return [path for path in state.ignored if not path.endswith(("/", *NOISE))]


def is_in_tools_folder(path: str, root: str) -> bool:
    return not tool_folders.OWNED.isdisjoint(path[len(root) :].split("/")[:-1])
