"""Finds the secrets that a program would come across on its way through a folder."""

import os
from collections import deque
from collections.abc import Iterator
from functools import lru_cache

from bellhop.guard.paths import protected
from bellhop.guard.paths.places import ELSEWHERE, Places, fold
from bellhop.guard.rulekit.call import Call
from bellhop.shell.values import NAME, UNKNOWN

MAX_ENTRIES = 1500  # The nearest ones, since secrets sit near the top of a project.
NOT_THE_USERS = {
    ".git",
    "node_modules",
    ".venv",
    "venv",
    "site-packages",
    "vendor",
    "target",
    "__pycache__",
    "Pods",
}


def suspects(call: Call, top: str, hidden: bool = True, links: bool = False) -> Iterator[str]:
    """Files under `top` that are secrets or that the user's rules guard. With `links`, also links that lead astray."""
    place, has_rules = call.locate(top), call.context.policy.names_paths
    if not place or (place.zone == ELSEWHERE and not has_rules):
        return
    for relative, is_protected in _entries(call.context.places, place.real, hidden, has_rules):
        if (
            is_protected
            or (has_rules and _is_guarded(call, place.real + relative))
            or (links and _leads_astray(call, top + relative))
        ):
            yield top + relative


@lru_cache(maxsize=256)
def _entries(_places: Places, top: str, hidden: bool, everything: bool) -> list[tuple[str, bool]]:
    """Secrets and links, or `everything`. `_places` ties what is remembered to one look at the disk."""
    found, pending, seen = [], deque([top]), 0
    while pending and seen < MAX_ENTRIES:
        try:
            entries = list(os.scandir(pending.popleft()))
        except OSError:
            continue
        seen += len(entries)
        for entry in entries:
            if entry.name in NOT_THE_USERS or (entry.name.startswith(".") and not hidden):
                continue
            if entry.is_dir(follow_symlinks=False):
                pending.append(entry.path)
                continue
            is_source = entry.name.rpartition(".")[2] in protected.SOURCE_ENDINGS
            is_protected = not is_source and _is_protected(entry.path)
            if everything or is_protected or entry.is_symlink():
                found.append((entry.path.removeprefix(top), is_protected))
    return found


def listing(call: Call, tops: list[str], hidden: bool = True) -> str:
    """What a list of the files under `tops` stands for: a harmless name, unless a secret may be among them."""
    zones = {place.zone if (place := call.locate(top)) else None for top in tops}
    if len(zones) != 1 or None in zones:
        return UNKNOWN
    if any(True for top in tops for _ in suspects(call, top, hidden, links=True)):
        return UNKNOWN
    return os.path.join(tops[0], NAME)


def is_named(path: str, globs: list[str], surely: bool = False) -> bool:
    """Whether a glob may match the file's name or, with `surely`, is certain to."""
    from fnmatch import fnmatchcase

    name = os.path.basename(path)
    for glob in globs:
        # A match needs the last part to match. That is enough only if nothing but `**/` comes before it.
        last = (
            glob.removeprefix("**/")
            if surely or "{" in glob.rpartition("/")[0]
            else glob.rpartition("/")[2] or "*"
        )
        head, brace, rest = last.partition("{")
        choices, _, tail = rest.partition("}")
        patterns = [head + choice + tail for choice in (choices.split(",") if brace else [""])]
        if "/" in head + rest or "{" in rest or UNKNOWN in glob or "[" in glob:
            matches = not surely
        elif surely:
            matches = any(fnmatchcase(name, pattern) for pattern in patterns)
        else:
            matches = any(fnmatchcase(name.lower(), pattern.lower()) for pattern in patterns)
        if matches:
            return True
    return False


def _is_protected(real: str) -> bool:
    return protected.is_secret(fold(real)) or protected.is_private_key(fold(real))


def _is_guarded(call: Call, real: str) -> bool:
    return bool(call.context.policy.objection(call.part, "Read", *call.context.places.names(real)))


def _leads_astray(call: Call, link: str) -> bool:
    place = call.locate(link)
    return not place or place.zone == ELSEWHERE or _is_protected(place.real)
