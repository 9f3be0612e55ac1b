"""The programs that a shell text would run, for features other than the guard."""

from contextlib import suppress

from bellhop.guard.interpreter.walker import new_context
from bellhop.guard.paths.places import Places
from bellhop.guard.policy import Policy
from bellhop.shell import values
from bellhop.shell.limits import PastLimit


def commands_in(command: str, cwd: str) -> list[tuple[list[str], str | None]]:
    """Each as its words, without the options before a subcommand, and its folder if that is known."""
    context = new_context(Places(cwd), Policy())
    with suppress(PastLimit, RecursionError):
        context.follow(command, cwd)
    return [
        (
            [*map(values.show, [call.name, *call.verbs, *call.args])],
            call.cwd if values.is_known(call.cwd) else None,
        )
        for call in context.calls
        if call.is_program
    ]
