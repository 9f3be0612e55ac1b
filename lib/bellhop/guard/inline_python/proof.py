"""Approves a call of Python whose program is in the call, and provably only reads."""

import ast
import os
import sys
import warnings

from bellhop.guard import rules
from bellhop.guard.inline_python.bindings import Bindings, NotProven
from bellhop.guard.inline_python.checker import Checker, require
from bellhop.guard.inline_python.known_values import KnownValues
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit import access
from bellhop.guard.rulekit.call import Call
from bellhop.shell import globs, values

MAX_CHARACTERS = 20_000
PLAIN_FLAGS = ("-u", "-B", "-I", "-E", "-s", "-O", "-q")
# Allowed modules import these from outside the standard library.
OTHER_MODULES = ("yaml", "_yaml", "org")
HARMLESS_VARIABLES = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "PYTHONUTF8", "PYTHONHASHSEED")
AS_GLOB = str.maketrans({char: values.ACTIVE[char] for char in "*?"})


def examine(call: Call) -> bool:
    """Flags what the program reads. Returns False, and flags nothing, if it may do more."""
    try:
        source, argv = _program(call)
        paths = _paths_opened(call, source, argv)
    except (NotProven, SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    if argv[0] == "-c":
        call.flag(rules.READ, f"{call.name}'s code")
    else:
        # A pipe or a heredoc can change text on its way, as `<<-` does. So the judge looks too.
        call.flag(rules.UNKNOWN, f"a program on {call.name}'s input, which seems only to read")
    for path in dict.fromkeys(paths):
        access.read(call, "./-" if path == "-" else path)
    if shadow := _shadowing_module(call):
        access.code(call, shadow)
        call.flag(rules.PROJECT_CODE, shadow)
    return True


def _program(call: Call) -> tuple[str, list[str]]:
    """The program's text, and its `sys.argv`."""
    words = list(call.args)
    while words and words[0] in PLAIN_FLAGS:
        words.pop(0)
    require(call.name.startswith("python") and not call.name.startswith("python2"))
    if words[:1] == ["-c"] and words[1:]:
        return words[1], ["-c", *words[2:]]
    require(words[:1] in ([], ["-"]) and bool(call.stdin))
    return call.stdin, words or [""]


def _paths_opened(call: Call, source: str, argv: list[str]) -> list[str]:
    require(values.is_known(source) and len(source) <= MAX_CHARACTERS)
    for line in source.splitlines()[:2]:  # A declared encoding changes what the bytes say.
        require(not (line.lstrip().startswith("#") and "coding" in line))
    require(_is_steady(call))
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source)
    bindings = Bindings(tree)
    known = KnownValues(bindings, argv, call.context.places.home, lambda text: _glob(call, text))
    checker = Checker(bindings, known)
    checker.check(tree)
    require(all(path.isprintable() for path in checker.paths))
    return checker.paths


def _is_steady(call: Call) -> bool:
    """Whether the modules that Python will find are those that the guard can see now."""
    variables = call.environment.keys() - set(HARMLESS_VARIABLES)
    if any(name.startswith("PYTHON") for name in variables):
        return False
    place = call.locate(".")
    if not place or call.context.machine:
        return False
    earlier = [hazard.path for part in call.context.calls for hazard in part.hazards]
    if place.zone != PROJECT:  # Writing in a temporary folder is approved.
        return not earlier
    return not any(_is_module(os.path.basename(path)) for path in earlier)


def _glob(call: Call, pattern: str) -> list[str]:
    require(pattern.isprintable() and "[" not in pattern and "**" not in pattern)
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    require(not any(part.hazards for part in call.context.calls))  # They may add to its matches.
    return globs.matches(pattern.translate(AS_GLOB), call.cwd, call.context.budget)


def _shadowing_module(call: Call) -> str | None:
    """A file that Python would import in place of a module of its own."""
    if call.args[:1] == ["-I"]:
        return None
    for folder in ("", *os.environ.get("PYTHONPATH", "").split(":")):
        whole = os.path.join(call.cwd, folder)
        names = os.listdir(whole) if os.path.isdir(whole) else []
        for name in filter(_is_module, names):
            path = os.path.join(whole, name)
            if name == "org" or not os.path.isdir(path) or _is_package(path):
                return os.path.join(folder, name)
    return None


def _is_module(name: str) -> bool:
    stem, _, ending = name.partition(".")
    is_code = ending.rpartition(".")[2] in ("", "py", "pyc", "so")
    return is_code and (stem in sys.stdlib_module_names or stem in OTHER_MODULES)


def _is_package(folder: str) -> bool:
    return any(name.startswith("__init__.") for name in os.listdir(folder))
