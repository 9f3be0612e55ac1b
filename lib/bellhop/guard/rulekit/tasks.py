"""Makes the handlers of programs that run the project's named tasks."""

from bellhop.guard import rules
from bellhop.guard.rulekit import access, real_systems, tables, task_names, variables
from bellhop.guard.rulekit.call import Call, Handler
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.verdict import Rule


def tasks(
    options: Options | None = None,
    default: Rule = rules.BUILD,
    passes_on: bool = False,
    has_own_clean: bool = False,
) -> Handler:
    """Runs the tasks that it is given, and falls under `default` when it is given none.

    With `has_own_clean`, `clean` is built in, and deletes only what the program has made.
    """

    def examine(call: Call) -> None:
        names = read_tasks(call, options or {}, passes_on)
        for name in names:
            check_name(call, name, is_known_routine=has_own_clean and _is_plain_clean(name))
        if not names:
            call.flag(default)

    return examine


def check_name(call: Call, name: str, is_known_routine: bool = False) -> None:
    """Judges a task by its name.

    `is_known_routine` says that all it runs was read, and is routine. That settles a `clean`, and
    a name that says nothing.
    """
    rule = task_names.rule_for_task(name)
    if is_known_routine and task_names.says_at_most_clean(name):
        rule = rules.BUILD
    call.flag(rule, f"{call.title} {name}")
    if rule == rules.BUILD and not task_names.only_builds(name):
        real_systems.check_target(call)


def check_names(call: Call, names: list[str]) -> list[str]:
    """Judges each task by its name, and returns them. A call with none is routine."""
    for name in names:
        check_name(call, name)
    if not names:
        call.flag(rules.BUILD)
    return names


def check_arguments(call: Call, name: str, words: list[str]) -> None:
    """A task's argument may be one more task. To a test, it is only a filter."""
    for word in words:
        if word in (*task_names.REMOTE_STEMS, "release") and not task_names.runs_tests(name):
            check_name(call, word)


def check_target(call: Call, name: str) -> None:
    """Judges something to build, for a build system whose `clean` is built in."""
    rule = rules.BUILD if name == "clean" else task_names.rule_for_target(name)
    call.flag(rule, f"{call.title} {name}")


def read_tasks(call: Call, options: Options, passes_on: bool = False) -> list[str]:
    """Checks all of a call but the names of its tasks, which it returns.

    With `passes_on`, what follows `--` is arguments for the tasks.
    """
    return names_among(call, Arguments(call, options, access.project), passes_on)


def names_among(call: Call, arguments: Arguments, passes_on: bool = False) -> list[str]:
    """As `read_tasks`, for a handler that has read the options itself."""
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


def _is_plain_clean(name: str) -> bool:
    """`clean`, or that of one module, as in Gradle's :app:clean."""
    return name == "clean" or (name.startswith(":") and name.endswith(":clean"))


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
