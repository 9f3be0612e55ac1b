"""Picks the few rules that would have saved the most prompts in one project."""

from collections import Counter
from typing import NamedTuple

Needs = frozenset[str]  # The rules that one call needs, all together.


class Proposal(NamedTuple):
    rule: str
    calls: int  # How many of the calls that the proposals approve need this one.


def worth_proposing(needs: Counter[Needs]) -> Counter[Needs]:
    """Drops exact rules that only one call needs, and counts `frob help *` under `frob *`."""
    uses: Counter[str] = Counter()
    for needed, count in needs.items():
        uses.update(dict.fromkeys(needed, count))
    widest = _widest_rules(list(uses))
    kept: Counter[Needs] = Counter()
    for needed, count in needs.items():
        if all("*" in rule or uses[rule] > 1 for rule in needed):
            kept[frozenset(widest[rule] for rule in needed)] += count
    return kept


def _widest_rules(rules: list[str]) -> dict[str, str]:
    """For each rule, the widest one that covers it. Sorted by their starts, that comes first."""
    widest = {}
    wide = ""
    for rule in sorted(rules, key=_start):
        if "*" not in wide or not rule.startswith(_start(wide)):
            wide = rule
        widest[rule] = wide
    return widest


def _start(rule: str) -> str:
    return rule.partition("*")[0]


def pick(needs: Counter[Needs], limit: int) -> list[Proposal]:
    """At most `limit` rules. Each step takes those that approve the most calls for their number."""
    chosen: set[str] = set()
    while step := _best_step(needs, chosen, limit - len(chosen)):
        chosen |= step
    saved: Counter[str] = Counter()
    for needed, count in needs.items():
        if needed <= chosen:
            saved.update(dict.fromkeys(needed, count))
    ranked = sorted(saved.items(), key=lambda item: (-item[1], item[0]))
    return [Proposal(rule, count) for rule, count in ranked]


def approved_by(needs: Counter[Needs], chosen: set[str]) -> int:
    return sum(count for needed, count in needs.items() if needed <= chosen)


def _best_step(needs: Counter[Needs], chosen: set[str], room: int) -> Needs:
    missing: Counter[Needs] = Counter()
    for needed, count in needs.items():
        if 0 < len(needed - chosen) <= room:
            missing[needed - chosen] += count

    def gain(step: Needs) -> tuple[float, list[str]]:
        calls = missing[step]
        if len(step) > 1:
            calls += sum(missing[frozenset([rule])] for rule in step)
        return calls / len(step), sorted(step)

    return max(missing, key=gain, default=frozenset())
