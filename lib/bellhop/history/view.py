"""Decisions and their sums, as text."""

import typer
from wcwidth import wcswidth

from bellhop.base import text
from bellhop.history.entries import VERDICTS, Counts, Entry

COLOURS = {"allow": "green", "ask": "yellow", "deny": "red"}
HEADINGS = {"day": "Day", "project": "Project", "by": "Decided by"}


def line(entry: Entry) -> str:
    entry = Entry(*map(text.visible, entry))
    verdict = typer.style(f"{entry.verdict:5}", fg=COLOURS.get(entry.verdict))
    why = typer.style(f"({entry.why})", dim=True)
    return f"{entry.time}  {verdict}  {entry.by:5}  {entry.project}  {entry.tool}: {entry.call}  {why}"


def tables(summary: dict[str, dict[str, Counts]]) -> str:
    columns = (*VERDICTS, "total")
    rows: list[tuple[str, list[object]]] = []
    for heading, groups in summary.items():
        rows += [("", []), (HEADINGS[heading], [*columns])]
        rows += [(text.visible(name), [counts[column] for column in columns]) for name, counts in groups.items()]
    width = max(wcswidth(name) for name, _ in rows)
    drawn = [name + " " * (width - wcswidth(name)) + "".join(f"{cell:>8}" for cell in cells) for name, cells in rows]
    return "\n".join(row.rstrip() for row in drawn[1:])
