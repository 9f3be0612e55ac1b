"""Makes the handlers of programs that run the project's named tasks."""

from bellhop.guard import rules
from bellhop.guard.rulekit import access, tables, task_names, variables
from bellhop.guard.rulekit.call import Call, Handler
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.verdict import Rule


def tasks(
    options: Options | None = None, default: Rule = rules.BUILD, passes_on: bool = False
) -> Handler:
    """Runs the tasks that it is given, and falls under `default` when it is given none."""

    def examine(call: Call) -> None:
        names = read_tasks(call, options or {}, passes_on)
        for name in names:
            check_name(call, name)
        if not names:
            call.flag(default)

    return examine


def one_task(options: Options | None = None) -> Handler:
    """Runs one task, with the other operands as its arguments."""

    def examine(call: Call) -> None:
        if names := read_tasks(call, options or {}, passes_on=True):
            check_name(call, names[0])
        else:
            call.flag(rules.BUILD)

    return examine


def check_name(call: Call, name: str) -> None:
    """Judges a task by its name alone."""
    call.flag(task_names.rule_for_task(name), f"{call.title} {name}")


def read_tasks(call: Call, options: Options, passes_on: bool = False) -> list[str]:
    """Checks all of a call but the names of its tasks, which it returns.

    With `passes_on`, what follows `--` is arguments for the tasks.
    """
    arguments = Arguments(call, options, access.project)
    for option in arguments.unlisted:
        if risk := task_names.risk(option):
            call.flag(risk, f"{call.title} {option}")
    for word in arguments.operands:
        _check_operand(call, word)
    tables.require_project(call)
    names = arguments.operands
    if passes_on:
        names = names[: len(names) - len(arguments.values("--"))] or names
    return [name for name in names if "=" not in name]


def _check_operand(call: Call, word: str) -> None:
    """An operand is a task, a setting such as CC=clang, or an argument for a task."""
    name, equals, value = word.partition("=")
    if equals and name.rstrip(":+?!").isidentifier():
        variables.check_exported(call, name, value)
    elif word.startswith("-") and task_names.rule_for_switch(name) == rules.REMOTE:
        call.flag(rules.REMOTE, f"{call.title} {name}")
    runs_its_value = equals and name.endswith("!")  # To make, NAME!=text runs the text.
    if runs_its_value or any(sign in word for sign in ("$(", "`", ";")):
        call.flag(rules.INLINE_CODE)
    access.project(call, word)
