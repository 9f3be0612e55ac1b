"""The makings of a table row. Each returns a rule: a function that looks at a call and flags what it finds."""

import os
from itertools import pairwise

from bellhop.guard import rules
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit import access, task_names, variables, writes
from bellhop.guard.rulekit.call import Call, Check, Handler
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.verdict import Rule
from bellhop.shell import values


def tool(rule: Rule, operands: Check, options: Options | None = None) -> Handler:
    """A program that falls under `rule`, and does `operands` with each operand."""

    def examine(call: Call) -> None:
        check(call, rule, operands, options or {})

    return examine


def check(call: Call, rule: Rule, operands: Check, options: Options) -> Arguments:
    call.flag(rule)
    arguments = Arguments(call, options, operands)
    for operand in arguments.operands:
        operands(call, operand)
    if rule in (rules.BUILD, rules.LOCAL_GIT, rules.PROJECT_CODE):
        require_project(call)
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


def always(rule: Rule) -> Handler:
    """Falls under `rule` whatever its arguments."""

    def examine(call: Call) -> None:
        call.flag(rule)
        _mention_all(call)

    return examine


def bare(otherwise: Rule, allowed: str = "") -> Handler:
    """Only reads while it has no arguments beyond `allowed`."""

    def examine(call: Call) -> None:
        call.flag(rules.READ if set(call.args) <= set(allowed.split()) else otherwise)

    return examine


def unknown(call: Call) -> None:
    """What no rule covers is for the judge, unless its own words say that it is risky."""
    words = [os.path.basename(word) for word in (call.name, *call.args) if " " not in word]
    call.flag(
        task_names.risk(*call.verbs, *words) or rules.UNKNOWN,
        " ".join([call.title, *call.args[: bool(call.verbs)]]),
    )
    if any("://" in word for word in call.args):
        call.flag(rules.NETWORK)
    if values.DOWNLOAD in call.stdin or any(
        ";" in word or "(" in word or "|" in word for word in call.args
    ):
        call.flag(rules.INLINE_CODE)
    for option, value in pairwise(call.args):
        if option in ("-o", "--out", "--output"):
            writes.output(call, value)
        elif option in ("-c", "-e") and " " in value:
            call.flag(rules.INLINE_CODE)
    _mention_all(call)
    require_project(call)


def verbs(
    table: dict[str, Handler], options: Options | None = None, otherwise: Handler = unknown
) -> Handler:
    """A program with subcommands. `options` are those that may come before one; the key "." is for none at all."""

    def examine(call: Call) -> None:
        arguments = Arguments(call, options or {}, access.text, until_operand=True)
        verb, *rest = arguments.operands or ["."]
        rule = next((rule for names, rule in table.items() if verb in names.split()), None)
        if arguments.unlisted and arguments.operands:
            # It may take a value, so the next word may not be the subcommand.
            call.flag(rules.UNCLEAR_OPTION, arguments.unlisted[0])
        if rule and arguments.operands:
            call.verbs, call.args = [*call.verbs, verb], rest
        elif arguments.operands:
            call.args = arguments.operands
        (rule or otherwise)(call)

    return examine


def wrapper(options: Options | None = None, skip: int = 0) -> Handler:
    """Starts the program that follows its options and `skip` operands."""

    def examine(call: Call) -> None:
        if argv := wrapped(call, options or {}).operands[skip:]:
            call.run(argv)
        else:
            call.flag(rules.UNKNOWN)

    return examine


def wrapped(call: Call, options: Options) -> Arguments:
    """Every option of a wrapper must be known, or there is no telling where its command starts."""
    arguments = Arguments(call, options, access.mention, until_operand=True)
    if arguments.unlisted:
        call.flag(rules.UNCLEAR_OPTION, arguments.unlisted[0])
    if any(
        word.startswith(values.UNKNOWN)
        for word in call.args[: len(call.args) - len(arguments.operands) + 1]
    ):
        call.flag(rules.UNKNOWN_VALUE)
    return arguments


def tasks(
    options: Options | None = None, default: Rule = rules.BUILD, passes_on: bool = False
) -> Handler:
    """Runs the tasks that it is given. With `passes_on`, what follows `--` is arguments for them."""

    def examine(call: Call) -> None:
        check_tasks(call, options or {}, default, passes_on)

    return examine


def one_task(options: Options | None = None) -> Handler:
    """Runs one task, with the other operands as its arguments."""

    def examine(call: Call) -> None:
        check_tasks(call, options or {}, rules.BUILD, passes_on=True, count=1)

    return examine


def check_tasks(
    call: Call, options: Options, default: Rule, passes_on: bool, count: int | None = None
) -> list[str]:
    """Returns the names of the tasks."""
    arguments = Arguments(call, options, access.project)
    for flag in arguments.unlisted:
        if risk := task_names.risk(flag):
            call.flag(risk, f"{call.title} {flag}")
    own = (
        arguments.operands[: len(arguments.operands) - len(arguments.values("--"))]
        if passes_on
        else []
    )
    names = [word for word in own or arguments.operands if "=" not in word][:count]
    for word in arguments.operands:
        name, equals, value = word.partition("=")
        if equals and name.rstrip(":+?!").isidentifier():
            variables.check_exported(call, name, value)
        elif word.startswith("-") and task_names.rule_for_switch(name) == rules.REMOTE:
            call.flag(rules.REMOTE, f"{call.title} {name}")
        if "$(" in word or "`" in word or ";" in word or (equals and name.endswith("!")):
            call.flag(rules.INLINE_CODE)
        access.project(call, word)
    for name in names:
        call.flag(task_names.rule_for_task(name), f"{call.title} {name}")
    if not names:
        call.flag(default)
    require_project(call)
    return names


def _mention_all(call: Call) -> None:
    for word in call.args:
        is_option = word.startswith("-") and not word.startswith("--")
        access.mention(call, word[2:] if is_option else word)
