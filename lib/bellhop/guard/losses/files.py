"""Deletions that a checkpoint does not cover: outside the project, or of the project itself."""

import os

from bellhop.base import repository, tool_folders
from bellhop.guard import rules
from bellhop.guard.losses import inputs, listings, sizes
from bellhop.guard.losses.folders import is_covered, is_made_again, show
from bellhop.guard.losses.invocation import Invocation
from bellhop.guard.paths.places import PROJECT, Place, within
from bellhop.guard.rulekit import writes
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

ALWAYS_RECURSIVE = ("rimraf", "del-cli")
HISTORY = ("", "/objects", "/refs", "/refs/heads", "/logs", "/packed-refs", "/modules", "/lfs")
CACHE_PRINTERS = """
    go env GOCACHE, go env GOMODCACHE, pnpm store path, yarn cache dir, npm config get cache,
    pip cache dir, uv cache dir, brew --cache
"""
FOLDER_MAKERS = ("mkdir", "cp", "git clone", "git init", "git worktree add")
MAX_FINDINGS = 8  # Each may count a folder's files, and a question names only the first.


def rm(command: Invocation) -> None:
    command.complete_options("--recursive")
    is_recursive = command.has("-r -R --recursive") or command.name in ALWAYS_RECURSIVE
    before = len(command.call.findings)
    for path in dict.fromkeys(_rejoined(command.operands("-n -s"))):
        if not values.is_known(path) and (listed := listings.listed_folders(command.call, path)):
            for folder in listed:
                _check_matches(command, folder)
        elif path:
            check_deletion(command, path, is_recursive)
        if len(command.call.findings) - before >= MAX_FINDINGS:
            return


def _rejoined(words: list[str]) -> list[str]:
    """An unquoted `/tmp/$name` arrives as two words, in case it has a space. Makes it one."""
    joined: list[str] = []
    is_open = False
    for word in words:
        if is_open and word.startswith(values.UNKNOWN):
            joined[-1] += word[1:]
            is_open = False
        else:
            joined.append(word)
            is_open = word.endswith(values.UNKNOWN) and not word.startswith(values.UNKNOWN)
    return joined


def check_deletion(command: Invocation, path: str, is_recursive: bool) -> None:
    """Flags the deletion of a path, unless a checkpoint can hold it or nobody would miss it."""
    call = command.call
    if values.UNKNOWN in os.path.join(call.cwd, path):
        _check_unknown(command, path, is_recursive)
    elif path in call.context.matches or "*" in path:
        _check_match(command, path, is_recursive)
    elif is_recursive or values.NAME in path:
        _check_folder(command, path)


def _check_unknown(command: Invocation, path: str, is_recursive: bool) -> None:
    """A path with a part that only the shell will know."""
    whole = path if path.startswith(values.UNKNOWN) else os.path.join(command.call.cwd, path)
    known, _, rest = whole.partition(values.UNKNOWN)
    is_pattern = rest.endswith("/" + values.UNKNOWN) or path in command.call.context.matches
    if not (is_recursive or is_pattern) or is_made_again(rest):
        return
    folder = os.path.dirname(known)
    if not known and not _follows_cache_printer(command.call):
        command.lose(rules.LOSE_FILES, f"delete {whole}, wherever a variable leads")
    elif known and not is_covered(command, folder):
        command.lose(rules.LOSE_FILES, f"delete what matches in {show(command, folder)}")


def _follows_cache_printer(call: Call) -> bool:
    """Whether the unknown path is a cache that a tool has printed, as `$(go env GOCACHE)` is."""
    printers = [printer.split() for printer in CACHE_PRINTERS.split(",")]
    return bool(call.words_from) and all(source.argv in printers for source in call.words_from)


def _check_match(command: Invocation, path: str, is_recursive: bool) -> None:
    """One of the paths that a pattern gave."""
    if is_recursive and os.path.isdir(os.path.join(command.call.cwd, path)):
        _check_folder(command, path)
    elif not is_covered(command, path):
        folder = os.path.dirname(path) or "."
        loss = f"delete the matching files in {show(command, folder)}"
        command.lose(rules.LOSE_FILES, loss, command.call.locate(path))


def _check_matches(command: Invocation, folder: str) -> None:
    """What `find` or `ls` lists in a folder."""
    finder = listings.lister_for(command.call)
    names = finder.sought_names if finder else ()
    place = command.call.locate(folder)
    if (names and all(map(_is_litter, names))) or writes.finds_only_empty(finder):
        return
    if not is_covered(command, folder):
        loss = f"delete what is listed from {show(command, folder)}"
        command.lose(rules.LOSE_FILES, loss, place)
    elif place and finder and _is_project_top(command, place) and listings.finds_history(finder):
        command.lose(rules.LOSE_HISTORY, "delete the project's files, and those in its .git", place)


def _is_litter(name: str) -> bool:
    return name in (".DS_Store", "*.pyc", "*.pyo") or name in tool_folders.OWNED


def _check_folder(command: Invocation, path: str) -> None:
    place = command.call.locate(path)
    if command.machine or not place:
        if not is_covered(command, path):
            command.lose(rules.LOSE_FILES, f"delete {show(command, path)}")
    elif os.path.islink(os.path.join(command.call.cwd, path)):
        return  # What it leads to stays.
    else:
        _check_folder_itself(command, place)
        _check_moved_in(command, place)


def _check_folder_itself(command: Invocation, place: Place) -> None:
    if _is_history(command, place):
        shown = os.path.relpath(place.named, command.call.cwd)
        command.lose(rules.LOSE_HISTORY, f"delete {shown}, the project's history", place)
    elif _holds_project(command, place) or (
        not is_covered(command, place.named) and not _is_file(place)
    ):
        _lose_folder(command, place)


def _check_moved_in(command: Invocation, place: Place) -> None:
    """Another folder is lost too if an earlier part moves it to the deleted place."""
    for earlier in inputs.earlier_calls(command.call):
        if earlier.name != "mv":
            continue
        *sources, target = map(earlier.locate, Invocation(earlier, earlier.argv).words or ["."])
        for source in filter(None, sources):
            moved = target and os.path.join(target.real, os.path.basename(source.real))
            is_folder = os.path.isdir(source.real)
            if moved and is_folder and within(moved, place.real):
                _check_folder_itself(command, source)


def _lose_folder(command: Invocation, place: Place) -> None:
    if not os.path.lexists(place.real) and _is_made_earlier(command, place):
        return
    count, is_whole = sizes.count_files(place.real)
    if count or not is_whole:  # An empty folder is no loss. A missing one may be there by then.
        loss = f"delete {show(command, place.named)} {sizes.describe(count, is_whole)}"
        command.lose(rules.LOSE_FILES, loss, place)


def _is_made_earlier(command: Invocation, place: Place) -> bool:
    for earlier in inputs.earlier_calls(command.call):
        if earlier.title in FOLDER_MAKERS:
            named = filter(None, map(earlier.locate, earlier.args))
            if any(within(made.real, place.real) for made in named):
                return True
    return False


def _is_file(place: Place) -> bool:
    if os.path.lexists(place.real):
        return not os.path.isdir(place.real)
    return os.path.splitext(place.real)[1][1:].isalpha()


def _holds_project(command: Invocation, place: Place) -> bool:
    root = command.call.context.places.root
    return bool(root and within(root, place.real)) or _is_project_top(command, place)


def _is_project_top(command: Invocation, place: Place) -> bool:
    """Whether it is one of the project's outermost folders, other than a spare worktree."""
    if place.real == command.call.context.places.root:
        return True
    above = command.call.locate(os.path.dirname(place.real))
    is_top = place.zone == PROJECT and above is not None and above.zone != PROJECT
    return is_top and repository.main_checkout(place.real) == place.real


def _is_history(command: Invocation, place: Place) -> bool:
    checkout, marker, inside = place.real.partition("/.git")
    is_store = inside in HISTORY or inside.startswith("/objects/")
    top = command.call.locate(checkout)
    if not (marker and is_store and top and os.path.exists(place.real)):
        return False
    return _is_project_top(command, top)
