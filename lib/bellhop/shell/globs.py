"""Matches a pattern against the disk. Unlike the `glob` module, it stops early in a large tree."""

import os
from fnmatch import fnmatchcase

from bellhop.shell.limits import Budget, PastLimit
from bellhop.shell.values import ACTIVE, DEACTIVATE, UNKNOWN, is_known

MAX_ENTRIES = 20_000
MAX_MATCHES = 5_000
MAX_LENGTH = 1000
AS_PATTERN = DEACTIVATE | str.maketrans({char: f"[{char}]" for char in "*?["})
STAR = ACTIVE["*"]


def matches(marked: str, cwd: str, budget: Budget) -> list[str]:
    """The paths that match. If they are too many or cannot be known, one stands for them all."""
    is_relative = not marked.startswith("/")
    if not is_known(marked) or (UNKNOWN in cwd and is_relative):
        return [f"{UNKNOWN}/{UNKNOWN}" if "/" in marked else UNKNOWN]
    if is_relative and not is_known(cwd):  # Such as a folder that mktemp will make.
        return [_stand_in(marked)]
    if _is_unclear(marked):
        return [_stand_in(marked)]
    try:
        found = GlobSearch(cwd, budget).paths(marked)
    except PastLimit:
        return [_stand_in(marked)]
    if len(found) > MAX_MATCHES:
        return [_stand_in(marked)]
    return found


class GlobSearch:
    def __init__(self, cwd: str, budget: Budget) -> None:
        self.cwd = cwd
        self.budget = budget
        self.entries_seen = 0

    def paths(self, marked: str) -> list[str]:
        *folders, last = marked.split("/")
        found = [""]
        for folder in folders:
            found = self._folders(found, folder)
        found = [prefix + name for prefix in found for name in self._names(prefix, last)]
        return sorted(path for path in found if path and os.path.lexists(self._whole(path)))

    def _folders(self, prefixes: list[str], part: str) -> list[str]:
        """The folders that `part` matches in each of `prefixes`, each with its slash."""
        # `**` goes down as in zsh, which finds all that bash does and more.
        goes_down = part == STAR * 2
        found = list(prefixes) if goes_down else []
        pending = list(prefixes)
        while pending:
            prefix = pending.pop()
            for name in self._names(prefix, part):
                whole = self._whole(prefix + name)
                if _is_pattern(part) and not os.path.isdir(whole):
                    continue
                found.append(f"{prefix}{name}/")
                if goes_down and not os.path.islink(whole):
                    pending.append(found[-1])
        return found

    def _names(self, folder: str, part: str) -> list[str]:
        if not _is_pattern(part):
            return [part.translate(DEACTIVATE)]
        self.budget.check()
        pattern = part.translate(AS_PATTERN).replace("[^", "[!")
        names = _listing(self._whole(folder), hidden=pattern.startswith("."))
        self.entries_seen += len(names)
        if self.entries_seen > MAX_ENTRIES:
            raise PastLimit
        return [name for name in names if fnmatchcase(name, pattern)]

    def _whole(self, path: str) -> str:
        return os.path.join(self.cwd, path)


def _is_unclear(marked: str) -> bool:
    """fnmatch has no character classes, and zsh's `***` follows links."""
    return ACTIVE["["] + ":" in marked or STAR * 3 in marked or len(marked) > MAX_LENGTH


def _is_pattern(part: str) -> bool:
    return any(ACTIVE[char] in part for char in "*?[")


def _stand_in(marked: str) -> str:
    """An unknown path in the folder that the pattern starts from."""
    parts = marked.split("/")
    first = next(index for index, part in enumerate(parts) if _is_pattern(part))
    if ".." in parts[first:]:
        return f"{UNKNOWN}/{UNKNOWN}"
    if first == 0:
        return f"./{UNKNOWN}"
    return "/".join(parts[:first]).translate(DEACTIVATE) + "/" + UNKNOWN


def _listing(folder: str, hidden: bool) -> list[str]:
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    if hidden:
        return [*names, ".."]  # In macOS's bash, `.*` matches the parent folder too.
    return [name for name in names if not name.startswith(".")]
