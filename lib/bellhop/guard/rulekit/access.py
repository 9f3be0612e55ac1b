"""Checks of an argument that a program reads or runs. Tables name one for each operand."""

import os

from bellhop.base.hazards import Effect
from bellhop.base.hints import Sequence
from bellhop.guard import rules
from bellhop.guard.paths import contents, dependencies, protected, secret_files
from bellhop.guard.paths.places import ELSEWHERE, PROJECT, Place, fold, within
from bellhop.guard.rulekit import folder_scan, protection
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Rule, Verdict
from bellhop.shell.values import DOWNLOAD, NAME, NUMBER, UNKNOWN, is_known

STREAMS = set(
    "- /dev/null /dev/stdin /dev/stdout /dev/stderr /dev/fd/0 /dev/fd/1 /dev/fd/2".split()
)
SOURCES = {"/dev/zero", "/dev/random", "/dev/urandom"}
PIPE = "/dev/fd/" + NUMBER  # What `<(...)` becomes.
PIPES = (PIPE, PIPE + DOWNLOAD)
REVEALING = ("--show", "--print", "--reveal", "--get", "--dump", "--export", "--list")
REVEALED = ("token", "tokens", "secret", "secrets", "password", "passwords", "credentials", "-key")
# An option with one of these in its name takes a file to work with, or one to leave alone.
USING_OPTIONS = "env key cred token secret config cert identity vault password var-file".split()
EXCLUDING_OPTIONS = ("--exclude", "--ignore", "--skip")
SEPARATORS = str.maketrans(dict.fromkeys("=:,;@'\"()", " "))
MAX_OPENED_BYTES = 16 * 1024 * 1024
MAX_NAMED = 2000  # How many words of inline code are tried as paths.


def text(call: Call, value: str) -> None:
    """A pattern, a message, a number, or a path of which only names are shown."""


def read(call: Call, path: str) -> None:
    """Its contents are shown, copied or sent."""
    _open(call, path, rules.SECRET)


def use(call: Call, path: str) -> None:
    """The program works with its contents and shows none of them, as with `--env-file`."""
    _open(call, path, rules.USE_SECRET)


def read_name(call: Call, path: str) -> None:
    """A file that is shown from somewhere else, such as an old commit.

    A doubtful name is settled by the file of that name here. If there is none, it is a secret.
    """
    place = call.locate(path)
    level = secret_files.secrecy({fold(path)})
    if place and os.path.isfile(place.real) and level < protected.SURE:
        shows_secret = is_secret(call, place)
    else:
        shows_secret = level >= protected.LIKELY
    if shows_secret:
        call.flag(rules.SECRET, path, place)


def read_tree(call: Call, path: str, excluded: Sequence[str] = ()) -> None:
    """A file, or a folder with all that is in it but for the names that match `excluded`."""
    read(call, path)
    for found in folder_scan.suspects(call, path):
        if not folder_scan.is_excluded(found, path, excluded):
            read(call, found)
    place = call.locate(path)
    if place and fold(place.real) == call.context.places.real_home:
        read(call, os.path.join(path, ".ssh"))


def folder(call: Call, path: str) -> None:
    """The program works there instead."""
    place = call.locate(path)
    call.cwd = place.real if place else UNKNOWN


def code(call: Call, path: str) -> None:
    """A file that is run, or that says what to run."""
    if path == "/dev/null":
        return
    place = None if path in PIPES else call.locate(path)
    if _is_download(call, path, place):
        call.flag(rules.RUN_DOWNLOAD)
    elif path in STREAMS:
        call.flag(rules.INLINE_CODE)
    elif not place or place.zone != PROJECT:
        call.flag(rules.OUTSIDE_CODE, path, place)
    elif reach(call, path, "Read") and _names_secret(call, path, place):
        call.flag(rules.USE_SECRET, path, place)


def project(call: Call, value: str) -> None:
    """An argument of a build tool, which may run, rewrite or print any path in it."""
    if value in PIPES or "://" in value:
        call.flag(rules.OUTSIDE_CODE, value)
    if value in STREAMS and value != "/dev/null" and call.stdin:
        call.flag(rules.INLINE_CODE)
    for path, place in _places_in(call, value):
        if _names_secret(call, path, place):
            _flag_given_secret(call, value, path, place)
        elif place.zone != PROJECT:
            call.flag(rules.OUTSIDE_CODE, path, place)
        elif protection.is_settings(call, place):
            call.flag(rules.EDIT, path, place)


def mention(call: Call, value: str) -> None:
    """An argument of a program that might do anything with it."""
    if value.startswith(REVEALING) and value.endswith(REVEALED):
        call.flag(rules.SECRET, value)
    for path, place in _places_in(call, value):
        if path:
            _endanger(call, place)
        if _names_secret(call, path, place):
            _flag_given_secret(call, value, path, place)
        elif protection.is_settings(call, place):
            call.flag(rules.SETTINGS, path, place)
        elif place.zone == ELSEWHERE:
            flag_unless_allowed(call, rules.READ_OUTSIDE, "Read", place)
        elif place.zone != PROJECT:
            flag_unless_allowed(call, rules.OUTSIDE_CODE, "Read", place)


def endanger_named(call: Call, source: str) -> None:
    """Notes each existing path that inline code names, so that a checkpoint saves it."""
    quoted = source.replace('"', "'").replace("`", "'").split("'")
    words = dict.fromkeys([*quoted, *source.translate(SEPARATORS).split()])
    for word in [word for word in words if word.strip("./~") and is_known(word)][:MAX_NAMED]:
        path = _from_home(call, word)
        exists = os.path.lexists(os.path.join(call.cwd, path))
        if exists and (place := call.context.places.locate(path, call.cwd)):
            _endanger(call, place)


def reach(call: Call, path: str, tool: str) -> Place | None:
    """The place, if there is more to check. The user's own rules for paths apply here."""
    if path in STREAMS or path in PIPES:
        return None
    place = call.locate(path)
    if not place or within(os.path.dirname(place.real), *call.context.copies):
        is_named_secret = secret_files.secrecy({fold(path)}) >= protected.LIKELY
        call.flag(rules.SECRET if is_named_secret else rules.UNKNOWN_VALUE, path)
        return None
    if objection := call.context.policy.path_objection(call.part, tool, place):
        call.findings.append(objection)
    return place


def flag_unless_allowed(call: Call, rule: Rule, tool: str, place: Place) -> None:
    """Flags `rule`, unless the user's own rules allow the path."""
    if approval := call.context.policy.path_approval(call.part, tool, place):
        call.findings.append(approval)
    else:
        call.flag(rule, place.real, place)


def is_secret(call: Call, place: Place) -> bool:
    """Whether it is a secret by its name, or by what it holds."""
    if os.path.isdir(place.real):
        # A virtual environment may be called .env, and a package may be called secrets.
        inside = {f"{spelling}/{NAME}" for spelling in place.spellings}
        return secret_files.secrecy(inside) == protected.SURE
    level = secret_files.secrecy(place.spellings)
    if os.path.lexists(place.real):
        return _holds_secret(call, place.real, level)
    if level == protected.LIKELY:
        return place.zone != PROJECT or _may_have_been_made(call) or _is_respelled(place)
    return level == protected.SURE


def _open(call: Call, path: str, for_secret: Rule) -> None:
    place = reach(call, path, "Read")
    if not place:
        return
    if for_secret == rules.SECRET and _is_private_key(call, place):
        call.flag(rules.PRIVATE_KEY, path, place)
    elif _counts_as_secret(call, place, for_secret):
        call.flag(for_secret, path, place)
    elif place.zone == ELSEWHERE and path not in SOURCES and not _is_installed(call, place):
        flag_unless_allowed(call, rules.READ_OUTSIDE, "Read", place)
    elif _is_unsettled(place):
        call.flag(rules.UNKNOWN_VALUE, f"{path} is not there yet, and may be a secret", place)
    elif secret_files.is_sample_key(place.real, call.context.places.root):
        call.flag(rules.UNKNOWN_VALUE, f"whether the key in {path} is only for tests", place)


def _counts_as_secret(call: Call, place: Place, for_secret: Rule) -> bool:
    """A file that is only used is not opened, unless its name gives cause."""
    return (for_secret == rules.SECRET or _has_telling_name(place)) and is_secret(call, place)


def _has_telling_name(place: Place) -> bool:
    return secret_files.secrecy(place.spellings) > protected.PLAIN


def _holds_secret(call: Call, real: str, level: int) -> bool:
    """Past a limit, a file whose name says nothing is left unopened, and that is doubt."""
    context, root = call.context, call.context.places.root
    if level > protected.PLAIN:
        return secret_files.is_secret(real, level, root)
    if real not in context.opened and secret_files.is_worth_opening(real, root):
        if context.opened_bytes > MAX_OPENED_BYTES:
            call.flag(rules.UNKNOWN_VALUE, "there are too many files to check for secrets")
            return False
        context.opened_bytes += min(os.lstat(real).st_size, contents.HEAD_BYTES)
        context.opened.add(real)
    return context.places.is_secret_file(real)


def _is_download(call: Call, path: str, place: Place | None) -> bool:
    if path in STREAMS:
        return DOWNLOAD in call.stdin
    if DOWNLOAD in path or path.startswith(("http://", "https://")):
        return True
    return place is not None and place.real in call.context.downloads


def _is_private_key(call: Call, place: Place) -> bool:
    """A key among the project's tests is only a secret."""
    if not any(map(protected.is_private_key, place.spellings)):
        return False
    return not secret_files.is_sample(place.real, call.context.places.root)


def _is_installed(call: Call, place: Place) -> bool:
    places = call.context.places
    if dependencies.is_tool_result(places, place):
        return True
    return dependencies.is_cached(places, place) or dependencies.is_extension(places, place)


def _is_unsettled(place: Place) -> bool:
    """Whether a missing file is named as secrets often are. With no ending, it is only a word."""
    if os.path.lexists(place.real):
        return False
    level = secret_files.secrecy(place.spellings)
    if level == protected.DOUBTFUL:
        return protected.is_usual_for_secret(os.path.basename(fold(place.real)))
    return level == protected.LIKELY


def _is_respelled(place: Place) -> bool:
    """Whether a missing file is there under a name that some disks take for the same."""
    folder, name = os.path.split(place.real)
    return os.path.isdir(folder) and fold(name) in map(fold, os.listdir(folder))


def _may_have_been_made(call: Call) -> bool:
    """Whether an earlier part of the command does more than read."""
    earlier = (other for other in call.context.calls if other is not call)
    return any(found.verdict > Verdict.READ for other in earlier for found in other.findings)


def _names_secret(call: Call, word: str, place: Place) -> bool:
    """`forgot-password` and `process.env` are only words, unless a file has that name."""
    if os.path.lexists(place.real):
        return _has_telling_name(place) and is_secret(call, place)
    is_path = word.startswith("/") or os.path.basename(word).startswith(".")
    return is_path and secret_files.secrecy(place.spellings) == protected.SURE


def _flag_given_secret(call: Call, value: str, path: str, place: Place) -> None:
    """The option that takes a secret file tells whether the program is likely to show it."""
    options = _options_taking(call, value) or [""]
    if all(option.startswith(EXCLUDING_OPTIONS) for option in options):
        return
    if call.only_uses_secrets or not call.is_program or all(map(_is_using_option, options)):
        call.flag(rules.USE_SECRET, path, place)
    else:
        call.flag(rules.SECRET, path, place)


def _is_using_option(option: str) -> bool:
    return not option.startswith(REVEALING) and any(word in option for word in USING_OPTIONS)


def _options_taking(call: Call, value: str) -> list[str]:
    """For each time that `value` is among the words, its option or variable. Empty for none."""
    found = []
    for before, word in zip(call.argv, call.argv[1:], strict=False):
        if "=" in word and value in (word, word.partition("=")[2]):
            found.append(word.partition("=")[0].lower())
        elif word == value:
            is_option = before.startswith("-") and "=" not in before
            found.append(before.lower() if is_option else "")
    return found


def _places_in(call: Call, value: str) -> list[tuple[str, Place]]:
    """Paths hide in values such as `html:~/out` and `-I/opt/x,-L/tmp/y`."""
    if "://" in value and not value.startswith("file:"):
        parts = {UNKNOWN} if UNKNOWN in value else set()
    elif os.path.lexists(os.path.join(call.cwd, value)):
        parts = {value}
    else:
        parts = {value, *value.translate(SEPARATORS).split()}
    paths = sorted(_from_home(call, part) for part in parts if len(part) < 4096)
    return [(path, place) for path in paths if (place := reach(call, path, "Read"))]


def _from_home(call: Call, path: str) -> str:
    if path == "~" or path.startswith("~/"):
        return call.context.places.home + path[1:]
    return path


def _endanger(call: Call, place: Place) -> None:
    """Of what lies outside the project, a checkpoint saves only single files."""
    if os.path.isfile(place.real) or (place.zone == PROJECT and os.path.isdir(place.real)):
        call.endangers(Effect.EDIT, place.real)
