"""Finds the secrets that a program would come across on its way through a folder."""

import os
from collections import deque
from collections.abc import Iterator

from bellhop.guard import protected
from bellhop.guard.call import Call
from bellhop.guard.places import ELSEWHERE, fold

MAX_ENTRIES = 1500  # The nearest ones, since secrets sit near the top of a project.
NOT_THE_USERS = {".git", "node_modules", ".venv", "venv", "site-packages", "vendor", "target", "__pycache__", "Pods"}


def suspects(call: Call, top: str, hidden: bool = True, links: bool = False) -> Iterator[str]:
    """Files under `top` that are named like secrets and, with `links`, links that lead out of bounds."""
    place = call.locate(top)
    if not place or place.zone == ELSEWHERE:
        return
    pending, seen = deque([(top, place.real)]), 0
    while pending and seen < MAX_ENTRIES:
        shown, real = pending.popleft()
        try:
            entries = list(os.scandir(real))
        except OSError:
            continue
        seen += len(entries)
        for entry in entries:
            name, path = entry.name, f"{shown}/{entry.name}"
            if name in NOT_THE_USERS or (name.startswith(".") and not hidden):
                continue
            if entry.is_dir(follow_symlinks=False):
                pending.append((path, entry.path))
            elif name.rpartition(".")[2] in protected.SOURCE_ENDINGS and not entry.is_symlink():
                continue
            elif _is_protected(entry.path) or (links and entry.is_symlink() and _leads_astray(call, path)):
                yield path


def _is_protected(real: str) -> bool:
    return protected.is_secret(fold(real)) or protected.is_private_key(fold(real))


def _leads_astray(call: Call, link: str) -> bool:
    place = call.locate(link)
    return not place or place.zone == ELSEWHERE or _is_protected(place.real)
