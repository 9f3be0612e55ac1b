"""`bellhop explain` and `bellhop rules`: what the guard makes of a call, and why."""

import json
import os
from typing import Annotated, Any

import typer

from bellhop.base import config, text
from bellhop.base.errors import BellhopError
from bellhop.cli.options import AsJson
from bellhop.client import made_up
from bellhop.client.event import Event, ToolCall
from bellhop.guard import reply, rules
from bellhop.guard.assess import Assessment
from bellhop.guard.policy.project import Project
from bellhop.guard.policy.user_rule import split_tool
from bellhop.guard.verdict import Finding, Verdict
from bellhop.replay import advice, trials

app = typer.Typer()

MODES = (*reply.ROUTINE_MODES, "auto", "plan")
COLOURS = {
    "safe": "green",
    "unknown": "cyan",
    "risky": "yellow",
    "destructive": "magenta",
    "sensitive": "magenta",
    "denied": "red",
    "catastrophic": "red",
}
OUTCOMES = {
    Verdict.READ: "approved in every mode",
    Verdict.ROUTINE: "approved, except in auto and plan modes",
    Verdict.UNKNOWN: "left to the judge, and then to you",
    Verdict.RISKY: "left to your own mode and allow rules",
    Verdict.DESTRUCTIVE: "you are asked",
    Verdict.SENSITIVE: "you are asked",
    Verdict.CATASTROPHIC: "blocked",
}
DECISIONS = {
    "allow": "approved",
    "ask": "you are asked",
    "deny": "blocked",
    "pass": "left to Claude Code",
}
EXAMPLES = """Examples:

bellhop explain 'make test && git push'

bellhop explain --mode auto 'Edit(docs/index.md)'"""


@app.command(epilog=EXAMPLES)
def explain(
    command: Annotated[
        str, typer.Argument(help="A shell command, or a call such as Read(.env), in quotes.")
    ],
    tool: Annotated[
        str, typer.Option(metavar="NAME", help="Take COMMAND as this tool's command or path.")
    ] = "",
    mode: Annotated[
        str, typer.Option("--mode", metavar="MODE", help=f"One of: {', '.join(MODES)}.")
    ] = "",
    judge: Annotated[
        bool, typer.Option("--judge", help="Also ask the judge, if the rules leave it unknown.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show the guard's verdict on each part of a call in this folder. Nothing is run."""
    if mode and mode not in MODES:
        raise BellhopError(
            f"{config.unknown('mode', mode, MODES)} Choose from: {', '.join(MODES)}."
        )
    call, folder = call_from(command, tool), os.getcwd()
    assessment = trials.assess_as_if(call, folder)
    is_for_judge = judge and assessment.verdict == Verdict.UNKNOWN
    report = {
        "verdict": assessment.label,
        "decision": reply.decision(assessment.verdict, mode or "default"),
        "parts": describe_parts(assessment, call.subject),
        "judge": judges_opinion(Event.for_call(call, folder)) if is_for_judge else None,
        "to_allow": commands_to_allow(assessment, call, folder),
    }
    if as_json:
        print(json.dumps(report))
        return
    outcome = OUTCOMES[assessment.verdict]
    if mode:
        outcome = f"in {mode} mode: {DECISIONS[str(report['decision'])]}"
    print_report(report, outcome, was_judge_wanted=judge)


@app.command("rules", epilog="Example: bellhop rules | grep catastrophic")
def list_rules(as_json: AsJson = False) -> None:
    """List the guard's built-in rules. Switch one off with `config add guard.disabled NAME`."""
    rows = [
        {"rule": name, "verdict": rule.verdict.label, "reason": rule.reason.format("…")}
        for name, rule in rules.BY_NAME.items()
    ]
    if as_json:
        print(json.dumps(rows))
        return
    for row in rows:
        reason = rules.without_advice(row["reason"])
        typer.echo(f"{coloured(row['verdict'], 13)}{row['rule']:18} {reason}")


def call_from(typed: str, tool: str) -> ToolCall:
    """The call that the user means, by `--tool`, by `Tool(...)`, or else as a shell command."""
    subject = typed
    if not tool:
        tool, subject = split_tool(typed.strip())
        if typed.startswith("mcp__"):
            tool = subject
        elif tool not in made_up.KNOWN_TOOLS:
            return ToolCall.shell(typed)
    if tool not in made_up.KNOWN_TOOLS and not tool.startswith("mcp__"):
        raise BellhopError(config.unknown("tool", tool, made_up.KNOWN_TOOLS))
    return made_up.call_of(tool, subject)


def describe_parts(assessment: Assessment, subject: str) -> list[dict[str, Any]]:
    """The worst finding on each part, with what became of the user's other rules."""
    worst: dict[str, Finding] = {}
    for finding in assessment.findings:
        if finding.part not in worst or finding.verdict > worst[finding.part].verdict:
            worst[finding.part] = finding
    remarks = {call.part: advice.remarks(call) for call in assessment.calls}
    return [
        {
            "part": text.masked_start(part, len(part), subject),
            "verdict": finding.label,
            "rule": finding.rule,
            "reason": text.masked_start(finding.reason, len(finding.reason), subject),
            "overruled": remarks.get(part, []),
        }
        for part, finding in worst.items()
    ]


def commands_to_allow(assessment: Assessment, call: ToolCall, folder: str) -> list[str]:
    options = ["--project"] if Project(folder).exists else []
    found = advice.rules_to_allow(assessment, call, folder)
    return [advice.add_command(rule, *options) for rule in found]


def judges_opinion(event: Event) -> dict[str, str]:
    from bellhop.judge.model import consult  # It loads `sh`, which doubles the start-up.

    opinion = consult(event)
    return {"answer": opinion.answer, "reason": opinion.reason}


def print_report(report: dict[str, Any], outcome: str, was_judge_wanted: bool) -> None:
    for row in report["parts"]:
        typer.echo(f"{coloured(row['verdict'], 13)}{text.shorten(text.visible(row['part']), 100)}")
        for line in (f"{row['rule']}: {row['reason']}", *row["overruled"]):
            typer.echo(f"{'':13}{text.visible(line)}")
    typer.echo(f"\nVerdict: {coloured(report['verdict'])} ({outcome})")
    if opinion := report["judge"]:
        typer.echo(f"Judge: {opinion['answer']} ({text.visible(opinion['reason'])})")
    elif was_judge_wanted:
        typer.echo("Judge: not asked, because it weighs only unknown calls")
    if report["to_allow"]:
        typer.echo("\n".join(["To allow it:", *report["to_allow"]]))


def coloured(label: str, width: int = 0) -> str:
    return typer.style(label.ljust(width), fg=COLOURS[label])
