"""Sums up what the guard would have done, as JSON or as text."""

import shlex
from typing import Any

from bellhop.base import text
from bellhop.guard.policy.project import from_home
from bellhop.replay import proposals
from bellhop.replay.advice import add_command
from bellhop.replay.tally import ProjectTally, Tally

Report = dict[str, Any]
MEANINGS = {
    "safe": "approved",
    "unknown": "left to the judge",
    "risky": "left to your own mode and rules",
    "destructive": "you are asked",
    "sensitive": "you are asked",
    "denied": "blocked by your own rules",
    "catastrophic": "blocked",
}


def sum_up(tally: Tally, top: int) -> Report:
    total = tally.commands.total() + tally.file_tools.total()
    approved = tally.commands["safe"] + tally.file_tools["safe"]
    proposed, saved = _best_proposals(tally, top)
    return {
        "calls": total,
        "approved_share": approved / (total or 1),
        "approved_share_with_proposals": (approved + saved) / (total or 1),
        "commands": {label: tally.commands[label] for label in MEANINGS},
        "file_tools": {label: tally.file_tools[label] for label in MEANINGS},
        "blocked": [
            {"call": call, "rule": rule, "count": count}
            for (call, rule), count in tally.blocked.most_common(top)
        ],
        "unknown": [
            {"allow_rule": rule, "count": count} for rule, count in tally.unknown.most_common(top)
        ],
        "proposals": proposed,
    }


def as_text(report: Report) -> str:
    share, calls = report["approved_share"], report["calls"]
    lines = [f"The guard would approve {share:.0%} of {calls:,} past calls.", ""]
    lines.append(f"{'':13}{'commands':>15}{'file tools':>15}")
    for label, meaning in MEANINGS.items():
        cells = _cell(report["commands"], label) + _cell(report["file_tools"], label)
        lines.append(f"{label:13}{cells}   {meaning}")
    if report["blocked"]:
        lines += ["", "It would have blocked, most frequent first:"]
        lines += [f"{row['count']:7,}  {row['call']}  ({row['rule']})" for row in report["blocked"]]
    if report["proposals"]:
        share = report["approved_share_with_proposals"]
        lines += ["", f"With these rules it would approve {share:.0%}. Add those that you trust:"]
    for row in report["proposals"]:
        lines += ["", f"{row['count']:7,}  {text.visible(row['command'])}"]
        lines.append(f"{'':9}It lets through: {row['lets_through']}")
        lines.append(f"{'':9}For example: {row['example']}")
    return "\n".join(lines)


def _best_proposals(tally: Tally, top: int) -> tuple[list[Report], int]:
    """The best `top` rules of all projects, and how many more calls they approve."""
    needs = {
        folder: proposals.worth_proposing(project.needs)
        for folder, project in tally.projects.items()
    }
    rows = [
        _row(folder, project, proposal)
        for folder, project in tally.projects.items()
        for proposal in proposals.pick(needs[folder], top)
    ]
    best = sorted(rows, key=lambda row: -row["count"])[:top]
    saved = 0
    for folder in tally.projects:
        chosen = {row["allow_rule"] for row in best if row["project"] == (folder or None)}
        saved += proposals.approved_by(needs[folder], chosen)
    return best, saved


def _row(folder: str, project: ProjectTally, proposal: proposals.Proposal) -> Report:
    options = ["--project-dir", shlex.quote(from_home(folder))] if folder else []
    return {
        "allow_rule": proposal.rule,
        "project": folder or None,
        "count": proposal.calls,
        "lets_through": text.one_line(project.finder.effects[proposal.rule]),
        "example": text.one_line(project.examples[proposal.rule], 80),
        "command": add_command(proposal.rule, *options),
    }


def _cell(counts: dict[str, int], label: str) -> str:
    return f"{counts[label]:10,}{counts[label] / (sum(counts.values()) or 1):5.0%}"
