"""`bellhop doctor`."""

import json
from typing import Annotated

import typer

from bellhop.base import text
from bellhop.cli.config import sections

app = typer.Typer()

COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}
EXAMPLES = """Examples:

bellhop doctor

bellhop doctor --json | jq '.checks[] | select(.status == "fail")'"""


@app.command(epilog=EXAMPLES)
def doctor(as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False) -> None:
    """Check the installation, and give the fix for each fault. Exits 1 if a check fails."""
    from bellhop.doctor import checkup

    checks = []
    for name, result in checkup.run(sections()):
        checks.append({"name": name, **result._asdict()})
        if not as_json:
            status = typer.style(f"{result.status:4}", fg=COLOURS.get(result.status))
            typer.echo(f"{status}  {name:11}  {text.visible(result.detail)}")
            if result.fix:
                typer.echo(f"{'Fix:':>17}  {text.visible(result.fix)}")
    failed = sum(check["status"] == "fail" for check in checks)
    if as_json:
        typer.echo(json.dumps({"ok": not failed, "checks": checks}, indent=2))
    else:
        typer.echo(f"\n{failed} of {len(checks)} checks failed." if failed else "\nNo check failed.")
    raise typer.Exit(1 if failed else 0)
