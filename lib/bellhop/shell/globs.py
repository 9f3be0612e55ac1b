"""Matches a pattern against the disk. Unlike the `glob` module, it stops early in a large tree."""

import os
from fnmatch import fnmatchcase

from bellhop.shell.limits import Budget
from bellhop.shell.values import ACTIVE, UNKNOWN, is_known

MAX_ENTRIES = 20_000
MAX_MATCHES = 5_000
AS_PATTERN = str.maketrans(
    {mark: char for char, mark in ACTIVE.items()} | {char: f"[{char}]" for char in "*?["}
)
AS_TEXT = str.maketrans({mark: char for char, mark in ACTIVE.items()})
STAR = ACTIVE["*"]


def matches(marked: str, cwd: str, budget: Budget) -> list[str]:
    """One unknown value stands for matches that are too many, or that cannot be known."""
    # fnmatch has no character classes, and zsh's `***` follows links.
    unclear = ACTIVE["["] + ":" in marked or STAR * 3 in marked or len(marked) > 1000
    if unclear or not is_known(marked) or (not is_known(cwd) and not marked.startswith("/")):
        return [UNKNOWN]
    found, seen = [""], 0
    *folders, last = marked.split("/")
    for part, slash in [*((folder, "/") for folder in folders), (last, "")]:
        if not any(ACTIVE[char] in part for char in "*?["):
            found = [prefix + part.translate(AS_TEXT) + slash for prefix in found]
            continue
        pattern = part.translate(AS_PATTERN).replace("[^", "[!")
        recursive = part == STAR * 2 and bool(
            slash
        )  # As in zsh, which finds all that bash does and more.
        pending, found = found, list(found) if recursive else []
        while pending:
            budget.check()
            prefix = pending.pop()
            names = _names(os.path.join(cwd, prefix), hidden=pattern.startswith("."))
            if (seen := seen + len(names)) > MAX_ENTRIES:
                return [UNKNOWN]
            matched = [prefix + name for name in names if fnmatchcase(name, pattern)]
            if slash:
                matched = [path for path in matched if os.path.isdir(os.path.join(cwd, path))]
            found += [path + slash for path in matched]
            if recursive:
                pending += [
                    path + slash for path in matched if not os.path.islink(os.path.join(cwd, path))
                ]
    found = sorted(path for path in found if path and os.path.lexists(os.path.join(cwd, path)))
    return found if len(found) <= MAX_MATCHES else [UNKNOWN]


def _names(folder: str, hidden: bool) -> list[str]:
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    # In macOS's bash, `.*` matches the parent folder too.
    return [*names, ".."] if hidden else [name for name in names if not name.startswith(".")]
