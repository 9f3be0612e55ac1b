"""Writes what `bellhop back` prints: for each session, what happened while the user was away."""

import os
import time
from collections import Counter
from typing import NamedTuple

from bellhop.away.journal import Journal
from bellhop.base import durations, text
from bellhop.checkpoints import undo
from bellhop.sessions import endings


class ReportLine(NamedTuple):
    session: str
    name: str
    label: str
    detail: str


def describe(journal: Journal) -> str:
    left = time.strftime("%a %H:%M", time.localtime(journal.since))
    length = durations.show_roughly(journal.ended - journal.since)
    opening = f"You were away for {length}, from {left}."
    lines = _prompts(journal) + _endings(journal) + _checkpoints(journal)
    if not lines:
        return f"{opening} Nothing was declined."
    paragraphs = [opening]
    for session in dict.fromkeys(line.session for line in lines):
        paragraphs.append(_paragraph([line for line in lines if line.session == session]))
    return "\n\n".join(paragraphs)


def _prompts(journal: Journal) -> list[ReportLine]:
    return [
        ReportLine(
            each.session, each.name, "declined" if each.was_declined else "waiting", each.wants
        )
        for each in journal.prompts
    ]


def _endings(journal: Journal) -> list[ReportLine]:
    return [
        ReportLine(ending.session, ending.name, ending.kind, ending.detail)
        for ending in endings.since(journal.since)
        if ending.at <= journal.ended
    ]


def _checkpoints(journal: Journal) -> list[ReportLine]:
    lines = []
    for checkpoint in reversed(undo.everywhere(journal.since)):
        has_run = checkpoint.is_finished or checkpoint.is_background
        if has_run and checkpoint.time <= journal.ended:
            project = os.path.basename(checkpoint.project)
            how = f"bellhop undo {checkpoint.id} ({checkpoint.command})"
            lines.append(ReportLine(checkpoint.session, project, "undo", how))
    return lines


def _paragraph(lines: list[ReportLine]) -> str:
    rows = [lines[0].name]
    for (label, detail), times in Counter((line.label, line.detail) for line in lines).items():
        repeats = f" ({times} times)" if times > 1 else ""
        rows.append(f"  {label:<9}{detail}{repeats}")
    return "\n".join(map(text.visible, rows))
