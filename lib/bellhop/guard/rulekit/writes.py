"""Checks of an argument that a program writes or deletes."""

import os

from bellhop.guard import rules
from bellhop.guard.paths import protected
from bellhop.guard.paths.places import PROJECT, TEMP, Place, fold, within
from bellhop.guard.rulekit.access import flag_unless_allowed, is_settings, reach
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Rule
from bellhop.shell.values import DOWNLOAD

DISKS = (
    "/dev/disk",
    "/dev/rdisk",
    "/dev/sd",
    "/dev/hd",
    "/dev/vd",
    "/dev/xvd",
    "/dev/nvme",
    "/dev/mmcblk",
    "/dev/md",
)
OUTPUT_FOLDERS = {"build", "dist", "out", "target", "coverage", "reports"}


def write(call: Call, path: str, in_project: Rule = rules.EDIT) -> None:
    if not (place := reach(call, path, "Edit")):
        return
    if any(spelling.startswith((*DISKS, "/dev/mapper/")) for spelling in place.spellings):
        call.flag(rules.WIPE_DISK, path)
    elif any(map(protected.in_key_folder, place.spellings)) and not _is_scratch(call, place):
        call.flag(rules.KEY_FOLDER, path)
    elif is_settings(call, place):
        call.flag(rules.SETTINGS, path)
    elif "/.git/" in fold(place.real) + "/" or os.path.basename(path).startswith("-"):
        call.flag(rules.EDIT, path)  # Later, a pattern could turn such a name into an option.
    elif place.zone == TEMP and not _is_shared(place.real):
        call.flag(rules.WRITE_TEMP, path)
    elif place.zone != PROJECT:
        flag_unless_allowed(call, rules.WRITE_OUTSIDE, "Edit", place)
    elif in_project == rules.EDIT:
        flag_unless_allowed(call, rules.EDIT, "Edit", place)
    else:
        call.flag(in_project, path)
    if DOWNLOAD in call.stdin:
        call.context.downloads.add(place.real)


def create(call: Call, path: str) -> None:
    """A new folder or an empty file."""
    write(call, path, in_project=rules.CREATE)


def output(call: Call, path: str) -> None:
    """A build's product. It may replace an earlier one, but no file that a person wrote."""
    place = call.locate(path)
    is_source = place and os.path.exists(place.real) and not _is_built(place.real)
    is_root = place and place.real == call.context.places.root
    write(call, path, in_project=rules.EDIT if is_source or is_root else rules.CREATE)


def delete(call: Call, path: str) -> None:
    place = call.locate(path)
    # Removing a link leaves what it leads to.
    if (
        path
        and place
        and call.context.places.is_vital(place)
        and not os.path.islink(os.path.join(call.cwd, path))
    ):
        call.flag(rules.WIPE, path)
        return
    call.flag(rules.DELETE, path)
    write(call, path, in_project=rules.DELETE)
    above, name = os.path.split(path.rstrip("/"))
    parent = call.locate(above or ".")
    if parent and call.context.places.is_vital(parent):
        # `rm -rf ~/*` arrives as each name there in turn.
        call.context.deleted.add(f"{parent.real}/{name}")
        entries = os.listdir(parent.real) if os.access(parent.real, os.R_OK) else []
        present = {f"{parent.real}/{entry}" for entry in entries if not entry.startswith(".")}
        if name == "*" or (len(present) > 1 and present <= call.context.deleted):
            call.flag(rules.WIPE, f"everything in {parent.real}")


def _is_scratch(call: Call, place: Place) -> bool:
    return place.zone == TEMP and not within(place.named, call.context.places.home)


def _is_shared(real: str) -> bool:
    """A socket, a pipe or a hard link in a temporary folder leads somewhere else."""
    return (
        os.path.exists(real)
        and not os.path.isdir(real)
        and (not os.path.isfile(real) or os.stat(real).st_nlink > 1)
    )


def _is_built(real: str) -> bool:
    name = os.path.basename(real).lower()
    if not OUTPUT_FOLDERS.isdisjoint(real.split("/")[-3:-1]):
        return True
    if os.path.isdir(real):
        is_named = name in (*OUTPUT_FOLDERS, "bin", "obj", "site", "tmp", "htmlcov", "deriveddata")
        return is_named or "build" in name or name.endswith(("results", "report"))
    is_program = "." not in name and os.access(real, os.X_OK)
    is_report = name.startswith(("cover", "junit")) and name.endswith(
        (".xml", ".json", ".txt", ".html", ".info")
    )
    return is_program or is_report or name.endswith((".o", ".out", ".log", ".prof", ".test"))
