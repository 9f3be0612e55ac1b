"""The programs that a shell text would run, for features other than the guard."""

from bellhop.guard.interpreter.start import new_context
from bellhop.guard.paths.places import Places
from bellhop.guard.policy.policy import Policy
from bellhop.shell import values


def commands_in(command: str, cwd: str) -> list[tuple[list[str], str | None]]:
    """Each as its words, without the options before a subcommand, and its folder if known."""
    context = new_context(Places(cwd), Policy())
    context.follow(command, cwd)
    found = []
    for call in context.calls:
        if call.is_program:
            words = [values.show(word) for word in (call.name, *call.verbs, *call.args)]
            found.append((words, call.cwd if values.is_known(call.cwd) else None))
    return found
