import json
import os
from typing import Annotated

import typer

from bellhop.base import hook, text
from bellhop.cli.config import AsJson
from bellhop.guard import reply, rules
from bellhop.guard.assess import Assessment, assess
from bellhop.guard.verdict import Finding, Verdict

app = typer.Typer()

COLOURS = {
    "safe": "green",
    "unknown": "cyan",
    "risky": "yellow",
    "destructive": "magenta",
    "sensitive": "magenta",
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


@app.command(epilog="Example: bellhop explain 'make test && git push'")
def explain(
    command: Annotated[str, typer.Argument(help="A shell command, in quotes. It is never run.")],
    judge: Annotated[
        bool, typer.Option("--judge", help="Also ask the judge, if the rules leave it unknown.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show the guard's verdict on each part of a command, as if it ran in this folder."""
    event: hook.Event = {
        "tool_name": "Bash",
        "cwd": os.getcwd(),
        "tool_input": {"command": command},
    }
    assessment = assess(event)
    parts = worst_of_each_part(assessment)
    opinion = {}
    if judge and assessment.verdict == Verdict.UNKNOWN:
        from bellhop.judge.model import consult

        given = consult(event)
        opinion = {"answer": given.answer, "reason": given.reason}
    if as_json:
        rows = [
            {
                "part": part.part,
                "verdict": part.verdict.label,
                "rule": part.rule,
                "reason": part.reason,
            }
            for part in parts
        ]
        decision = reply.decision(assessment.verdict, "default")
        print(
            json.dumps(
                {
                    "verdict": assessment.verdict.label,
                    "decision": decision,
                    "parts": rows,
                    "judge": opinion or None,
                }
            )
        )
        return
    for part in parts:
        typer.echo(f"{label(part.verdict, 13)}{text.shorten(text.visible(part.part), 100)}")
        typer.echo(f"{'':13}{part.rule}: {text.visible(part.reason)}")
    typer.echo(f"\nVerdict: {label(assessment.verdict)} ({OUTCOMES[assessment.verdict]})")
    if opinion:
        typer.echo(f"Judge: {opinion['answer']} ({text.visible(opinion['reason'])})")
    elif judge:
        typer.echo("Judge: not asked, because it weighs only unknown calls")


@app.command("rules", epilog="Example: bellhop rules | grep catastrophic")
def list_rules(as_json: AsJson = False) -> None:
    """List the guard's built-in rules. Switch one off with `bellhop config add guard.disabled NAME`."""
    reasons = {name: rule.reason.format("…") for name, rule in rules.BY_NAME.items()}
    if as_json:
        rows = [
            {"rule": name, "verdict": rules.BY_NAME[name].verdict.label, "reason": why}
            for name, why in reasons.items()
        ]
        print(json.dumps(rows))
        return
    for name, reason in reasons.items():
        typer.echo(
            f"{label(rules.BY_NAME[name].verdict, 13)}{name:18} {rules.without_advice(reason)}"
        )


def worst_of_each_part(assessment: Assessment) -> list[Finding]:
    worst: dict[str, Finding] = {}
    for finding in assessment.findings:
        if finding.part not in worst or finding.verdict > worst[finding.part].verdict:
            worst[finding.part] = finding
    return list(worst.values())


def label(verdict: Verdict, width: int = 0) -> str:
    return typer.style(verdict.label.ljust(width), fg=COLOURS[verdict.label])
