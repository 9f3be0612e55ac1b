"""Finds the handler for a program and runs it, and then applies the user's own rules."""

import os

from bellhop.guard import programs, rules
from bellhop.guard.interpreter import failures, secret_flow, user_rules
from bellhop.guard.losses import search
from bellhop.guard.paths.places import PROJECT, SYSTEM
from bellhop.guard.programs import index
from bellhop.guard.rulekit import access, tables
from bellhop.guard.rulekit.call import Call, Context, Handler
from bellhop.guard.verdict import Verdict
from bellhop.shell import values

CHANGE_THE_SHELL = ("cd", "pushd", "popd", "read", "unset", "break", "continue")
KEYWORDS = ("!", "coproc", "repeat", "nocorrect")
TOOL_FOLDERS = ("/node_modules/.bin", "/.venv/bin", "/venv/bin", "/env/bin", "/vendor/bin")
PROJECT_WRAPPERS = ("gradlew", "mvnw", "rails", "rake", "rspec", "rubocop", "bundle", "configure")


def examine(
    context: Context, argv: list[str], cwd: str, stdin: str, by_shell: bool = False
) -> Call:
    """Examines one program. `by_shell` is false for one that a wrapper starts."""
    context.budget.start_part()
    call = Call(context, argv, cwd, stdin)
    call.is_program = True
    first_started = len(context.calls)
    if values.DOWNLOAD in argv[0]:
        call.flag(rules.RUN_DOWNLOAD, "the shell")
    elif doubt := _doubt_about(argv, by_shell):
        call.flag(rules.UNACCOUNTED, doubt)
    else:
        failures.attempt(call, _run_handler)
    if any(finding.verdict > Verdict.ROUTINE for finding in call.findings):
        failures.attempt(call, search.examine)
    if call.has(rules.INLINE_CODE):
        failures.attempt(call, _endanger_named_paths)
    secret_flow.check(call, context.calls[first_started:])
    user_rules.apply(call)
    return call


def _endanger_named_paths(call: Call) -> None:
    for source in (*call.argv[1:], call.stdin):
        access.endanger_named(call, source)


def _doubt_about(argv: list[str], by_shell: bool) -> str | None:
    """Why the first word may not be the program that runs."""
    first = argv[0]
    if not values.is_known(first):
        return "a program whose name only the shell will know"
    if first.startswith(("-", "%")) or "=" in first or first in KEYWORDS:
        return f"{first} in the place of a program"  # The shell may run the next word.
    if by_shell and first == "time" and "".join(argv[1:2]).startswith("-"):
        return "an option of time, which a shell may take for the program"
    if first in CHANGE_THE_SHELL and not by_shell:
        return f"{first} behind another command"
    return None


def _run_handler(call: Call) -> None:
    handler = _find_handler(call)
    if call.name in index.GNU_NAMES:
        call.name = call.name[1:]
    asks_for_help = call.args in (["--version"], ["--help"]) and call.name not in CHANGE_THE_SHELL
    if not handler:
        tables.unknown(call)
    elif asks_for_help:
        call.flag(rules.BUILD if call.name in PROJECT_WRAPPERS else rules.READ)
    else:
        handler(call)
    if not call.findings:
        call.flag(rules.READ)  # A wrapper. What it starts is a call of its own.


def _find_handler(call: Call) -> Handler | None:
    """The handler for the program's name. It flags a program that may only share that name."""
    written = call.argv[0]
    handler = programs.find(call.name.lower())
    if "/" in written and not _is_installed(call, written):
        access.code(call, written)
        # A file of the project's own can do anything, whatever it is called.
        call.flag(rules.OUTSIDE_CODE if handler else rules.PROJECT_CODE, written)
        return handler or tables.unknown
    if handler and call.name != call.name.lower():
        call.flag(rules.UNKNOWN_VALUE, call.name)  # It is that program only where case is ignored.
        call.name = call.name.lower()
    return handler


def _is_installed(call: Call, path: str) -> bool:
    """Whether a program that is named by its path is the one that its name suggests."""
    folder = call.locate(os.path.dirname(path) or "/")
    if not folder:
        return False
    if folder.zone == PROJECT:
        return folder.real.endswith(TOOL_FOLDERS) or call.name in PROJECT_WRAPPERS
    if folder.zone == SYSTEM and folder.real.endswith("bin"):
        return True
    return folder.named in os.get_exec_path()
