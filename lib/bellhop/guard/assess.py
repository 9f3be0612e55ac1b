"""The guard's verdict on one tool call."""

import os

from bellhop.base import hook
from bellhop.base.errors import BellhopError
from bellhop.base.hook import Event
from bellhop.guard import rules
from bellhop.guard.interpreter.walker import new_context
from bellhop.guard.paths.places import Places
from bellhop.guard.policy import Policy
from bellhop.guard.rulekit.call import Call, Context
from bellhop.guard.verdict import Assessment, Finding, Verdict
from bellhop.shell.limits import PastLimit
from bellhop.shell.values import UNKNOWN


def assess(event: Event) -> Assessment:
    project = hook.project_dir(event)
    return assess_with(event, Places(project), Policy(project))


def assess_with(event: Event, places: Places, policy: Policy) -> Assessment:
    tool, tool_input, cwd = (
        event.get("tool_name"),
        event.get("tool_input"),
        event.get("cwd") or hook.project_dir(event),
    )
    if not (isinstance(tool, str) and isinstance(tool_input, dict) and isinstance(cwd, str)):
        raise BellhopError("the guard needs a tool_name, a tool_input object and a cwd.")
    context = new_context(places, policy)
    cwd = cwd if os.path.isabs(cwd) else UNKNOWN
    whole = hook.describe_call(event)[:2000]
    findings = []
    try:
        if tool == "Bash":
            _examine_command(context, tool_input.get("command"), cwd)
        else:
            from bellhop.guard import other_tools

            other_tools.examine(Call(context, [tool, whole], cwd), tool_input)
    except PastLimit as limit:
        findings.append(policy.finding(whole, rules.LIMIT, str(limit)))
    except RecursionError:
        findings.append(policy.finding(whole, rules.LIMIT, "it is nested too deeply"))
    findings += [policy.finding(whole, rules.UNACCOUNTED, doubt) for doubt in context.doubts[:1]]
    findings += [finding for call in context.calls for finding in call.findings]
    if policy.problem:
        findings.append(Finding(whole, rules.BROKEN_CONFIG, Verdict.RISKY, policy.problem))
    return Assessment(
        findings or [policy.finding(whole, rules.READ, "it runs no program, and")], policy.problem
    )


def _examine_command(context: Context, command: object, cwd: str) -> None:
    if not isinstance(command, str) or not command.strip():
        context.doubts.append("no command")
    else:
        context.follow(command, cwd)
