"""Lays the user's own rules over what the built-in ones found."""

from bellhop.client.event import ToolCall
from bellhop.guard.interpreter import allow_rules, failures, guarding_rules, unnamed_reads
from bellhop.guard.rulekit.call import Call, Context


def apply(call: Call) -> None:
    """Applies the rules to a program or an assignment that has just been examined."""
    if book := call.context.policy.rulebook:
        if not guarding_rules.stop_command(book, call):
            allow_rules.approve_command(book, call)
        if call.context.policy.guards_reads:
            failures.attempt(call, unnamed_reads.check)


def finish(context: Context, tool: ToolCall, cwd: str) -> None:
    """Applies the rules for whole tools, and what is left of those for paths. It comes last."""
    if book := context.policy.rulebook:
        guarding_rules.stop_tool(book, context, tool, cwd)
        for call in context.calls:
            guarding_rules.stop_indirect_edits(book, call)
            allow_rules.lift_by_path(book, call)


def allows_loss(context: Context, path: str) -> bool:
    """Whether an allow rule names the deletion of `path`, so that it needs no copy."""
    if book := context.policy.rulebook:
        return allow_rules.allows_loss(book, context, path)
    return False
