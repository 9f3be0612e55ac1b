"""Traces the names that a program is given back to the `find` or `ls` that listed them."""

import os

from bellhop.guard.losses import inputs
from bellhop.guard.losses.invocation import Invocation
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

NARROWING_TESTS = ("path", "regex", "empty", "prune", "size", "time", "min", "newer", "maxdepth")
FILTERS = "grep egrep sort uniq head tail tr tee xargs read sh bash".split()
RUNS_ON_EACH = {"-delete", "-exec", "-execdir", "-x", "-X", "--exec", "--exec-batch"}


def lister_for(call: Call) -> Call | None:
    """The `find` or `ls` whose names reach this program, by `-exec`, `xargs`, `read` or `$()`."""
    is_fed = values.NAME in "".join(call.argv)
    for earlier in inputs.earlier_calls(call):
        if _lists_files(earlier):
            is_runner = not RUNS_ON_EACH.isdisjoint(earlier.argv)
            return earlier if is_fed or is_runner or earlier in call.words_from else None
        is_fed = is_fed or earlier.name in ("xargs", "read")
        if earlier.is_program and earlier.name not in (*FILTERS, call.name, "echo"):
            break
    return None


def listed_folders(call: Call, path: str) -> list[str]:
    """The folders in which a name that was listed may lie."""
    lister = lister_for(call)
    is_beside_the_names = values.UNKNOWN in path and values.NAME in "".join(call.argv)
    if not lister or is_beside_the_names:
        return []
    if values.NAME in path[1:]:
        return [os.path.dirname(path)]
    if lister.searched:
        return [os.path.join(lister.cwd, folder) for folder in lister.searched]
    if not path.startswith((values.UNKNOWN, values.NAME)):
        return [os.path.dirname(path)]
    return _folders_named_to(lister)


def _folders_named_to(lister: Call) -> list[str]:
    operands = [word for word in lister.args if not word.startswith("-")]
    return operands if operands and lister.name == "ls" else ["."]


def finds_history(finder: Call) -> bool:
    """Whether a listing of the project's top would take in its .git."""
    if finder.name == "ls":
        shows_hidden = Invocation(finder, finder.argv).has("-a -A --all --almost-all")
        later = finder.context.calls[finder.context.calls.index(finder) :]
        return shows_hidden and not any(call.name.endswith("grep") for call in later)
    if finder.name != "find" or finder.sought_names:
        return ".git" in finder.sought_names
    is_narrowed = any(
        word.startswith("-") and word.endswith(NARROWING_TESTS) for word in finder.argv
    )
    return not is_narrowed and ".git" not in finder.argv


def _lists_files(call: Call) -> bool:
    return bool(call.searched) or call.name == "ls" or call.verbs in (["ls-files"], ["diff"])
