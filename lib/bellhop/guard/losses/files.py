"""Deletions that a checkpoint does not cover: outside the project, or of the project itself."""

import os

from bellhop.base import repository, tool_folders
from bellhop.guard import rules
from bellhop.guard.losses import inputs, sizes
from bellhop.guard.losses.elsewhere import START_FOLDER
from bellhop.guard.losses.invocation import Invocation
from bellhop.guard.paths.places import PROJECT, TEMP, TEMP_FOLDERS, Place, fold, within
from bellhop.guard.rulekit import writes
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

ALWAYS_RECURSIVE = ("rimraf", "del-cli")
CACHE_NAMES = {".cache", "caches", "_cacache", "cacheddata"}
CACHE_NAMES |= {name.lower() for name in tool_folders.OWNED - {".gradle"}}
LIKELY_CACHE_NAMES = {"cache", "tmp", ".tmp", "temp"}  # People keep work under such names too.
HOME_CACHES = """
    .npm .m2/repository .gradle/wrapper .gradle/daemon .cargo/registry .cargo/git go/pkg .ivy2
    .nuget/packages .pub-cache .node-gyp .cocoapods/repos library/pnpm/store .local/share/pnpm/store
"""
BUILD_FOLDERS = tool_folders.BUILD_OUTPUT - {"reports", "out"}
HISTORY = ("", "/objects", "/refs", "/refs/heads", "/logs", "/packed-refs", "/modules", "/lfs")
NARROWING_TESTS = ("path", "regex", "empty", "prune", "size", "time", "min", "newer", "maxdepth")
FILTERS = {
    "grep",
    "egrep",
    "sort",
    "uniq",
    "head",
    "tail",
    "tr",
    "tee",
    "xargs",
    "read",
    "sh",
    "bash",
}
RUNS_ON_EACH = {"-delete", "-exec", "-execdir", "-x", "-X", "--exec", "--exec-batch"}
CACHE_PRINTERS = """
    go env GOCACHE, go env GOMODCACHE, pnpm store path, yarn cache dir, npm config get cache,
    pip cache dir, uv cache dir, brew --cache
"""
MAX_FINDINGS = 8  # Each may count a folder's files, and a question names only the first.


def rm(command: Invocation) -> None:
    is_recursive = command.has("-r -R --recursive") or command.name in ALWAYS_RECURSIVE
    before = len(command.call.findings)
    for path in dict.fromkeys(_rejoined(command.operands("-n -s"))):
        if not values.is_known(path) and (listed := _listed_folders(command.call, path)):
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
    if not (is_recursive or is_pattern) or _is_made_again(rest):
        return
    folder = os.path.dirname(known)
    if not known and not _is_tidying_up(command.call):
        command.lose(rules.LOSE_FILES, f"delete {whole}, wherever a variable leads")
    elif known and not is_covered(command, folder):
        command.lose(rules.LOSE_FILES, f"delete what matches in {show(command, folder)}")


def _is_tidying_up(call: Call) -> bool:
    """Whether the unknown path is a cache that a tool has just printed, or a trap's after mktemp.

    The variables in a trap's text are never known.
    """
    programs = [earlier for earlier in inputs.earlier_calls(call) if earlier.is_program]
    if programs and programs[0].argv in [printer.split() for printer in CACHE_PRINTERS.split(",")]:
        return True
    names = [program.name for program in programs]
    return "trap" in names[:3] and "mktemp" in names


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
    finder = _lister(command.call)
    names = finder.sought_names if finder else ()
    place = command.call.locate(folder)
    if (names and all(map(_is_litter, names))) or writes.finds_only_empty(finder):
        return
    if not is_covered(command, folder):
        loss = f"delete what is listed from {show(command, folder)}"
        command.lose(rules.LOSE_FILES, loss, place)
    elif place and finder and _is_project_top(command, place) and _finds_history(finder):
        command.lose(rules.LOSE_HISTORY, "delete the project's files, and those in its .git", place)


def _is_litter(name: str) -> bool:
    return name in (".DS_Store", "*.pyc", "*.pyo") or name in tool_folders.OWNED


def _finds_history(finder: Call) -> bool:
    if finder.name != "find" or finder.sought_names:
        return ".git" in finder.sought_names
    is_narrowed = any(
        word.startswith("-") and word.endswith(NARROWING_TESTS) for word in finder.argv
    )
    return not is_narrowed and ".git" not in finder.argv


def _check_folder(command: Invocation, path: str) -> None:
    place = command.call.locate(path)
    if command.machine or not place:
        if not is_covered(command, path):
            command.lose(rules.LOSE_FILES, f"delete {show(command, path)}")
    elif os.path.islink(os.path.join(command.call.cwd, path)):
        return  # What it leads to stays.
    elif _is_history(command, place):
        command.lose(rules.LOSE_HISTORY, f"delete {path}, the project's history", place)
    elif _holds_project(command, place) or not (is_covered(command, path) or _is_file(place)):
        _lose_folder(command, place)
    else:
        _check_moved_in(command, place)


def _check_moved_in(command: Invocation, place: Place) -> None:
    """A folder from outside is lost too if an earlier part moves it to the deleted place."""
    for earlier in inputs.earlier_calls(command.call):
        if earlier.name != "mv":
            continue
        *sources, target = map(earlier.locate, Invocation(earlier, earlier.argv).words or ["."])
        for source in filter(None, sources):
            moved = target and os.path.join(target.real, os.path.basename(source.real))
            is_folder = os.path.isdir(source.real)
            if moved and is_folder and within(moved, place.real):
                _check_outside(command, source)


def _check_outside(command: Invocation, place: Place) -> None:
    if not is_covered(command, place.real):
        _lose_folder(command, place)


def _lose_folder(command: Invocation, place: Place) -> None:
    count, is_whole = sizes.count_files(place.real)
    if count or not is_whole:  # An empty folder is no loss. A missing one may be there by then.
        loss = f"delete {show(command, place.named)} {sizes.describe(count, is_whole)}"
        command.lose(rules.LOSE_FILES, loss, place)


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
    return _is_cache(fold(place.real).removeprefix(command.call.context.places.real_home + "/"))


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
    return within(os.path.normpath(path), *TEMP_FOLDERS) or _is_made_again(path)


def _is_made_again(path: str) -> bool:
    """Whether its names alone suggest a cache or a build's product."""
    names = os.path.normpath(path).lower().removesuffix("/*").split("/")
    return not (CACHE_NAMES | LIKELY_CACHE_NAMES).isdisjoint(names) or names[-1] in BUILD_FOLDERS


def _lister(call: Call) -> Call | None:
    """The `find` or `ls` whose names reach this program, by `-exec`, `xargs` or `read`."""
    is_fed = values.NAME in "".join(call.argv)
    for earlier in inputs.earlier_calls(call):
        if _lists_files(earlier):
            is_runner = not RUNS_ON_EACH.isdisjoint(earlier.argv)
            return earlier if is_fed or is_runner else None
        is_fed = is_fed or earlier.name in ("xargs", "read")
        if earlier.is_program and earlier.name not in (*FILTERS, call.name, "echo"):
            break
    return None


def _lists_files(call: Call) -> bool:
    return bool(call.searched) or call.name == "ls" or call.verbs in (["ls-files"], ["diff"])


def _listed_folders(call: Call, path: str) -> list[str]:
    """The folders in which a name that was listed may lie."""
    lister = _lister(call)
    if not lister:
        return []
    if values.NAME in path[1:]:
        return [os.path.dirname(path)]
    if lister.searched:
        return [os.path.join(lister.cwd, folder) for folder in lister.searched]
    if not path.startswith((values.UNKNOWN, values.NAME)):
        return [os.path.dirname(path)]
    operands = [word for word in lister.args if not word.startswith("-")]
    return operands if operands and lister.name == "ls" else ["."]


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
