"""The guard's verdict on one tool call. Assessing a call runs, copies and logs nothing."""

import os

from bellhop.base.errors import BellhopError
from bellhop.client.event import Event, ToolCall
from bellhop.guard import other_tools, rules
from bellhop.guard.interpreter import failures, user_rules
from bellhop.guard.interpreter.start import new_context
from bellhop.guard.paths.places import Places
from bellhop.guard.policy.policy import Policy
from bellhop.guard.rulekit.call import PART_LIMIT, Call, Context
from bellhop.guard.verdict import Finding, Verdict
from bellhop.shell.values import UNKNOWN


class Assessment:
    """The findings on a whole call, which takes the verdict of its worst part."""

    def __init__(self, context: Context, findings: list[Finding]) -> None:
        self.context = context
        self.calls = context.calls
        self.findings = findings
        self.problem = context.policy.problem  # A fault in a config file.
        worst = max(findings, key=lambda finding: finding.verdict)
        self.part = worst.part
        self.rule = worst.rule
        self.verdict = worst.verdict
        self.label = worst.label
        self.reason = worst.reason


def assess(event: Event) -> Assessment:
    policy = Policy(event.project_dir)
    return assess_with(event, places_for(event, event.project_dir, policy), policy)


def places_for(event: Event, start: str, policy: Policy) -> Places:
    """The project of a session that began in `start`."""

    def more_folders() -> list[str]:
        from bellhop.client import folders  # Only a path outside the project needs them.

        return policy.folders + folders.additional(event)

    return Places(start, more_folders, event.transcript_path)


def assess_with(event: Event, places: Places, policy: Policy) -> Assessment:
    """The same, for a caller that keeps `places` and `policy` from one call to the next."""
    if not event.has_valid_call:
        raise BellhopError("the guard needs a tool_name, a tool_input object and a cwd.")
    cwd = event.cwd or event.project_dir
    if not os.path.isabs(cwd):
        cwd = UNKNOWN
    context = new_context(places, policy)
    whole = event.call.subject[:PART_LIMIT]
    for step in (_examine, user_rules.finish):
        try:
            step(context, event.call, cwd)
        except Exception as error:
            failures.flag(Call(context, [whole], cwd), error)
    return Assessment(context, _findings(context, whole))


def _examine(context: Context, tool: ToolCall, cwd: str) -> None:
    if not tool.is_shell:
        call = Call(context, [tool.name, tool.subject[:PART_LIMIT]], cwd)
        other_tools.examine(call, tool)
    elif tool.command and tool.command.strip():
        context.follow(tool.command, cwd)
    else:
        context.doubts.append("no command")


def _findings(context: Context, whole: str) -> list[Finding]:
    """The findings on each part, and those on the whole call."""
    policy = context.policy
    findings = []
    if context.budget.passed:
        findings.append(policy.finding(whole, rules.LIMIT, context.budget.passed))
    if context.doubts:
        findings.append(policy.finding(whole, rules.UNACCOUNTED, context.doubts[0]))
    findings += context.findings()
    if policy.problem:
        findings.append(Finding(whole, rules.BROKEN_CONFIG, Verdict.RISKY, policy.problem))
    return findings or [policy.finding(whole, rules.READ, "it runs no program, and")]
