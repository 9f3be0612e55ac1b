"""Finds the rule for a program, and lays the user's own rules over it."""

import os

from bellhop.guard import programs, rules
from bellhop.guard.interpreter import user_rules
from bellhop.guard.paths.places import PROJECT, SYSTEM
from bellhop.guard.programs import index
from bellhop.guard.rulekit import access, tables
from bellhop.guard.rulekit.call import Call, Context
from bellhop.shell import values

CHANGE_THE_SHELL = ("cd", "pushd", "popd", "read", "unset", "break", "continue")
KEYWORDS = ("!", "coproc", "repeat", "nocorrect")
TOOL_FOLDERS = ("/node_modules/.bin", "/.venv/bin", "/venv/bin", "/env/bin", "/vendor/bin")
PROJECT_WRAPPERS = ("gradlew", "mvnw", "rails", "rake", "rspec", "rubocop", "bundle", "configure")


def examine(
    context: Context, argv: list[str], cwd: str, stdin: str, by_shell: bool = False
) -> Call:
    call = Call(context, argv, cwd, stdin)
    call.is_program = True
    if values.DOWNLOAD in argv[0]:
        call.flag(rules.RUN_DOWNLOAD, "the shell")
    elif not values.is_known(argv[0]):
        call.flag(rules.UNACCOUNTED, "a program whose name only the shell will know")
    elif argv[0].startswith(("-", "%")) or "=" in argv[0] or argv[0] in KEYWORDS:
        call.flag(
            rules.UNACCOUNTED, f"{argv[0]} in the place of a program"
        )  # The shell may run the next word.
    elif by_shell and argv[0] == "time" and "".join(argv[1:2]).startswith("-"):
        call.flag(rules.UNACCOUNTED, "an option of time, which a shell may take for the program")
    elif argv[0] in CHANGE_THE_SHELL and not by_shell:
        call.flag(rules.UNACCOUNTED, f"{argv[0]} behind another command")
    else:
        try:
            _apply_rule(call)
        except OSError as error:  # The other parts still need their verdicts.
            call.flag(rules.UNACCOUNTED, f"a path that cannot be checked ({error.strerror})")
    if call.name not in ("test", "[", "[[") and any(
        values.SECRET in value for value in (*argv, stdin)
    ):
        call.flag(rules.SECRET, "a variable")
    user_rules.apply(call)
    return call


def _apply_rule(call: Call) -> None:
    written = call.argv[0]
    rule = programs.find(call.name.lower())
    if "/" in written and not _is_installed(call, written):
        access.code(call, written)
        # A file of the project's own can do anything, whatever it is called.
        call.flag(rules.OUTSIDE_CODE if rule else rules.PROJECT_CODE, written)
        rule = rule or tables.unknown
    elif rule and not call.name.islower() and call.name.lower() != call.name:
        call.flag(
            rules.UNKNOWN_VALUE, call.name
        )  # It is the known program only where case is ignored.
        call.name = call.name.lower()
    call.name = call.name[1:] if call.name in index.GNU_NAMES else call.name
    if rule and call.args in (["--version"], ["--help"]) and call.name not in CHANGE_THE_SHELL:
        call.flag(rules.BUILD if call.name in PROJECT_WRAPPERS else rules.READ)
    else:
        (rule or tables.unknown)(call)
    if not call.findings:
        call.flag(rules.READ)  # A wrapper. What it starts is a call of its own.


def _is_installed(call: Call, path: str) -> bool:
    """Whether a program that is named by its path is the one that its name suggests."""
    folder = call.locate(os.path.dirname(path) or "/")
    if not folder:
        return False
    if folder.zone == PROJECT:
        return folder.real.endswith(TOOL_FOLDERS) or call.name in PROJECT_WRAPPERS
    return (
        folder.zone == SYSTEM and folder.real.endswith("bin")
    ) or folder.named in os.get_exec_path()
