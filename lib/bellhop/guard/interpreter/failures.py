"""Keeps a limit or an error inside the part that met it, so that the others keep their verdicts."""

from bellhop.base import log
from bellhop.guard import rules
from bellhop.guard.rulekit.call import Call, Handler
from bellhop.shell.limits import PastLimit


def attempt(call: Call, handler: Handler) -> None:
    try:
        handler(call)
    except Exception as error:
        flag(call, error)


def flag(call: Call, error: Exception) -> None:
    """Turns the exception that is being handled into a finding, which is never an approval."""
    if isinstance(error, PastLimit):
        call.flag(rules.LIMIT, str(error))
    elif isinstance(error, RecursionError):
        call.flag(rules.LIMIT, "it is nested too deeply")
    elif isinstance(error, OSError):
        call.flag(rules.UNACCOUNTED, f"a path that cannot be checked ({error.strerror})")
    else:
        log.error("guard")
        call.flag(rules.UNACCOUNTED, "a part on which the guard failed, as debug.log shows")
