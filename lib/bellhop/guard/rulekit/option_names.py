"""Judges an option that no table lists by its name: it may name a file to write or code to run.

No table can list every option of every tool, but tools name theirs alike. These checks only ever
add findings.
"""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import access, task_names, writes
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

NEGATIONS = ("no", "skip", "disable", "without", "show")
# The first word of a name such as --out-dir, and the last of one such as --json-output.
WRITING_VERBS = ("out", "output", "save", "dump", "export", "dest", "destination")
WRITTEN_ENDINGS = ("output", "outfile", "outdir", "logfile", "savefile")
REPORT_WORDS = ("report", "results", "junit", "log", "image")
DOCUMENTS = (".md", ".txt", ".json", ".xml", ".html", ".csv")
# To a build tool these name an output, unless the name also holds one of INPUTS.
PLACE_ENDINGS = "file filename dir directory folder path location xml html"
INPUTS = """
    conf rc ignore include exclude deselect stdin input src source root base project manifest
    package workspace work env test spec rule search lib module python schema extend from requ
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
    elif _surely_writes(words) or (is_build and _may_write(call, words, value, is_attached)):
        _check_written(call, value)
    if is_build:
        _check_settings_in(call, value)


def check_passed_on(call: Call, words: list[str]) -> None:
    """Checks what follows `--`, which a build tool hands to a program that no table knows."""
    for word, following in zip(words, [*words[1:], "-"], strict=False):
        name, equals, value = word.partition("=")
        if word.startswith("-") and equals:
            check(call, name, value, is_attached=True, is_build=True)
        elif word.startswith("-") and not following.startswith("-"):
            check(call, name, following, is_attached=False, is_build=True)


def _check_settings_in(call: Call, value: str) -> None:
    """A value may hold settings of its own, as in `--reporter plain,output=notes.txt`."""
    for setting in value.split(","):
        name, equals, path = setting.partition("=")
        words = task_names.split(name)
        if equals and words and _may_write(call, words, path, is_attached=True):
            _check_written(call, path)


def module(call: Call, value: str) -> None:
    """Code that a tool loads before its work: an installed package, or else a file."""
    access.project(call, value)
    _check_loaded_file(call, value)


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


def _may_write(call: Call, words: list[str], value: str, is_attached: bool) -> bool:
    letters = "".join(words)
    if _names_a_report(words, value):
        return True
    if _names_an_input(words[:-1] or words):
        return not set(words).isdisjoint(REPORT_WORDS)
    if letters.endswith(tuple(PLACE_ENDINGS.split())) and letters not in ("path", "xml", "html"):
        return True
    # A document is no operand of a test runner, so it must be the option's value.
    is_value = is_attached or (value.endswith(DOCUMENTS) and task_names.runs_tests(call.title))
    return is_value and _is_given_existing_file(call, words, value)


def _names_a_report(words: list[str], value: str) -> bool:
    if words[0] in (*WRITING_VERBS, "write") and len(words) > 1:
        return ":" in value or words[-1] not in ("format", "style", "type")
    is_named_for_format = value.endswith("." + words[-1])  # As in `--json stats.json`.
    return is_named_for_format or words[-1] in (*REPORT_WORDS, *WRITING_VERBS, "o", "emit")


def _is_given_existing_file(call: Call, words: list[str], value: str) -> bool:
    """Whether its value is a file that is there, and nothing says that it only reads it."""
    is_input = _names_an_input(words) or words[-1].endswith(("config", "rc"))
    return not is_input and os.path.isfile(os.path.join(call.cwd, value))


def _names_an_input(words: list[str]) -> bool:
    return any(word.startswith(tuple(INPUTS.split())) for word in words)


def _check_written(call: Call, value: str) -> None:
    path = value.replace("=", ":").rpartition(":")[2]  # A format may come first, as in html:docs.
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
