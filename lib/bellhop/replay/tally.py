"""Runs the guard on past calls, and counts its verdicts and the rules that the calls lack."""

from collections import Counter
from collections.abc import Iterable

from bellhop.base import text
from bellhop.base.errors import BellhopError
from bellhop.client.event import Event
from bellhop.client.past_calls import PastCall
from bellhop.guard.assess import Assessment, assess_with, places_for
from bellhop.guard.paths.places import Places
from bellhop.guard.policy.policy import Policy
from bellhop.guard.policy.project import Project
from bellhop.guard.verdict import Verdict
from bellhop.replay.narrow_rules import NarrowRules
from bellhop.replay.proposals import Needs

# What the guard has seen of the disk is dropped past either of these, so that memory stays flat.
REMEMBERED_FOLDERS = 8
REMEMBERED_CALLS = 10_000


class ProjectTally:
    """The rules that one project's calls lack."""

    def __init__(self) -> None:
        self.finder = NarrowRules()
        self.needs: Counter[Needs] = Counter()
        self.examples: dict[str, str] = {}  # For each rule, the shortest call that needs it.

    def add(self, assessment: Assessment, subject: str) -> Needs:
        needed = self.finder.for_call(assessment)
        if needed:
            self.needs[needed] += 1
        for rule in needed:
            if rule not in self.examples or len(subject) < len(self.examples[rule]):
                self.examples[rule] = subject
        return needed


class Tally:
    def __init__(self, calls: Iterable[PastCall]) -> None:
        self.commands: Counter[str] = Counter()  # By the verdict's label.
        self.file_tools: Counter[str] = Counter()
        self.blocked: Counter[tuple[str, str]] = Counter()  # By the call and its rule.
        self.unknown: Counter[str] = Counter()  # By the rule that would approve the call.
        self.projects: dict[str, ProjectTally] = {}  # By main checkout. Empty outside any.
        self._surroundings: dict[str, tuple[Places, Policy, ProjectTally]] = {}
        for count, past in enumerate(calls):
            if count % REMEMBERED_CALLS == 0:
                self._surroundings.clear()
            if past.call.command is not None or past.call.is_file_tool:
                self._add(past)

    def _add(self, past: PastCall) -> None:
        event = Event.for_call(past.call, past.cwd)
        places, policy, project = self._around(past.start, event)
        assessment = assess_with(event, places, policy)
        counts = self.file_tools if past.call.is_file_tool else self.commands
        counts[assessment.label] += 1
        if assessment.verdict == Verdict.CATASTROPHIC:
            self.blocked[text.one_line(past.call.subject), assessment.rule] += 1
        needed = project.add(assessment, past.call.subject)
        if assessment.verdict == Verdict.UNKNOWN:
            self.unknown.update(rule for rule in needed if "*" in rule)

    def _around(self, start: str, event: Event) -> tuple[Places, Policy, ProjectTally]:
        """What holds for a session that began in `start`. Transcripts come sorted by folder."""
        if start not in self._surroundings:
            if len(self._surroundings) >= REMEMBERED_FOLDERS:
                self._surroundings.clear()
            policy = Policy(start)
            if policy.problem:
                raise BellhopError(policy.problem)
            project = Project(start)
            own = self.projects.setdefault(project.main if project.exists else "", ProjectTally())
            self._surroundings[start] = places_for(event, start, policy), policy, own
        return self._surroundings[start]
