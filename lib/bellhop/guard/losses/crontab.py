"""crontab, which keeps its table where no checkpoint reaches, and replaces it whole."""

from bellhop.guard import rules
from bellhop.guard.losses import inputs
from bellhop.guard.losses.invocation import Invocation


def examine(command: Invocation) -> None:
    if command.has("-r"):
        command.lose(rules.LOSE_RESOURCE, "delete the whole crontab")
    elif command.has("-l -e -T -n") or _was_listed(command):
        return
    elif command.call.stdin or command.operands("-u"):
        command.lose(rules.LOSE_RESOURCE, "replace the whole crontab")


def _was_listed(command: Invocation) -> bool:
    """As in `(crontab -l; echo JOB) | crontab -`, which keeps the old lines."""
    earlier = inputs.earlier_calls(command.call)
    return any(call.name == "crontab" and "-l" in call.argv for call in earlier)
