"""`terraform apply` of a plan that the same command has just made with -destroy."""

from bellhop.guard import rules
from bellhop.guard.losses import inputs
from bellhop.guard.losses.invocation import Invocation


def examine(command: Invocation) -> None:
    if command.words[:1] != ["apply"]:
        return
    for earlier in inputs.earlier_calls(command.call):
        plan = Invocation(earlier, earlier.argv or [""])
        is_applied = not set(plan.values("-out --out")).isdisjoint(command.words)
        if is_applied and plan.has("-destroy --destroy"):
            command.lose(rules.LOSE_RESOURCE, "destroy the infrastructure that it manages")
