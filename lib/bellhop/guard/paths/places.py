"""Where a path really leads: the project, a temporary folder, the system's, or elsewhere."""

import os

from bellhop.base import paths, repository
from bellhop.base.errors import suppress
from bellhop.base.hints import Callable
from bellhop.base.path_names import within
from bellhop.guard.paths import links, secret_files
from bellhop.guard.paths.spelling import fold, fold_letters
from bellhop.guard.paths.walk import Walk
from bellhop.shell.values import NAME, UNKNOWN

__all__ = ["ELSEWHERE", "PROJECT", "SYSTEM", "TEMP", "Place", "Places", "fold", "within"]

PROJECT, TEMP, SYSTEM, ELSEWHERE = "project", "temp", "system", "elsewhere"
TEMP_FOLDERS = ("/tmp", "/var/tmp", "/var/folders")
SYSTEM_FOLDERS = """
    /usr /bin /sbin /lib /lib64 /etc /opt /nix /proc /sys /snap /var/log
    /library /system /applications /home/linuxbrew
""".split()
OTHER_ROOTS = "/var /private /boot /dev /home /users /root /volumes /usr/local /usr/bin".split()
# What these lead to here is not what they will lead to in the shell.
PER_PROCESS = ("/proc/self", "/proc/thread-self", "/dev")
MAX_PATH = 4096


class Place:
    """A path, as it is named and as it really is."""

    def __init__(self, named: str, real: str, zone: str, spellings: set[str]) -> None:
        self.named = named
        self.real = real
        self.zone = zone
        self.spellings = spellings  # Folded. It is protected if any one of them is.


class Places:
    """Locates the paths of one tool call, and remembers what it has seen on the disk."""

    def __init__(
        self, project: str, more_folders: Callable[[], list[str]] = list, transcript: str = ""
    ) -> None:
        """`more_folders` count as the project too. It is called only for a path outside it."""
        self.home = paths.home()
        self.real_home = fold(os.path.realpath(self.home))
        self.claude_dir = fold(os.path.realpath(paths.claude_dir()))
        self.root = self._project_root(project)
        self.transcript = transcript  # The session's own, if it is known.
        self.walk = Walk()
        self.listings: dict[tuple[str, ...], bytes | None] = {}  # What git has answered.
        self.asked: dict[tuple[str, ...], Callable[[float], bytes | None]] = {}  # Each waits.
        self._secret_files: dict[str, bool] = {}
        self._more_folders = more_folders
        self._others: list[str] | None = None
        self._links: list[tuple[str, str]] | None = None
        self._located: dict[str, Place] = {}
        self._real_folders: dict[str, str] = {}
        self._checkouts: dict[str, str] = {}
        self._hook_folders: dict[str, list[str]] = {}

    def locate(self, path: str, cwd: str) -> Place | None:
        """None if only the shell will know."""
        named = os.path.join(cwd, path)
        if UNKNOWN in named or len(named) > MAX_PATH or ".." in named.partition(NAME)[2]:
            return None
        if named not in self._located:
            try:
                self._located[named] = self._resolve(named)
            except OSError:  # A link that may not be read, as in /proc.
                return None
        return self._located[named]

    def is_vital(self, place: Place) -> bool:
        """The root, the home folder, what holds it, or a whole system folder."""
        return self._is_vital(fold(place.real))

    def can_be_project(self, folder: str) -> bool:
        folded = fold(folder)
        return not self._is_vital(folded) and folded not in (*TEMP_FOLDERS, self.claude_dir)

    def spellings(self, real: str) -> set[str]:
        """A real path, folded, and the names that it has through links such as ~/.ssh."""
        folded = fold(real)
        found = {folded}
        for target, link in self.protected_links:
            if folded.startswith(target) and within(folded, target):
                found.add(link + folded.removeprefix(target))
        return found

    def is_secret_file(self, real: str) -> bool:
        """Whether an existing file is a secret, by its real path or by what it holds."""
        if real not in self._secret_files:
            level = secret_files.secrecy(self.spellings(real))
            self._secret_files[real] = secret_files.is_secret(real, level, self.root)
        return self._secret_files[real]

    def hook_folders(self, real: str) -> list[str]:
        """Where git finds the hooks of the project, and of the repository around a path. Folded."""
        folder = os.path.dirname(real)
        if folder not in self._checkouts:
            self._checkouts[folder] = repository.root(folder) or self.home
        found = []
        for checkout in {self.root or self.home, self._checkouts[folder]}:
            if checkout not in self._hook_folders:
                self._hook_folders[checkout] = links.hook_paths(checkout, self.home)
            found += self._hook_folders[checkout]
        return found

    @property
    def protected_links(self) -> list[tuple[str, str]]:
        """Pairs of a target and the link to it, for links that may have protected names. Folded."""
        if self._links is None:
            found = links.to_protected_names(self.home, self.root)
            self._links = [(target, link) for target, link in found if not self._is_vital(target)]
        return self._links

    def _resolve(self, named: str) -> Place:
        folder, name = os.path.split(named)
        if folder not in self._real_folders:
            self._real_folders[folder] = os.path.realpath(folder)
        real = os.path.join(self._real_folders[folder], name)
        if name in ("", ".", "..") or os.path.islink(real):
            real = os.path.realpath(named)
        plain = os.path.normpath(named)
        return Place(plain, real, self._zone(real, plain), {fold(plain), *self.spellings(real)})

    def _is_vital(self, folded: str) -> bool:
        return within(self.real_home, folded) or folded in SYSTEM_FOLDERS or folded in OTHER_ROOTS

    def _zone(self, real: str, named: str) -> str:
        if self.root and _holds(self.root, real):
            return PROJECT
        if within(named, *PER_PROCESS):
            return ELSEWHERE
        if any(_holds(folder, real) for folder in self._other_project_folders()):
            return PROJECT
        if within(fold(real), self.real_home):
            return ELSEWHERE
        return _zone_outside_home(real)

    def _project_root(self, start: str) -> str | None:
        """The repository that holds `start`, or else `start`."""
        for folder in (repository.root(start), os.path.realpath(start)):
            if folder and self.can_be_project(folder):
                return folder
        return None

    def _other_project_folders(self) -> list[str]:
        if self._others is None:
            found = checkouts(self.root) if self.root else []
            for folder in self._more_folders():
                with suppress(OSError, ValueError):  # A name that no folder can have adds nothing.
                    found.append(os.path.realpath(folder))
            self._others = [folder for folder in found if self.can_be_project(folder)]
        return self._others


def _zone_outside_home(real: str) -> str:
    # /TMP is the temporary folder only on a disk that ignores case.
    is_respelled = real.startswith(("/T", "/V")) and not os.path.isdir("/TMP")
    if within(fold(real), *TEMP_FOLDERS) and not is_respelled:
        return TEMP
    if within(fold(real), *SYSTEM_FOLDERS):
        return SYSTEM
    return ELSEWHERE


def checkouts(checkout: str) -> list[str]:
    """The main checkout of a repository and its worktrees, as git records them."""
    found = [repository.main_checkout(checkout)]
    records = os.path.join(repository.common_dir(checkout), "worktrees")
    try:
        names = os.listdir(records)
    except OSError:
        return found
    for name in names:
        record = os.path.realpath(os.path.join(records, name))
        marker = repository.first_line(os.path.join(record, "gitdir"))
        worktree = os.path.dirname(os.path.realpath(os.path.join(record, marker)))
        # A record counts only if the worktree points back at it.
        if marker and repository.git_dir(worktree) == record:
            found.append(worktree)
    return found


def _holds(folder: str, real: str) -> bool:
    if within(real, folder):
        return True
    if not within(fold_letters(real), fold_letters(folder)):
        return False
    # Only the disk knows whether letter case matters.
    head = "/".join(real.split("/")[: folder.count("/") + 1])
    return os.path.exists(head) and os.path.exists(folder) and os.path.samefile(head, folder)
