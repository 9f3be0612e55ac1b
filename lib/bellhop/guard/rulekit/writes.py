"""Checks of an argument that a program writes or deletes. They also note it for the checkpoint."""

import os

from bellhop.base import tool_folders
from bellhop.base.hazards import Effect
from bellhop.guard import rules
from bellhop.guard.paths.places import PROJECT, TEMP, Place, fold
from bellhop.guard.rulekit import protection
from bellhop.guard.rulekit.access import flag_unless_allowed, reach
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Rule
from bellhop.shell import values

DISK_NAMES = "disk rdisk sd hd vd xvd nvme mmcblk md mapper/"
DISKS = tuple("/dev/" + name for name in DISK_NAMES.split())
# Such a folder may be replaced whole, but a file in `bin` or `site` may be somebody's work.
REPLACEABLE_FOLDERS = {"bin", "site", "tmp", "htmlcov", "deriveddata"}
REPORT_ENDINGS = (".xml", ".json", ".txt", ".html", ".info")
BUILT_ENDINGS = (".o", ".out", ".log", ".prof", ".test")


def write(call: Call, path: str, in_project: Rule = rules.EDIT) -> None:
    """A file that is written. `in_project` is the rule for an ordinary file of the project."""
    may_change(call, path)
    _check_change(call, path, in_project)


def write_named(call: Call, path: str) -> None:
    """To some programs, an output called - is a file of that name."""
    write(call, "./-" if path == "-" else path)


def create(call: Call, path: str) -> None:
    """A new folder or an empty file. What is already there stays as it is."""
    _check_change(call, path, rules.CREATE)


def output(call: Call, path: str) -> None:
    """A build's product. It may replace an earlier one, but no file that a person wrote."""
    place = call.locate(path)
    is_source = place and os.path.exists(place.real) and not _is_built(place.real)
    is_root = place and place.real == call.context.places.root
    if is_source or is_root:
        write(call, path)
    else:
        write(call, path, in_project=rules.CREATE)


def delete(call: Call, path: str) -> None:
    """A file, or a folder with all that is in it, that is deleted."""
    if path.startswith(values.UNKNOWN):
        call.endangers(Effect.EDIT, path)  # It may be anything here, and is hardly all of it.
    elif path and not finds_only_empty(_finder_of(call, path)):
        call.endangers(Effect.DELETE, path, names_sought(call, path))
    _check_removal(call, path)


def names_sought(call: Call, path: str) -> tuple[str, ...]:
    """If the path stands for what a `find` has just found, the globs that its name matches."""
    finder = _finder_of(call, path)
    return finder.sought_names if finder else ()


def _finder_of(call: Call, path: str) -> Call | None:
    """The program just before this one, if no other can have given the name in the path."""
    if not path.endswith(values.NAME):
        return None
    programs = [part for part in call.context.calls if part.is_program]
    *others, nearest = [part for part in programs if part.name not in (call.name, "xargs")] or [
        call
    ]
    if any(values.NAME in other.output for other in others):
        return None
    return nearest


def finds_only_empty(finder: Call | None) -> bool:
    """Whether it is a `find` for empty files or folders, of which nothing can be lost."""
    if not finder or "-empty" not in finder.argv:
        return False
    return {"!", "-not", "-o", "-or"}.isdisjoint(finder.argv)


def clear_cache(call: Call, path: str) -> None:
    """A folder that a tool owns, and that is deleted."""
    _check_change(call, path, rules.CLEAR_CACHE)


def move_away(call: Call, path: str) -> None:
    """The source of a move. It leaves its place, but is not lost."""
    call.endangers(Effect.EDIT, path)
    _check_removal(call, path)


def may_change(call: Call, path: str) -> None:
    """Has the checkpoint save a path and, if it is a link, what it leads to. It flags nothing."""
    if path in ("", "-") or path.startswith("/dev/"):
        return
    call.endangers(Effect.EDIT, path)
    place = call.locate(path)
    if place and os.path.islink(place.named):
        call.endangers(Effect.EDIT, place.real)


def _check_change(call: Call, path: str, in_project: Rule) -> None:
    place = reach(call, path, "Edit")
    if not place:
        return
    if rule := _protecting_rule(call, path, place):
        call.flag(rule, path, place)
    elif place.zone == TEMP and not _leads_elsewhere(place.real):
        call.flag(rules.WRITE_TEMP, path, place)
    elif place.zone != PROJECT:
        flag_unless_allowed(call, rules.WRITE_OUTSIDE, "Edit", place)
    elif in_project == rules.EDIT:
        flag_unless_allowed(call, rules.EDIT, "Edit", place)
    else:
        call.flag(in_project, path, place)
    if values.DOWNLOAD in call.stdin:
        call.context.downloads.add(place.real)


def _protecting_rule(call: Call, path: str, place: Place) -> Rule | None:
    """The rule for a path that is more than an ordinary file, wherever it is."""
    if any(spelling.startswith(DISKS) for spelling in place.spellings):
        return rules.WIPE_DISK
    makes_folder = call.name == "mkdir"
    if protection.is_among_keys(call, place, making_folder=makes_folder):
        return rules.KEY_FOLDER
    is_bare_folder = makes_folder and os.path.basename(place.real) == ".claude"
    if protection.is_settings(call, place) and not is_bare_folder:
        return rules.SETTINGS
    if "/.git/" in fold(place.real) + "/":
        return rules.EDIT
    if os.path.basename(path).startswith("-"):
        return rules.EDIT  # Later, a pattern could turn such a name into an option.
    return None


def _check_removal(call: Call, path: str) -> None:
    place = call.locate(path)
    is_link = os.path.islink(os.path.join(call.cwd, path))  # Removing one leaves what it leads to.
    if path and place and call.context.places.is_vital(place) and not is_link:
        call.flag(rules.WIPE, path, place)
        return
    call.flag(rules.DELETE, path, place)
    _check_change(call, path, rules.DELETE)
    _check_emptying(call, path)


def _check_emptying(call: Call, path: str) -> None:
    """Flags a wipe once all the names in a vital folder are deleted, as by `rm -rf ~/*`."""
    above, name = os.path.split(path.rstrip("/"))
    parent = call.locate(above or ".")
    if not parent or not call.context.places.is_vital(parent):
        return
    call.context.deleted.add(f"{parent.real}/{name}")
    present = _visible_paths(parent.real)
    if name == "*" or (len(present) > 1 and present <= call.context.deleted):
        call.flag(rules.WIPE, f"everything in {parent.real}", parent)


def _visible_paths(folder: str) -> set[str]:
    if not os.access(folder, os.R_OK):
        return set()
    return {f"{folder}/{name}" for name in os.listdir(folder) if not name.startswith(".")}


def _leads_elsewhere(real: str) -> bool:
    """Whether it is a socket, a pipe or a hard link."""
    if not os.path.exists(real) or os.path.isdir(real):
        return False
    return not os.path.isfile(real) or os.stat(real).st_nlink > 1


def _is_built(real: str) -> bool:
    """Whether a path that exists looks like the product of an earlier build."""
    name = os.path.basename(real).lower()
    if not tool_folders.BUILD_OUTPUT.isdisjoint(real.split("/")[-3:-1]):
        return True
    if os.path.isdir(real):
        is_named = name in tool_folders.BUILD_OUTPUT or name in REPLACEABLE_FOLDERS
        return is_named or "build" in name or name.endswith(("results", "report"))
    is_program = "." not in name and os.access(real, os.X_OK)
    is_report = name.startswith(("cover", "junit")) and name.endswith(REPORT_ENDINGS)
    return is_program or is_report or name.endswith(BUILT_ENDINGS)
