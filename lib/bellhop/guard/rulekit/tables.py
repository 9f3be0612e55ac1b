"""Makes the handlers that fill the tables in `programs`.

A handler is a function that looks at a call and flags what it finds. Most programs need no code of
their own: `"nl tac": reader()` is a whole row.
"""

import os

from bellhop.guard import rules
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit import access, real_systems, task_names, writes
from bellhop.guard.rulekit.call import Call, Check, Handler
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.verdict import Rule
from bellhop.shell import values

# The name of such a file, as in release-notes.md, says nothing about what is done with it.
DOCUMENTS = (".md", ".txt", ".rst", ".html", ".pdf", ".csv", ".log", ".png", ".jpg", ".svg")


def tool(rule: Rule, operands: Check, options: Options | None = None) -> Handler:
    """A program that falls under `rule`, and does `operands` with each operand."""

    def examine(call: Call) -> None:
        check(call, rule, operands, options or {})

    return examine


def check(call: Call, rule: Rule, operands: Check, options: Options) -> Arguments:
    """Flags `rule`, checks every option and operand, and returns them."""
    call.flag(rule)
    arguments = Arguments(call, options, operands)
    for operand in arguments.operands:
        operands(call, operand)
    if rule in (rules.BUILD, rules.LOCAL_GIT, rules.PROJECT_CODE):
        require_project(call)
    if rule == rules.BUILD and task_names.runs_tests(call.title):
        real_systems.check_target(call)
    return arguments


def require_project(call: Call) -> None:
    """Build tools run whatever their folder tells them to."""
    place = call.locate(".")
    if not place or place.zone != PROJECT:
        call.flag(rules.OUTSIDE_CODE, f"the folder {call.cwd}")


def reader(options: Options | None = None) -> Handler:
    """Shows the contents of files."""
    return tool(rules.READ, access.read, options)


def lister(options: Options | None = None) -> Handler:
    """Shows names or facts, never the contents of files."""
    return tool(rules.READ, access.text, options)


def builder(options: Options | None = None) -> Handler:
    """Builds, tests, lints or formats."""
    return tool(rules.BUILD, access.project, options)


def tester(options: Options | None = None) -> Handler:
    """Runs as a test any file that it is given. One that only filters by name is a `builder`."""

    def examine(call: Call) -> None:
        for path in check(call, rules.BUILD, access.project, options or {}).operands:
            real_systems.check_is_test(call, path)
        if not task_names.runs_tests(call.title):  # Otherwise `check` has seen to it.
            real_systems.check_target(call)

    return examine


def always(rule: Rule) -> Handler:
    """Falls under `rule` whatever its arguments."""

    def examine(call: Call) -> None:
        call.flag(rule)
        _mention_all(call)

    return examine


def bare(otherwise: Rule, allowed: str = "") -> Handler:
    """Only reads while it has no arguments beyond `allowed`."""

    def examine(call: Call) -> None:
        if set(call.args) <= set(allowed.split()):
            call.flag(rules.READ)
        else:
            call.flag(otherwise)

    return examine


def unknown(call: Call) -> None:
    """What no rule covers is for the judge, unless its own words say that it is risky."""
    telling = [word for word in call.args if " " not in word and not word.endswith(DOCUMENTS)]
    words = [os.path.basename(word) for word in (call.name, *telling)]
    subject = call.title
    if call.verbs and call.args:
        subject += " " + call.args[0]
    call.flag(task_names.risk(*call.verbs, *words) or rules.UNKNOWN, subject)
    _check_usual_signs(call)
    _mention_all(call)
    require_project(call)


def inline_code(call: Call, source: str) -> None:
    """Code in the call itself. A fetched value inside it is only data, unless it is evaluated."""
    is_evaluated = "exec(" in source or "eval(" in source
    if source.lstrip().startswith(values.DOWNLOAD) or (values.DOWNLOAD in source and is_evaluated):
        call.flag(rules.RUN_DOWNLOAD)
    else:
        call.flag(rules.INLINE_CODE)


def _check_usual_signs(call: Call) -> None:
    """Most programs spell an address, code and an output file in the same ways."""
    if values.DOWNLOAD in call.stdin:
        call.flag(rules.INLINE_CODE)
    for previous, word in zip(["", *call.args], call.args, strict=False):
        if "://" in word:
            call.flag(rules.NETWORK)
        if not set(word).isdisjoint(";(|") or (previous in ("-c", "-e") and " " in word):
            call.flag(rules.INLINE_CODE)
        if previous in ("-o", "--out", "--output"):
            writes.output(call, word)


def verbs(
    table: dict[str, Handler], options: Options | None = None, otherwise: Handler = unknown
) -> Handler:
    """A program with subcommands. The key "." is for a call with none.

    `options` are those that may come before a subcommand. The first row that names it decides.
    """

    def examine(call: Call) -> None:
        arguments = Arguments(call, options or {}, access.text, until_operand=True)
        if not arguments.operands:
            (_row(table, ".") or otherwise)(call)
            return
        if arguments.unlisted:
            # It may take a value, so the next word may not be the subcommand.
            call.flag(rules.UNCLEAR_OPTION, arguments.unlisted[0])
        verb, *rest = arguments.operands
        if handler := _row(table, verb):
            call.verbs, call.args = [*call.verbs, verb], rest
            handler(call)
        else:
            call.args = arguments.operands
            otherwise(call)

    return examine


def _row(table: dict[str, Handler], verb: str) -> Handler | None:
    for names, handler in table.items():
        if verb in names.split():
            return handler
    return None


def wrapper(options: Options | None = None, skip: int = 0) -> Handler:
    """Starts the program that follows its options and `skip` operands."""

    def examine(call: Call) -> None:
        if argv := wrapped(call, options or {}).operands[skip:]:
            call.run(argv)
        else:
            call.flag(rules.UNKNOWN)

    return examine


def wrapped(call: Call, options: Options) -> Arguments:
    """Reads a wrapper's options. Each must be known, or nobody knows where its command starts."""
    arguments = Arguments(call, options, access.mention, until_operand=True)
    if arguments.unlisted:
        call.flag(rules.UNCLEAR_OPTION, arguments.unlisted[0])
    first_operand = len(call.args) - len(arguments.operands)
    if any(word.startswith(values.UNKNOWN) for word in call.args[: first_operand + 1]):
        call.flag(rules.UNKNOWN_VALUE)
    return arguments


def _mention_all(call: Call) -> None:
    for word in call.args:
        if word.startswith("-") and not word.startswith("--"):
            access.mention(call, word[2:])  # A value may be attached, as in -f.env.
        else:
            access.mention(call, word)
