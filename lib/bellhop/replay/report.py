"""Sums up what the guard would have done."""

import shlex
from collections import Counter
from collections.abc import Iterable
from typing import Any

from bellhop.base import text
from bellhop.guard.verdict import Verdict
from bellhop.replay.weigh import Outcome

Report = dict[str, Any]
MEANINGS = {
    "safe": "approved",
    "unknown": "left to the judge",
    "risky": "left to your own mode and rules",
    "sensitive": "you are asked",
    "catastrophic": "blocked",
}


def sum_up(outcomes: Iterable[Outcome], top: int) -> Report:
    counts = {kind: dict.fromkeys(MEANINGS, 0) for kind in ("commands", "file_tools")}
    blocked: Counter[tuple[str, str]] = Counter()
    unknown: Counter[str] = Counter()
    for outcome in outcomes:
        counts["commands" if outcome.tool == "Bash" else "file_tools"][outcome.verdict.label] += 1
        unknown.update(outcome.to_allow)
        if outcome.verdict == Verdict.CATASTROPHIC:
            blocked[outcome.blocked, outcome.rule] += 1
    total = sum(sum(row.values()) for row in counts.values())
    return {
        "calls": total,
        "approved_share": sum(row["safe"] for row in counts.values()) / (total or 1),
        **counts,
        "blocked": [{"call": call, "rule": rule, "count": count} for (call, rule), count in blocked.most_common(top)],
        "unknown": [{"allow_rule": rule, "count": count} for rule, count in unknown.most_common(top)],
    }


def as_text(report: Report) -> str:
    lines = [f"The guard would approve {report['approved_share']:.0%} of {report['calls']:,} past calls.", ""]
    lines.append(f"{'':13}{'commands':>15}{'file tools':>15}")
    for label, meaning in MEANINGS.items():
        cells = (_cell(report[kind], label) for kind in ("commands", "file_tools"))
        lines.append(f"{label:13}{''.join(cells)}   {meaning}")
    if report["blocked"]:
        lines += ["", "It would have blocked, most frequent first:"]
        lines += [f"{row['count']:7,}  {text.visible(row['call'])}  ({row['rule']})" for row in report["blocked"]]
    if report["unknown"]:
        lines += ["", "The most frequent unknown commands. Add a rule for those that you trust:"]
        for row in report["unknown"]:
            lines.append(f"{row['count']:7,}  bellhop config add guard.allow {shlex.quote(row['allow_rule'])}")
    return "\n".join(lines)


def _cell(counts: dict[str, int], label: str) -> str:
    return f"{counts[label]:10,}{counts[label] / (sum(counts.values()) or 1):5.0%}"
