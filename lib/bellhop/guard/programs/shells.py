"""Shells, their built-in commands, and interpreters whose code the guard cannot read."""

import os

from bellhop.guard import rules
from bellhop.guard.paths import contents
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit import tables, variables
from bellhop.guard.rulekit.access import STREAMS, code, is_secret, mention, read, text, use
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, bare, wrapped
from bellhop.guard.rulekit.writes import write
from bellhop.shell import values

SHELL_OPTIONS: Options = {"-c -e -u -x -l -s -n -f --login --norc --noprofile": FLAG, "-o": text}
UNDERSTOOD = ("bash", "zsh", "sh", "dash")
# dash, which is `sh` on Debian, reads these as something else.
BASH_ONLY = ("&>", "[[", "$'", "((", "|&", "{", "time", ">&")
ACTIVATIONS = ("venv/bin/activate", "env/bin/activate")


def shell(call: Call) -> None:
    arguments = wrapped(call, SHELL_OPTIONS)
    _check_modes(call, arguments)
    first, *rest = arguments.operands or ["-"]
    if arguments.has("-c") and arguments.operands:
        _run_text(call, first, rest)
    elif arguments.has("-n") and not first.startswith("+") and call.name in UNDERSTOOD:
        call.flag(rules.READ)  # It checks the syntax, and runs nothing.
        read(call, first)
    elif arguments.has("-s") or first in STREAMS:
        _run_input(call, rest)
    else:
        script(call, first, rest)


def _check_modes(call: Call, arguments: Arguments) -> None:
    modes = arguments.values("-o")
    if not set(modes) <= {"pipefail", "errexit", "nounset"}:
        call.flag(rules.UNCLEAR_OPTION, "-o")
    if arguments.has("-x -v") or "xtrace" in modes:
        variables.start_tracing(call)


def _run_text(call: Call, source: str, arguments: list[str]) -> None:
    plain = source.replace("2>&1", "")
    may_be_dash = call.name in ("sh", "dash") and any(mark in plain for mark in BASH_ONLY)
    if may_be_dash or call.name not in UNDERSTOOD or source.startswith("+"):
        call.flag(rules.INLINE_CODE)
    for word in arguments:  # The text knows them as $0, $1 and so on.
        read(call, word)
    call.run_script(source)


def _run_input(call: Call, arguments: list[str]) -> None:
    script(call, "-", arguments)
    if call.stdin and values.DOWNLOAD not in call.stdin:
        call.context.doubts.append("a script on standard input")
        given, call.stdin = call.stdin, ""
        call.run_script(given)


def script(call: Call, path: str, arguments: list[str]) -> None:
    """An interpreter that is given a file."""
    code(call, path)
    call.flag(rules.PROJECT_CODE, path)
    call.verbs = [*call.verbs, os.path.basename(path)]
    call.args = arguments
    tables.unknown(call)


def source(call: Call) -> None:
    path = call.args[0] if call.args else "-"
    place = call.locate(path)
    if place and path.endswith(ACTIVATIONS) and place.zone == PROJECT:
        call.flag(rules.BUILD, f"{call.name} {path}")
    elif place and is_secret(call, place):
        use(call, path)
        variables.load(call, contents.head(place.real) or "")
        call.flag(rules.UNACCOUNTED, f"{call.name} {path}")
    else:
        call.flag(rules.UNACCOUNTED, f"{call.name} {path}")
    code(call, path)


def evaluate(call: Call) -> None:
    """`eval` joins its words, and reads them again."""
    call.flag(rules.INLINE_CODE)
    call.run_script(" ".join(call.args))


def trap(call: Call) -> None:
    call.flag(rules.INLINE_CODE)
    before, call.context.runs_later = call.context.runs_later, True
    call.run_script("".join(call.args[:1]))
    call.context.runs_later = before


def declare(call: Call) -> None:
    """With no name it prints every variable, and with -p those that it is given."""
    call.flag(rules.UNACCOUNTED)
    names = [word for word in call.args if not word.startswith(("-", "+"))]
    options = "".join(word for word in call.args if word.startswith("-"))
    if not names and "f" not in options.lower():
        variables.check_all_printed(call)
    for name in names:
        if "p" in options:
            variables.check_printed(call, name)
        mention(call, name.partition("=")[2])


def inline(call: Call) -> None:
    """An interpreter whose every use is code that the guard cannot read."""
    call.flag(rules.INLINE_CODE)
    operands = [word for word in call.args if word == "-" or not word.startswith("-")]
    first = operands[0] if operands else "-"
    if not any(map(_takes_code, call.args)):
        code(call, first)
    elif first.startswith(values.DOWNLOAD):
        call.flag(rules.RUN_DOWNLOAD)
    for word in operands:
        if " " not in word:
            _check_operand(call, word)


def php(call: Call) -> None:
    """`-l` only checks the syntax, and `artisan test` runs a Laravel project's tests."""
    if call.args[:1] == ["-l"] and not any(word.startswith("-") for word in call.args[1:]):
        tables.reader({"-l": FLAG})(call)
    elif call.args[:2] == ["artisan", "test"]:
        call.verbs, call.args = call.args[:2], call.args[2:]
        tables.builder({"--filter --testsuite --group": text})(call)
    else:
        inline(call)


def _check_operand(call: Call, word: str) -> None:
    in_place = any(option.startswith(("-i", "-pi")) for option in call.args)
    if in_place and call.name in ("perl", "ruby") and "/" in word and not word.startswith("s/"):
        write(call, word)
    else:
        mention(call, word)


def _takes_code(option: str) -> bool:
    return option in ("-E", "-r") or (option.startswith("-") and option.endswith("e"))


PROGRAMS = {
    "bash zsh sh dash ash ksh mksh fish nu csh tcsh": shell,
    "source .": source,
    "eval": evaluate,
    "trap": trap,
    "declare typeset readonly export": declare,
    "php": php,
    "perl lua osascript r rscript tclsh expect pwsh julia": inline,
    "alias unalias local let mapfile readarray getopts shopt setopt": always(rules.UNACCOUNTED),
    "unsetopt zmodload autoload emulate enable hash rehash bind fc": always(rules.UNACCOUNTED),
    "print integer float umask disown": always(rules.UNACCOUNTED),
    "ulimit": bare(rules.SYSTEM, "-a -n -u -s"),
    "history": always(rules.SECRET),
}
