"""The guard's verdict on one tool call."""

import os

from bellhop.base import hook
from bellhop.base.errors import BellhopError
from bellhop.base.hook import Event
from bellhop.guard.call import Call, Inquiry
from bellhop.guard.places import Places
from bellhop.guard.policy import Policy
from bellhop.guard.verdict import Assessment, Finding, Verdict
from bellhop.shell.limits import PastLimit
from bellhop.shell.values import UNKNOWN


def assess(event: Event) -> Assessment:
    project = hook.project_dir(event)
    return assess_with(event, Places(project), Policy(project))


def assess_with(event: Event, places: Places, policy: Policy) -> Assessment:
    tool, tool_input, cwd = event.get("tool_name"), event.get("tool_input"), event.get("cwd") or hook.project_dir(event)
    if not (isinstance(tool, str) and isinstance(tool_input, dict) and isinstance(cwd, str)):
        raise BellhopError("the guard needs a tool_name, a tool_input object and a cwd.")
    inquiry = Inquiry(places, policy)
    cwd = cwd if os.path.isabs(cwd) else UNKNOWN
    whole = hook.describe_call(event)[:2000]
    findings = []
    try:
        if tool == "Bash":
            _examine_command(inquiry, tool_input.get("command"), cwd)
        else:
            from bellhop.guard import other_tools

            other_tools.examine(Call(inquiry, [tool, whole], cwd), tool_input)
    except PastLimit as limit:
        findings.append(policy.finding(whole, "limit", str(limit)))
    except RecursionError:
        findings.append(policy.finding(whole, "limit", "it is nested too deeply"))
    findings += [policy.finding(whole, "unaccounted", doubt) for doubt in inquiry.doubts[:1]]
    findings += [finding for call in inquiry.calls for finding in call.findings]
    if policy.problem:
        findings.append(Finding(whole, "broken-config", Verdict.RISKY, policy.problem))
    return Assessment(findings or [policy.finding(whole, "read", "it runs no program, and")], policy.problem)


def _examine_command(inquiry: Inquiry, command: object, cwd: str) -> None:
    from bellhop.guard.walker import Walker

    if not isinstance(command, str) or not command.strip():
        inquiry.doubts.append("no command")
    else:
        Walker(inquiry).follow(command, cwd)
