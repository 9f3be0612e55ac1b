"""Where a path really leads: the project, a temporary folder, the system's folders, or elsewhere."""

import os
from functools import cached_property, lru_cache

from bellhop.base import paths
from bellhop.shell.values import NAME, UNKNOWN

PROJECT, TEMP, SYSTEM, ELSEWHERE = "project", "temp", "system", "elsewhere"
TEMP_FOLDERS = ("/tmp", "/var/tmp", "/var/folders")
SYSTEM_FOLDERS = (
    *(
        "/usr",
        "/bin",
        "/sbin",
        "/lib",
        "/lib64",
        "/etc",
        "/opt",
        "/nix",
        "/proc",
        "/sys",
        "/snap",
        "/var/log",
    ),
    *("/library", "/system", "/applications", "/home/linuxbrew"),
)
OTHER_ROOTS = (
    "/var",
    "/private",
    "/boot",
    "/dev",
    "/home",
    "/users",
    "/root",
    "/volumes",
    "/usr/local",
    "/usr/bin",
)
MAX_PATH = 4096


def fold(path: str) -> str:
    """One spelling for the several that macOS gives a path."""
    path = path.lower().removeprefix("/system/volumes/data") or "/"
    return (
        path.removeprefix("/private")
        if path.startswith(("/private/tmp", "/private/var", "/private/etc"))
        else path
    )


def within(path: str, *folders: str) -> bool:
    return any(path == folder or path.startswith(folder.rstrip("/") + "/") for folder in folders)


class Place:
    def __init__(self, named: str, real: str, zone: str) -> None:
        self.named, self.real, self.zone = named, real, zone
        self.spellings = {
            fold(named),
            fold(real),
        }  # A link is as protected as its name or its target.


class Places:
    def __init__(self, project: str) -> None:
        self.home = paths.home()
        self.real_home = fold(os.path.realpath(self.home))
        self.claude_dir = fold(os.path.realpath(paths.claude_dir()))
        self.root = self._project_root(os.path.realpath(project))
        self._place = lru_cache(maxsize=4096)(self._resolve)
        self._real_folder = lru_cache(maxsize=4096)(os.path.realpath)

    def locate(self, path: str, cwd: str) -> Place | None:
        """None if only the shell will know."""
        named = os.path.join(cwd, path)
        if UNKNOWN in named or len(named) > MAX_PATH or ".." in named.partition(NAME)[2]:
            return None
        try:
            return self._place(named)
        except OSError:  # A link that may not be read, as in /proc.
            return None

    def _resolve(self, named: str) -> Place:
        folder, name = os.path.split(named)
        real = os.path.join(self._real_folder(folder), name)
        if name in ("", ".", "..") or os.path.islink(real):
            real = os.path.realpath(named)
        return Place(os.path.normpath(named), real, self._zone(real, named))

    def names(self, real: str) -> list[str]:
        """How a user's rule may spell a path: whole, and from the project."""
        return (
            [real, real[len(self.root) + 1 :]] if self.root and within(real, self.root) else [real]
        )

    def is_vital(self, place: Place) -> bool:
        """The root, the home folder, what holds it, or a whole system folder."""
        return self._is_vital(fold(place.real))

    def _is_vital(self, folded: str) -> bool:
        return within(self.real_home, folded) or folded in SYSTEM_FOLDERS or folded in OTHER_ROOTS

    def _zone(self, real: str, named: str) -> str:
        folded = fold(real)
        if self.root and _holds(self.root, real):
            return PROJECT
        if any(_holds(worktree, real) for worktree in self._worktrees):
            return PROJECT
        # What /proc/self leads to here is not what it will lead to in the shell.
        if within(folded, self.real_home) or within(
            os.path.normpath(named), "/proc/self", "/proc/thread-self", "/dev"
        ):
            return ELSEWHERE
        if within(folded, *TEMP_FOLDERS) and (
            not real.startswith(("/T", "/V")) or os.path.isdir("/TMP")
        ):
            return TEMP
        return SYSTEM if within(folded, *SYSTEM_FOLDERS) else ELSEWHERE

    def _can_be_project(self, folder: str) -> bool:
        return not self._is_vital(fold(folder)) and fold(folder) not in (
            *TEMP_FOLDERS,
            self.claude_dir,
        )

    def _project_root(self, start: str) -> str | None:
        """The repository that holds `start`, or else `start`."""
        folder = start
        while self._can_be_project(folder):
            if os.path.lexists(os.path.join(folder, ".git")):
                return folder
            folder = os.path.dirname(folder)
        return start if self._can_be_project(start) else None

    @cached_property
    def _worktrees(self) -> list[str]:
        """The other checkouts of the project's repository, as git records them."""
        if not self.root:
            return []
        git, found = os.path.join(self.root, ".git"), []
        if os.path.isfile(git) and (common := _pointer(os.path.join(_pointer(git), "commondir"))):
            git = common
            found = [os.path.dirname(git)] if git.endswith("/.git") else []
        records = os.path.join(git, "worktrees")
        for name in os.listdir(records) if os.path.isdir(records) else []:
            marker = _pointer(os.path.join(records, name, "gitdir"))
            if marker and _pointer(marker) == os.path.realpath(os.path.join(records, name)):
                found.append(os.path.dirname(marker))
        return [folder for folder in found if self._can_be_project(folder)]


def _holds(folder: str, real: str) -> bool:
    if within(real, folder):
        return True
    # Only the disk knows whether letter case matters.
    head = real[: len(folder)]
    return (
        within(real.lower(), folder.lower())
        and os.path.exists(head)
        and os.path.samefile(head, folder)
    )


def _pointer(file: str) -> str:
    """The path that one of git's one-line files names."""
    if not os.path.isfile(file):
        return ""
    with open(file, errors="replace") as opened:
        target = opened.readline(MAX_PATH).removeprefix("gitdir:").strip().replace("\0", "")
    return os.path.realpath(os.path.join(os.path.dirname(file), target))
