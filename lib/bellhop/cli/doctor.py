"""`bellhop doctor`."""

import json
from typing import Annotated

import typer

from bellhop.base import text
from bellhop.cli.sections import sections
from bellhop.doctor import checkup
from bellhop.doctor.diagnosis import Diagnosis

app = typer.Typer()

COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}
EXAMPLES = """Examples:

bellhop doctor

bellhop doctor --json | jq '.checks[] | select(.status == "fail")'"""


@app.command(epilog=EXAMPLES)
def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Check the installation, and give the fix for each fault. Exits 1 if a check fails."""
    checks = []
    for name, diagnosis in checkup.run(sections()):
        checks.append({"name": name, **diagnosis._asdict()})
        if not as_json:
            show(name, diagnosis)
    failed = sum(check["status"] == "fail" for check in checks)
    if as_json:
        typer.echo(json.dumps({"ok": not failed, "checks": checks}, indent=2))
    elif failed:
        typer.echo(f"\n{failed} of {len(checks)} checks failed.")
    else:
        typer.echo("\nNo check failed.")
    if failed:
        raise typer.Exit(1)


def show(name: str, diagnosis: Diagnosis) -> None:
    status = typer.style(f"{diagnosis.status:4}", fg=COLOURS.get(diagnosis.status))
    typer.echo(f"{status}  {name:11}  {text.visible(diagnosis.detail)}")
    if diagnosis.fix:
        typer.echo(f"{'Fix:':>17}  {text.visible(diagnosis.fix)}")
