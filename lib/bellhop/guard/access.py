"""What a program does with one argument. Tables name one of these for each operand and option."""

import os

from bellhop.guard import protected, trees
from bellhop.guard.call import Call
from bellhop.guard.places import ELSEWHERE, PROJECT, TEMP, Place, fold, within
from bellhop.shell.values import DOWNLOAD, NAME, NUMBER, UNKNOWN

STREAMS = {"-", "/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd/0", "/dev/fd/1", "/dev/fd/2"}
SOURCES = {"/dev/zero", "/dev/random", "/dev/urandom"}
PIPE = "/dev/fd/" + NUMBER  # What `<(...)` becomes.
PIPES = (PIPE, PIPE + DOWNLOAD)
DISKS = ("/dev/disk", "/dev/rdisk", "/dev/sd", "/dev/hd", "/dev/vd", "/dev/xvd", "/dev/nvme", "/dev/mmcblk", "/dev/md")
TEST_FOLDERS = {"test", "tests", "testdata", "fixtures", "spec"}
OUTPUT_FOLDERS = {"build", "dist", "out", "target", "coverage", "reports"}
REVEALING = ("--show", "--print", "--reveal", "--get", "--dump", "--export", "--list")
SEPARATORS = str.maketrans(dict.fromkeys("=:,;@'\"()", " "))


def text(call: Call, value: str) -> None:
    """A pattern, a message, a number, or a path of which only names are shown."""


def read(call: Call, path: str) -> None:
    """Its contents are shown, copied or sent."""
    if place := _reach(call, path, "Read"):
        if any(map(protected.is_private_key, place.spellings)):
            folders = call.inquiry.places.names(place.real)[-1].split("/")
            is_sample = place.zone == PROJECT and not TEST_FOLDERS.isdisjoint(folders)
            call.flag("secret" if is_sample else "private-key", path)
        elif _is_secret(place):
            call.flag("secret", path)
        elif place.zone == ELSEWHERE and path not in SOURCES:
            _outside(call, "read-outside", "Read", place)


def read_tree(call: Call, path: str) -> None:
    """A file, or a folder with all that is in it."""
    read(call, path)
    for found in trees.suspects(call, path):
        read(call, found)
    if (place := call.locate(path)) and fold(place.real) == call.inquiry.places.real_home:
        read(call, os.path.join(path, ".ssh"))


def write(call: Call, path: str, in_project: str = "edit") -> None:
    if not (place := _reach(call, path, "Edit")):
        return
    if any(spelling.startswith((*DISKS, "/dev/mapper/")) for spelling in place.spellings):
        call.flag("wipe-disk", path)
    elif any(map(protected.in_key_folder, place.spellings)) and not _is_scratch(call, place):
        call.flag("key-folder", path)
    elif _is_settings(call, place):
        call.flag("settings", path)
    elif "/.git/" in fold(place.real) + "/" or os.path.basename(path).startswith("-"):
        call.flag("edit", path)  # Later, a pattern could turn such a name into an option.
    elif place.zone == TEMP and not _is_shared(place.real):
        call.flag("write-temp", path)
    elif place.zone != PROJECT:
        _outside(call, "write-outside", "Edit", place)
    elif in_project == "edit":
        _outside(call, "edit", "Edit", place)
    else:
        call.flag(in_project, path)
    if DOWNLOAD in call.stdin:
        call.inquiry.downloads.add(place.real)


def create(call: Call, path: str) -> None:
    """A new folder or an empty file."""
    write(call, path, in_project="create")


def output(call: Call, path: str) -> None:
    """A build's product. It may replace an earlier one, but no file that a person wrote."""
    place = call.locate(path)
    is_source = place and os.path.exists(place.real) and not _is_built(place.real)
    is_root = place and place.real == call.inquiry.places.root
    write(call, path, in_project="edit" if is_source or is_root else "create")


def delete(call: Call, path: str) -> None:
    place = call.locate(path)
    # Removing a link leaves what it leads to.
    if path and place and call.inquiry.places.is_vital(place) and not os.path.islink(os.path.join(call.cwd, path)):
        call.flag("wipe", path)
        return
    call.flag("delete", path)
    write(call, path, in_project="delete")
    above, name = os.path.split(path.rstrip("/"))
    parent = call.locate(above or ".")
    if parent and call.inquiry.places.is_vital(parent):
        # `rm -rf ~/*` arrives as each name there in turn.
        call.inquiry.deleted.add(f"{parent.real}/{name}")
        entries = os.listdir(parent.real) if os.access(parent.real, os.R_OK) else []
        present = {f"{parent.real}/{entry}" for entry in entries if not entry.startswith(".")}
        if name == "*" or (len(present) > 1 and present <= call.inquiry.deleted):
            call.flag("wipe", f"everything in {parent.real}")


def folder(call: Call, path: str) -> None:
    """The program works there instead."""
    place = call.locate(path)
    call.cwd = place.real if place else UNKNOWN


def code(call: Call, path: str) -> None:
    """A file that is run, or that says what to run."""
    place = None if path in PIPES else call.locate(path)
    if DOWNLOAD in path or path.startswith(("http://", "https://")) or (place and place.real in call.inquiry.downloads):
        call.flag("run-download")
    elif path in STREAMS and path != "/dev/null":
        call.flag("run-download" if DOWNLOAD in call.stdin else "inline-code")
    elif place and place.zone == PROJECT:
        mention(call, path)
    elif path != "/dev/null":
        call.flag("outside-code", path)


def project(call: Call, value: str) -> None:
    """An argument of a build tool, which may run, rewrite or print any path in it."""
    if value in PIPES or "://" in value:
        call.flag("outside-code", value)
    for path in _paths_in(call, value):
        if place := _reach(call, path, "Read"):
            is_word = path.isidentifier() and not os.path.lexists(place.real)  # As in `cargo test secret`.
            if _is_secret(place) and not is_word:
                call.flag("secret", path)
            elif place.zone != PROJECT:
                call.flag("outside-code", path)
            elif _is_settings(call, place):
                call.flag("edit", path)
    if value in STREAMS and value != "/dev/null" and call.stdin:
        call.flag("inline-code")


def mention(call: Call, value: str) -> None:
    """An argument of a program that might do anything with it."""
    for path in _paths_in(call, value):
        if place := _reach(call, path, "Read"):
            if _is_secret(place) and not _only_names_an_option(path, place):
                call.flag("secret", path)
            elif _is_settings(call, place):
                call.flag("settings", path)
            elif place.zone != PROJECT:
                _outside(call, "read-outside" if place.zone == ELSEWHERE else "outside-code", "Read", place)


def _only_names_an_option(word: str, place: Place) -> bool:
    """`--sort-key` and `--token` are no secret files. `--show-token` may well print one."""
    is_option = word.startswith("--") and word.replace("-", "").isalnum() and not os.path.lexists(place.real)
    return is_option and not word.startswith(REVEALING)


def _paths_in(call: Call, value: str) -> list[str]:
    """Paths hide in values such as `html:~/out` and `-I/opt/x,-L/tmp/y`."""
    if "://" in value and not value.startswith("file:"):
        return [UNKNOWN] if UNKNOWN in value else []
    home = call.inquiry.places.home
    parts = {value} if os.path.lexists(os.path.join(call.cwd, value)) else {value, *value.translate(SEPARATORS).split()}
    return sorted(
        home + part[1:] if part == "~" or part.startswith("~/") else part for part in parts if len(part) < 4096
    )


def _reach(call: Call, path: str, tool: str) -> Place | None:
    """The place, if there is more to check. The user's own rules for paths apply here."""
    if path in STREAMS or path in PIPES:
        return None
    place = call.locate(path)
    if not place or (call.inquiry.copies and _is_in_copy(call, place)):
        is_secret = protected.is_secret(path.lower()) or protected.is_private_key(path.lower())
        call.flag("secret" if is_secret else "unknown-value", path)
        return None
    policy = call.inquiry.policy
    names = [place.named, *call.inquiry.places.names(place.real)] if policy.names_paths else []
    if objection := policy.objection(call.part, tool, *names):
        call.findings.append(objection)
    return place


def _outside(call: Call, rule: str, tool: str, place: Place) -> None:
    """Flags `rule`, unless the user's own rules allow the path."""
    for name in call.inquiry.places.names(place.real):
        if approval := call.inquiry.policy.approval(call.part, tool, name):
            call.findings.append(approval)
            return
    call.flag(rule, place.real)


def _is_secret(place: Place) -> bool:
    # A virtual environment may be called .env, and a package may be called secrets.
    is_folder = os.path.isdir(place.real)
    return any(
        protected.is_private_key(spelling) or protected.is_secret(spelling + ("/" + NAME) * is_folder)
        for spelling in place.spellings
    )


def _is_settings(call: Call, place: Place) -> bool:
    return any(protected.is_settings(spelling, call.inquiry.places.claude_dir) for spelling in place.spellings)


def _is_scratch(call: Call, place: Place) -> bool:
    return place.zone == TEMP and not within(place.named, call.inquiry.places.home)


def _is_in_copy(call: Call, place: Place) -> bool:
    return within(os.path.dirname(place.real), *call.inquiry.copies)


def _is_shared(real: str) -> bool:
    """A socket, a pipe or a hard link in a temporary folder leads somewhere else."""
    return os.path.exists(real) and not os.path.isdir(real) and (not os.path.isfile(real) or os.stat(real).st_nlink > 1)


def _is_built(real: str) -> bool:
    name = os.path.basename(real).lower()
    if not OUTPUT_FOLDERS.isdisjoint(real.split("/")[-3:-1]):
        return True
    if os.path.isdir(real):
        is_named = name in (*OUTPUT_FOLDERS, "bin", "obj", "site", "tmp", "htmlcov", "deriveddata")
        return is_named or "build" in name or name.endswith(("results", "report"))
    is_program = "." not in name and os.access(real, os.X_OK)
    is_report = name.startswith(("cover", "junit")) and name.endswith((".xml", ".json", ".txt", ".html", ".info"))
    return is_program or is_report or name.endswith((".o", ".out", ".log", ".prof", ".test"))
