"""Which folders can go without a question, and how a question names the others."""

import os

from bellhop.base import repository, tool_folders
from bellhop.guard.losses.elsewhere import START_FOLDER
from bellhop.guard.losses.invocation import Invocation
from bellhop.guard.paths.places import PROJECT, TEMP, TEMP_FOLDERS, Place, fold, within

CACHE_NAMES = {".cache", "caches", "_cacache", "cacheddata"}
CACHE_NAMES |= {name.lower() for name in tool_folders.OWNED - {".gradle"}}
LIKELY_CACHE_NAMES = {"cache", "tmp", ".tmp", "temp"}  # People keep work under such names too.
HOME_CACHES = """
    .npm .m2/repository .gradle/wrapper .gradle/daemon .cargo/registry .cargo/git go/pkg .ivy2
    .nuget/packages .pub-cache .node-gyp .cocoapods/repos library/pnpm/store .local/share/pnpm/store
"""
BUILD_FOLDERS = tool_folders.BUILD_OUTPUT - {"reports", "out"}


def is_covered(command: Invocation, path: str) -> bool:
    """Whether the path is in the project, a temporary folder or a cache."""
    place = command.call.locate(path)
    if not place:
        return False
    home = command.call.context.places.home
    if command.machine:
        return is_disposable_there(place.named.replace(home, "~", 1))
    if place.zone in (PROJECT, TEMP):
        return True
    if os.path.basename(place.real) in BUILD_FOLDERS and _is_in_checkout(command, place):
        return True
    # The home folder's own path may have any word in it.
    places = command.call.context.places
    inside = fold(place.real).removeprefix(places.real_home + "/")
    return not places.is_vital(place) and _is_cache(inside)


def _is_in_checkout(command: Invocation, place: Place) -> bool:
    root = repository.root(os.path.dirname(place.real))
    return root is not None and command.call.context.places.can_be_project(root)


def _is_cache(path: str) -> bool:
    names = path.split("/")
    belongs_to_a_program = path.startswith((".", "library/", "/var/"))
    if belongs_to_a_program and not LIKELY_CACHE_NAMES.isdisjoint(names):
        return True
    return within(path, *HOME_CACHES.split()) or not CACHE_NAMES.isdisjoint(names)


def is_disposable_there(path: str) -> bool:
    """The same for a path on another machine, of which only the name is known."""
    return within(os.path.normpath(path), *TEMP_FOLDERS) or is_made_again(path)


def is_made_again(path: str) -> bool:
    """Whether its names alone suggest a cache or a build's product."""
    names = os.path.normpath(path).lower().removesuffix("/*").split("/")
    return not (CACHE_NAMES | LIKELY_CACHE_NAMES).isdisjoint(names) or names[-1] in BUILD_FOLDERS


def show(command: Invocation, path: str) -> str:
    """The path as the user would write it."""
    place = None if ":" in path else command.call.locate(path)
    if not place:
        return path
    if place.named == START_FOLDER:
        return "the folder that it starts in"
    home = command.call.context.places.home
    if within(place.named, home):
        return "~" + place.named.removeprefix(home)
    return place.named.removeprefix(START_FOLDER + "/")
