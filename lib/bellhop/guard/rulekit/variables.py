"""Checks of a variable that a command sets, reads or prints."""

import os

from bellhop.guard import rules
from bellhop.guard.paths import contents
from bellhop.guard.rulekit import access, addresses, task_names, variable_names
from bellhop.guard.rulekit.call import STAND_INS, Call, Context
from bellhop.guard.rulekit.variable_names import is_secret
from bellhop.shell import values

PAGERS = {"PAGER", "GIT_PAGER", "GH_PAGER", "MANPAGER", "AWS_PAGER", "GIT_EDITOR"}
SEARCH_PATHS = {"PYTHONPATH", "NODE_PATH", "MYPYPATH"}
TEST_CHOICES = {"TEST", "TESTS", "SPEC"}  # rake and make take the tests to run from these.
SKIP_CHECKS = {"HUSKY", "SKIP", "LEFTHOOK", "HK", "OVERCOMMIT_DISABLE"}
INERT_VALUES = {"", *"true false yes no on off test testing dev development debug".split()}
NODE_OPTIONS = """
    --max-old-space-size --max_old_space_size --experimental-vm-modules --no-warnings
""".split()
NUMBERS = ("?", "$", "#", "RANDOM", "SECONDS", "UID", "PPID")
SAME_AS_HERE = ("USER", "LOGNAME", "TMPDIR", "SHELL")


def inherited(context: Context, name: str) -> str:
    """The value of a variable that the shell text itself does not set."""
    if name in STAND_INS:
        return STAND_INS[name]
    if name in context.environment:
        return values.unknown_from(context.environment[name])
    if name == "HOME":
        return context.places.home
    if name in NUMBERS:
        return values.NUMBER
    if name in SAME_AS_HERE and os.environ.get(name):
        return os.environ[name]
    return values.SECRET if _holds_secret(context, name) else values.UNKNOWN


def is_harmless_to_print(context: Context, name: str) -> bool:
    """Whether an inherited variable is known to hold nothing private."""
    if name in STAND_INS or name in context.environment or variable_names.is_printable(name):
        return True
    # A name in lower case is a script's own, left over from another call, and so is empty.
    is_unset = name not in os.environ and name not in variable_names.LEFT_BY_A_TEST
    return name.islower() and is_unset and not name.endswith("proxy")


def check_printed(call: Call, name: str) -> None:
    """A variable that a program prints by its name, as `printenv` does."""
    if not name.isidentifier() or values.SECRET in inherited(call.context, name):
        call.flag(rules.SECRET, f"${name}")
    elif is_harmless_to_print(call.context, name):
        call.flag(rules.READ)
    else:
        call.flag(rules.UNKNOWN_VALUE, f"${name}")


def check_all_printed(call: Call) -> None:
    call.flag(rules.SECRET, "the environment")


def load(call: Call, text: str) -> None:
    """Notes that the settings in `text`, such as a .env file's, are now variables."""
    secrets = call.context.secrets
    secrets.are_loaded = True
    for line in text.splitlines():
        name, _, value = line.strip().removeprefix("export ").partition("=")
        if _looks_secret(value.strip("\"' ")):
            secrets.names.add(name.strip())
    if secrets.are_traced:
        call.flag(rules.SECRET, "the shell prints what it runs")


def start_tracing(call: Call) -> None:
    """After `set -x`, the shell prints each command with the values of its variables."""
    call.context.secrets.are_traced = True
    if call.context.secrets.are_loaded:
        call.flag(rules.SECRET, "the shell prints what it runs")


def check_local(call: Call, name: str, value: str) -> None:
    """A plain assignment reaches programs too, if the variable is already in the environment."""
    if variable_names.is_shells_own(name) or name in os.environ:
        check_exported(call, name, value)


def check_exported(call: Call, name: str, value: str) -> None:
    if _changes_nothing(name, value):
        return
    if name in SEARCH_PATHS or (name in TEST_CHOICES and _is_plain_path(value)):
        access.project(call, value)
    elif name in SKIP_CHECKS or "HOOK" in name.upper().replace("WEBHOOK", ""):
        call.flag(rules.SKIP_CHECKS, name)
    elif risk := task_names.rule_for_switch(name, value):
        call.flag(risk, name)
    elif variable_names.steers_programs(name):
        call.flag(rules.STEERING_VARIABLE, name)
    elif values.SECRET in value:
        call.flag(rules.USE_SECRET, f"${name}")
    else:
        _check_value(call, name, value)


def _check_value(call: Call, name: str, value: str) -> None:
    """The value of a variable that only the project's own code knows."""
    words = task_names.words(value[:200])
    if name != "NODE_ENV" and not words.isdisjoint(("prod", "production")):
        call.flag(rules.REMOTE, name)
    elif addresses.is_test_database(name, value):
        return
    elif "://" in value and not addresses.is_local(value):
        call.flag(rules.REMOTE, name)
    elif variable_names.names_place(name) or not _is_inert(value):
        call.flag(rules.UNKNOWN_VARIABLE, name)
        access.mention(call, value.removeprefix("sqlite:///"))


def _is_plain_path(value: str) -> bool:
    """A Makefile hands the value to a shell."""
    is_plain = all(char.isalnum() or char in "._/:-" for char in value)
    return is_plain and "/" in value and not value.startswith("-")


def _is_inert(value: str) -> bool:
    return value.lower() in INERT_VALUES or value.isdecimal()


def _changes_nothing(name: str, value: str) -> bool:
    if name in PAGERS:
        return value in ("", "cat", "true")
    if name in ("COLUMNS", "LINES"):
        return value.isdecimal()
    if name == "NODE_OPTIONS":
        return all(option.rstrip("=0123456789") in NODE_OPTIONS for option in value.split())
    return name in variable_names.HARMLESS or name.startswith("LC_")


def _holds_secret(context: Context, name: str) -> bool:
    if name in context.secrets.names or is_secret(name):
        return True
    value = os.environ.get(name, "")
    return contents.has_token(value) or contents.has_any_login(value)


def _looks_secret(value: str) -> bool:
    return contents.is_random(value) or contents.has_any_login(value)
