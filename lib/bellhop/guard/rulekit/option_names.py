"""Judges an option that no table lists: it may name a file to write or code to run.

No table can list every option of every tool, but tools name theirs alike. Where the name says
nothing, the value does: a person's file that is no input of the tool may be about to be
overwritten. These checks only ever add findings.
"""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import access, ordinary_inputs, task_names, writes
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

NEGATIONS = ("no", "skip", "disable", "without", "show")
# The first word of a name such as --out-dir, and the last of one such as --json-output.
WRITING_VERBS = ("out", "output", "save", "dump", "export", "dest", "destination")
WRITTEN_ENDINGS = ("output", "outfile", "outdir", "logfile", "savefile")
REPORT_WORDS = ("report", "results", "junit", "log", "image")
MAKING_VERBS = "generate create write update store record emit save dump export"
# Options that take no value in any tool, so what follows one is an operand.
SWITCHES = "v vv vvv q x verbose quiet silent fix check write diff strict watch"
LEAVING_OUT = ("ignore", "exclude", "include", "deselect", "omit")
# To a build tool these name an output, unless the name also holds one of INPUTS.
PLACE_ENDINGS = "file filename dir directory folder path location xml html"
INPUTS = """
    conf rc ignore include exclude deselect stdin input src source root base project manifest
    package workspace work env test spec rule search lib module python schema extend from requ
    use
"""
COMMAND_WORDS = "exec execute command cmd eval program shell wrapper pager editor hook"
EVENT_WORDS = ("on", "before", "after", "pre", "post")  # As in --onSuccess.
LOADING_WORDS = """
    require import preload load loader plugin plugins setup teardown bootstrap script runner
    executable reporter formatter
"""
INTERPRETERS = "sh bash zsh node npm npx pnpm yarn bun tsx python python3 ruby perl make git rm"


def check(call: Call, name: str, value: str, is_attached: bool, is_build: bool) -> None:
    """Checks the value of an unlisted option. One that is not attached may be an operand."""
    words = task_names.split(name)
    if not words or words[0] in NEGATIONS:
        return
    if _takes_command(words, value, is_build):
        call.flag(rules.INLINE_CODE, f"{call.title} {name}")
    elif _takes_module(words):
        _check_loaded_file(call, value)
        _check_reporters_file(call, value)
    elif _surely_writes(words) or (is_build and _may_write(words, value)):
        _check_written(call, value)
    elif is_build:
        _check_unexplained(call, words, value, is_attached)
    if is_build:
        check_settings_in(call, value)


def check_passed_on(call: Call, words: list[str]) -> None:
    """Checks what follows `--`, which a build tool hands to a program that no table knows."""
    for word, following in zip(words, [*words[1:], "-"], strict=False):
        name, equals, value = word.partition("=")
        if word.startswith("-") and equals:
            check(call, name, value, is_attached=True, is_build=True)
        elif word.startswith("-") and not following.startswith("-"):
            check(call, name, following, is_attached=False, is_build=True)


def check_settings_in(call: Call, value: str) -> None:
    """A value may hold settings of its own, as in `--reporter plain,output=notes.txt`."""
    for setting in value.split(","):
        name, equals, path = setting.partition("=")
        words = task_names.split(name)
        if not (equals and words):
            continue
        if _may_write(words, path):
            _check_written(call, path)
        else:
            _check_unexplained(call, words, path, is_attached=True)


def module(call: Call, value: str) -> None:
    """Code that a tool loads before its work: an installed package, or else a file."""
    access.project(call, value)
    _check_loaded_file(call, value)


def _check_reporters_file(call: Call, value: str) -> None:
    """A reporter may come with the file that it writes, as in json:results.json."""
    _, colon, path = value.partition(":")
    if colon and os.path.isfile(os.path.join(call.cwd, path)):
        writes.output(call, path)


def _takes_command(words: list[str], value: str, is_build: bool) -> bool:
    if words[-1] in COMMAND_WORDS.split():
        return True
    is_event = len(words) > 1 and words[0] in EVENT_WORDS
    program, space, _ = value.partition(" ")
    return is_build and (is_event or (bool(space) and program in INTERPRETERS.split()))


def _takes_module(words: list[str]) -> bool:
    return words[-1] in LOADING_WORDS.split() or "".join(words).startswith("setupfile")


def _surely_writes(words: list[str]) -> bool:
    is_named = words[-1] in WRITING_VERBS or "".join(words).endswith(WRITTEN_ENDINGS)
    names_a_place = words[-1] in ("to", "as", *PLACE_ENDINGS.split())
    return is_named or (words[0] in WRITING_VERBS and names_a_place)


def _may_write(words: list[str], value: str) -> bool:
    letters = "".join(words)
    if _names_a_report(words, value):
        return True
    if _names_an_input(words[:-1] or words):
        return not set(words).isdisjoint(("build", "cache", *REPORT_WORDS))
    return letters.endswith(tuple(PLACE_ENDINGS.split())) and letters not in ("path", "xml", "html")


def _names_a_report(words: list[str], value: str) -> bool:
    if words[0] in (*WRITING_VERBS, "write") and len(words) > 1:
        return ":" in value or words[-1] not in ("format", "style", "type")
    is_named_for_format = value.endswith("." + words[-1])  # As in `--json stats.json`.
    return is_named_for_format or words[-1] in (*REPORT_WORDS, *WRITING_VERBS, "o", "emit")


def _check_unexplained(call: Call, words: list[str], value: str, is_attached: bool) -> None:
    """A path that is there counts as written, unless something says that it is only read."""
    path = value.rpartition(":")[2]  # A format may come first, as in json:results.json.
    full_path = os.path.join(call.cwd, path)
    if not path or not os.path.exists(full_path) or _only_reads(words, path):
        return
    may_be_operand = not is_attached and path == value
    if may_be_operand and " ".join(words) in SWITCHES.split():
        return
    may_be_input = may_be_operand or os.path.isdir(full_path)
    if not (may_be_input and ordinary_inputs.is_ordinary(call, path)):
        _check_written(call, path)


def _only_reads(words: list[str], path: str) -> bool:
    """What a name ends in says what it takes: --test-dir takes tests, and --test-stats does not."""
    if words[0] in MAKING_VERBS.split() or words[-1] == "baseline":
        return words == ["baseline"]
    if len("".join(words)) == 1:  # Mostly, -c takes a configuration and -p a project.
        return words[0] in ("c", "p") or ordinary_inputs.is_settings_file(path)
    subject = [word for word in words if word not in PLACE_ENDINGS.split()][-1:]
    is_settings = words[-1].endswith(("config", "rc", "settings"))
    return not subject or _names_an_input(subject) or is_settings or words[0] in LEAVING_OUT


def _names_an_input(words: list[str]) -> bool:
    return any(word.startswith(tuple(INPUTS.split())) for word in words)


def _check_written(call: Call, value: str) -> None:
    """A format may come first, and there may be several, as in `html:docs,text`."""
    for part in dict.fromkeys([value, *value.split(",")]):
        path = part.replace("=", ":").rpartition(":")[2]
        is_cache = "cache" in os.path.basename(path.rstrip("/")).lower()
        if _is_path(call, path) and not (is_cache and path.startswith(".")):
            writes.output(call, path)


def _check_loaded_file(call: Call, value: str) -> None:
    if value.startswith("data:"):
        call.flag(rules.INLINE_CODE)
    elif value.startswith((".", "/", "file:")) or source_file(call, value):
        access.code(call, value)
        call.flag(rules.PROJECT_CODE, value)


def source_file(call: Call, name: str) -> str:
    """The file that a path or a dotted Python module names. Empty if there is none."""
    for path in (name, name.replace(".", "/") + ".py"):
        if os.path.isfile(os.path.join(call.cwd, path)):
            return path
    return ""


def _is_path(call: Call, value: str) -> bool:
    """Whether a value names a file, and is not a word such as `json`, or a template."""
    if not value or "{" in value:
        return False
    looks_like_one = "/" in value or "." in value or values.UNKNOWN in value
    return looks_like_one or os.path.lexists(os.path.join(call.cwd, value))
