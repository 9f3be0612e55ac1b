"""The folders of a session's project: where its rule files lie, and where relative rules start."""

import os

from bellhop.base import paths, repository
from bellhop.base.path_names import within
from bellhop.guard.paths import places

RULE_FILE = ".claude/bellhop.json"
SHARED_FOLDERS = ("/", "/tmp", "/private/tmp", "/var/tmp", "/private/var/tmp")


class Project:
    def __init__(self, start: str) -> None:
        """`start` is the folder in which the session began."""
        self.start = os.path.realpath(start)
        self._home = os.path.realpath(paths.home())
        self._upwards = self._folders_upwards()
        with_git = [folder for folder in self._upwards if os.path.lexists(f"{folder}/.git")]
        self.root = with_git[0] if with_git else self.start
        self.main = repository.main_checkout(self.root)

    @property
    def exists(self) -> bool:
        """The home folder, what holds it, and the temporary folder are no projects."""
        return bool(self._upwards)

    def checkouts(self) -> list[str]:
        """The repository's main checkout and its worktrees."""
        found = places.checkouts(self.root)
        # Any folder can claim to be a worktree. Only git's record counts.
        return found if self.root in found else [self.root]

    def rule_folders(self) -> list[str]:
        """Each folder whose rule file holds here. A worktree may lack a file that git ignores."""
        folders = [self.start, *self._upwards]
        if self.main != self.root:
            inside = [folder for folder in folders if within(folder, self.root)]
            folders += [self.main + folder.removeprefix(self.root) for folder in inside]
        return list(dict.fromkeys(folders))

    def in_each_checkout(self, folder: str) -> list[str]:
        """A folder of the project, and its counterpart in each other checkout."""
        checkouts = self.checkouts()
        holders = [checkout for checkout in checkouts if within(folder, checkout)]
        if not holders:
            return [folder]
        rest = folder.removeprefix(max(holders, key=len))
        return [checkout + rest for checkout in checkouts]

    def is_under(self, folder: str) -> bool:
        """Whether the session is in `folder`, or in its counterpart in another checkout."""
        return any(within(self.start, twin) for twin in self.in_each_checkout(folder))

    def _folders_upwards(self) -> list[str]:
        found = []
        folder = self.start
        while folder not in SHARED_FOLDERS and not within(self._home, folder):
            found.append(folder)
            folder = os.path.dirname(folder)
        return found


def real_folder(written: str) -> str:
    """The real path of a folder as the config names it."""
    return os.path.realpath(os.path.expanduser(written))


def from_home(path: str) -> str:
    """The path as the config names it: from `~`, if it lies in the home folder."""
    for home in (paths.home(), os.path.realpath(paths.home())):
        if home != "/" and within(path, home):
            return "~" + path.removeprefix(home.rstrip("/"))
    return path
