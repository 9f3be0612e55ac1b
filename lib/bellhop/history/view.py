"""Decisions and their sums, as text."""

import json

import typer

from bellhop.base import text
from bellhop.history.entries import VERDICTS, Counts, Entry

COLOURS = {"allow": "green", "ask": "yellow", "deny": "red"}
HEADINGS = {"day": "Day", "project": "Project", "by": "Decided by"}
COLUMNS = (*VERDICTS, "total")


def line(entry: Entry) -> str:
    entry = Entry(*map(text.visible, entry))
    verdict = typer.style(f"{entry.verdict:5}", fg=COLOURS.get(entry.verdict))
    why = typer.style(f"({entry.why})", dim=True)
    call = f"{entry.tool}: {entry.call}"
    return f"{entry.time}  {verdict}  {entry.by:5}  {entry.project}  {call}  {why}"


def json_line(entry: Entry) -> str:
    return json.dumps(entry._asdict())


def tables(summary: dict[str, dict[str, Counts]]) -> str:
    names = [text.visible(name) for groups in summary.values() for name in groups]
    width = max(map(text.width, [*names, *HEADINGS.values()]))
    return "\n\n".join(_table(HEADINGS[by], groups, width) for by, groups in summary.items())


def _table(heading: str, groups: dict[str, Counts], width: int) -> str:
    rows = [text.pad(heading, width) + "".join(f"{column:>8}" for column in COLUMNS)]
    for name, counts in groups.items():
        cells = "".join(f"{counts[column]:>8}" for column in COLUMNS)
        rows.append(text.pad(text.visible(name), width) + cells)
    return "\n".join(rows)
