"""Keeps Python's types, such as `<list[Path]>`, out of the help of every command."""

from functools import partial
from typing import Any

from typer.core import TyperArgument, TyperGroup


class PlainHelp(TyperGroup):
    """The root command. It tidies the help of all that are under it."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _tidy(self)


def _tidy(command: Any) -> None:
    # Left to itself, the list of commands cuts a long sentence short.
    command.short_help = " ".join((command.help or "").split()).partition(". ")[0].rstrip(".") + "."
    for parameter in command.params:
        if isinstance(parameter, TyperArgument):
            parameter.metavar = (parameter.metavar or parameter.name).strip("[.]").upper()
        parameter.display_type_rich = partial(_value_label, parameter)
    for subcommand in getattr(command, "commands", {}).values():
        _tidy(subcommand)


def _value_label(parameter: Any, ctx: Any) -> str:
    """What stands after an option's or an argument's name."""
    kind: str = parameter.display_type(ctx).strip("<>")
    if "|" in kind:
        return f"[{kind}]"
    if isinstance(parameter, TyperArgument):
        return ""
    if parameter.metavar:
        return str(parameter.metavar)
    return "N" if kind.startswith(("int", "float")) else "TEXT"
