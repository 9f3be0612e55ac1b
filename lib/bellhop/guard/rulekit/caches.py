"""Tells whether folders are a tool's caches, which hold nobody's work."""

import os

from bellhop.base import tool_folders
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit import writes
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

GIT_SECONDS = 1.0


def are_all_caches(call: Call, paths: list[str]) -> bool:
    """Whether each is in the project, has a cache's name, and holds only what git ignores."""
    root = call.context.places.root
    if not root or call.context.machine:
        return False
    pathspecs = []
    for path in set(paths):
        found = _pathspecs(call, path, root)
        if found is None:
            return False
        pathspecs += found
    if any(earlier.verbs == ["mv"] for earlier in call.context.calls):
        return False  # `git mv` may have put work there.
    if not pathspecs:
        return True
    from bellhop.base import git  # mkdir and touch load this module too.

    listing = ("ls-files", "--cached", "--others", "--exclude-standard", "--", *pathspecs)
    return git.run(root, *listing, seconds=GIT_SECONDS) == b""


def _pathspecs(call: Call, path: str, root: str) -> list[str] | None:
    """How git would name what is deleted. None if it is no cache, and empty if it is not there."""
    place = call.locate(path)
    if not place or place.zone != PROJECT or not place.real.startswith(root + "/"):
        return None
    folder, name = os.path.split(place.real.removeprefix(root + "/"))
    if names := writes.names_sought(call, path):
        return _pathspecs_of_found(folder, names)
    if name not in tool_folders.CACHES or not values.is_known(path):
        return None
    if os.path.lexists(os.path.join(place.real, ".git")) or os.path.islink(place.named):
        return None
    if not os.path.lexists(place.real):
        return []
    return [f":(literal){os.path.join(folder, name)}"]


def _pathspecs_of_found(folder: str, names: tuple[str, ...]) -> list[str] | None:
    if not set(names) <= tool_folders.CACHES or not set(folder).isdisjoint("*?[\\"):
        return None
    patterns = [os.path.join(folder, "**", name) for name in names]
    return [f":(glob,icase){pattern}{inside}" for pattern in patterns for inside in ("", "/**")]
