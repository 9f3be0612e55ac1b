"""Checks of an argument that a program reads or runs. Tables name one for each operand and option."""

import os

from bellhop.guard import rules
from bellhop.guard.paths import protected
from bellhop.guard.paths.places import ELSEWHERE, PROJECT, Place, fold, within
from bellhop.guard.rulekit import folder_scan
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Rule
from bellhop.shell.values import DOWNLOAD, NAME, NUMBER, UNKNOWN

STREAMS = {
    "-",
    "/dev/null",
    "/dev/stdin",
    "/dev/stdout",
    "/dev/stderr",
    "/dev/fd/0",
    "/dev/fd/1",
    "/dev/fd/2",
}
SOURCES = {"/dev/zero", "/dev/random", "/dev/urandom"}
PIPE = "/dev/fd/" + NUMBER  # What `<(...)` becomes.
PIPES = (PIPE, PIPE + DOWNLOAD)
TEST_FOLDERS = {"test", "tests", "testdata", "fixtures", "spec"}
REVEALING = ("--show", "--print", "--reveal", "--get", "--dump", "--export", "--list")
SEPARATORS = str.maketrans(dict.fromkeys("=:,;@'\"()", " "))


def text(call: Call, value: str) -> None:
    """A pattern, a message, a number, or a path of which only names are shown."""


def read(call: Call, path: str) -> None:
    """Its contents are shown, copied or sent."""
    if place := reach(call, path, "Read"):
        if any(map(protected.is_private_key, place.spellings)):
            folders = call.context.places.names(place.real)[-1].split("/")
            is_sample = place.zone == PROJECT and not TEST_FOLDERS.isdisjoint(folders)
            call.flag(rules.SECRET if is_sample else rules.PRIVATE_KEY, path)
        elif _is_secret(place):
            call.flag(rules.SECRET, path)
        elif place.zone == ELSEWHERE and path not in SOURCES:
            flag_unless_allowed(call, rules.READ_OUTSIDE, "Read", place)


def read_tree(call: Call, path: str) -> None:
    """A file, or a folder with all that is in it."""
    read(call, path)
    for found in folder_scan.suspects(call, path):
        read(call, found)
    if (place := call.locate(path)) and fold(place.real) == call.context.places.real_home:
        read(call, os.path.join(path, ".ssh"))


def folder(call: Call, path: str) -> None:
    """The program works there instead."""
    place = call.locate(path)
    call.cwd = place.real if place else UNKNOWN


def code(call: Call, path: str) -> None:
    """A file that is run, or that says what to run."""
    place = None if path in PIPES else call.locate(path)
    if (
        DOWNLOAD in path
        or path.startswith(("http://", "https://"))
        or (place and place.real in call.context.downloads)
    ):
        call.flag(rules.RUN_DOWNLOAD)
    elif path in STREAMS and path != "/dev/null":
        call.flag(rules.RUN_DOWNLOAD if DOWNLOAD in call.stdin else rules.INLINE_CODE)
    elif place and place.zone == PROJECT:
        mention(call, path)
    elif path != "/dev/null":
        call.flag(rules.OUTSIDE_CODE, path)


def project(call: Call, value: str) -> None:
    """An argument of a build tool, which may run, rewrite or print any path in it."""
    if value in PIPES or "://" in value:
        call.flag(rules.OUTSIDE_CODE, value)
    for path in _paths_in(call, value):
        if place := reach(call, path, "Read"):
            is_word = path.isidentifier() and not os.path.lexists(
                place.real
            )  # As in `cargo test secret`.
            if _is_secret(place) and not is_word:
                call.flag(rules.SECRET, path)
            elif place.zone != PROJECT:
                call.flag(rules.OUTSIDE_CODE, path)
            elif is_settings(call, place):
                call.flag(rules.EDIT, path)
    if value in STREAMS and value != "/dev/null" and call.stdin:
        call.flag(rules.INLINE_CODE)


def mention(call: Call, value: str) -> None:
    """An argument of a program that might do anything with it."""
    for path in _paths_in(call, value):
        if place := reach(call, path, "Read"):
            if _is_secret(place) and not _only_names_an_option(path, place):
                call.flag(rules.SECRET, path)
            elif is_settings(call, place):
                call.flag(rules.SETTINGS, path)
            elif place.zone != PROJECT:
                flag_unless_allowed(
                    call,
                    rules.READ_OUTSIDE if place.zone == ELSEWHERE else rules.OUTSIDE_CODE,
                    "Read",
                    place,
                )


def _only_names_an_option(word: str, place: Place) -> bool:
    """`--sort-key` and `--token` are no secret files. `--show-token` may well print one."""
    is_option = (
        word.startswith("--")
        and word.replace("-", "").isalnum()
        and not os.path.lexists(place.real)
    )
    return is_option and not word.startswith(REVEALING)


def _paths_in(call: Call, value: str) -> list[str]:
    """Paths hide in values such as `html:~/out` and `-I/opt/x,-L/tmp/y`."""
    if "://" in value and not value.startswith("file:"):
        return [UNKNOWN] if UNKNOWN in value else []
    home = call.context.places.home
    parts = (
        {value}
        if os.path.lexists(os.path.join(call.cwd, value))
        else {value, *value.translate(SEPARATORS).split()}
    )
    return sorted(
        home + part[1:] if part == "~" or part.startswith("~/") else part
        for part in parts
        if len(part) < 4096
    )


def reach(call: Call, path: str, tool: str) -> Place | None:
    """The place, if there is more to check. The user's own rules for paths apply here."""
    if path in STREAMS or path in PIPES:
        return None
    place = call.locate(path)
    if not place or (call.context.copies and _is_in_copy(call, place)):
        is_secret = protected.is_secret(path.lower()) or protected.is_private_key(path.lower())
        call.flag(rules.SECRET if is_secret else rules.UNKNOWN_VALUE, path)
        return None
    policy = call.context.policy
    names = [place.named, *call.context.places.names(place.real)] if policy.names_paths else []
    if objection := policy.objection(call.part, tool, *names):
        call.findings.append(objection)
    return place


def flag_unless_allowed(call: Call, rule: Rule, tool: str, place: Place) -> None:
    """Flags `rule`, unless the user's own rules allow the path."""
    for name in call.context.places.names(place.real):
        if approval := call.context.policy.approval(call.part, tool, name):
            call.findings.append(approval)
            return
    call.flag(rule, place.real)


def _is_secret(place: Place) -> bool:
    # A virtual environment may be called .env, and a package may be called secrets.
    is_folder = os.path.isdir(place.real)
    return any(
        protected.is_private_key(spelling)
        or protected.is_secret(spelling + ("/" + NAME) * is_folder)
        for spelling in place.spellings
    )


def is_settings(call: Call, place: Place) -> bool:
    return any(
        protected.is_settings(spelling, call.context.places.claude_dir)
        for spelling in place.spellings
    )


def _is_in_copy(call: Call, place: Place) -> bool:
    return within(os.path.dirname(place.real), *call.context.copies)
