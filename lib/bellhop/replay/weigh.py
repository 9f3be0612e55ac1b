"""The guard's verdict on a past call, with the allow rules that would settle an unknown one."""

import shlex
from functools import lru_cache
from typing import NamedTuple

from bellhop.base import hook, secrets, text
from bellhop.base.errors import BellhopError
from bellhop.guard.assess import Assessment, assess_with
from bellhop.guard.paths.places import Places
from bellhop.guard.policy import Policy
from bellhop.guard.programs import index
from bellhop.guard.verdict import Verdict
from bellhop.replay.past_calls import PastCall

MAX_WORDS = 6


class Outcome(NamedTuple):
    tool: str
    verdict: Verdict
    rule: str
    blocked: str  # The call, if it would be blocked.
    to_allow: frozenset[str]


def weigh(call: PastCall) -> Outcome:
    assessment = _assess(call)
    blocked, to_allow = "", frozenset[str]()
    if assessment.verdict == Verdict.CATASTROPHIC:
        blocked = text.shorten(secrets.mask(hook.describe_call({"tool_input": call.given})), 200)
    elif assessment.verdict == Verdict.UNKNOWN:
        parts = {
            finding.part for finding in assessment.findings if finding.verdict == Verdict.UNKNOWN
        }
        rules = (
            _allow_rule(call.project, call.cwd, tuple(part.split()[:MAX_WORDS])) for part in parts
        )
        to_allow = frozenset(rule for rule in rules if rule)
    return Outcome(call.tool, assessment.verdict, assessment.rule, blocked, to_allow)


def _assess(call: PastCall) -> Assessment:
    event = {"tool_name": call.tool, "cwd": call.cwd, "tool_input": call.given}
    return assess_with(event, *_surroundings(call.project))


@lru_cache(maxsize=4)
def _surroundings(project: str) -> tuple[Places, Policy]:
    policy = Policy(project)
    if policy.problem:
        raise BellhopError(policy.problem)
    return Places(project), policy


@lru_cache(maxsize=1024)
def _allow_rule(project: str, cwd: str, words: tuple[str, ...]) -> str | None:
    """The fewest words that are unknown by themselves: `make docs-site *`, since `make *` would cover releases."""
    if not words or "=" in words[0]:
        return words[0].partition("=")[0] + "=*" if words else None
    has_verb = index.family_of(words[0]) or "".join(words[1:2]).isalpha()
    for count in range(2 if has_verb else 1, len(words) + 1):
        start = " ".join(words[:count])
        if "*" in start or secrets.mask(start) != start or not start.isprintable():
            return None
        trial = PastCall(project, cwd, "Bash", {"command": shlex.join(words[:count])})
        if _assess(trial).verdict == Verdict.UNKNOWN:
            return start + " *"
    return None
