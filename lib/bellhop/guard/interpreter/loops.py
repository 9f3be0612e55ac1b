"""Follows `for` and `while`, again and again until their effect on the scope has settled."""

import os

from bellhop.guard.interpreter.scope import Outcome, Scope
from bellhop.guard.interpreter.step import Step
from bellhop.guard.rulekit import access
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

MAX_PASSES = 8
MAX_ODD_ITEMS = 20  # How many are still followed once the time is spent.


class Loop:
    def __init__(self, step: Step, jumps: list[Scope]) -> None:
        self.step = step
        self.jumps = jumps
        self.next_jump = len(jumps)
        self.scope = step.scope
        self.outputs: set[str] = set()

    def follow(self) -> Outcome:
        items = list(dict.fromkeys(self.step.arguments())) or [values.UNKNOWN]
        context = self.step.context
        settled = 0  # Turns in a row that left the scope as it was.
        for turn in range(MAX_PASSES * len(items)):
            if context.budget.spent():
                self._cut_short(items[turn:])
                break
            before = self.scope
            self._turn(items[turn % len(items)])
            settled = settled + 1 if self.scope.is_same(before) else 0
            if settled == len(items):
                break
        else:
            context.doubts.append("a loop whose effect keeps changing")
        return Outcome(self.scope, self.scope, values.unknown_from(*self.outputs))

    def _turn(self, item: str) -> None:
        step, inside = self.step, self.scope
        if step.statement.name:
            inside = step.assign(inside, step.statement.name, item)
        for body in step.statement.bodies:
            outcome = step.run_script(body, inside, step.stdin)
            inside = outcome.scope
            self.outputs.add(outcome.output)
            self.scope |= inside
        # `break 2` leaves the outer loops too, so they see it as well.
        for scope in self.jumps[self.next_jump :]:
            self.scope |= scope
        self.next_jump = len(self.jumps)

    def _cut_short(self, unseen: list[str]) -> None:
        """Follows only the items that could make the verdict worse, and one for all the rest."""
        budget = self.step.context.budget
        self.step.context.doubts.append("a loop too long to follow to its end")
        odd = [item for item in unseen if self._is_odd(item)]
        ordinary = set(unseen).difference(odd)
        chosen = odd[:MAX_ODD_ITEMS]
        if len(ordinary) > 1:
            folder = os.path.commonpath([os.path.join(self.step.cwd, item) for item in ordinary])
            chosen.append(os.path.join(folder, values.NAME))
        else:
            chosen += ordinary
        if len(odd) > MAX_ODD_ITEMS:
            budget.note("it loops over too many paths that need a closer look")
        for item in chosen:
            self._turn(item)
            if budget.exhausted():
                break

    def _is_odd(self, item: str) -> bool:
        """Whether an item names a secret, settings, or a path outside the project."""
        if self.step.context.budget.exhausted():
            return True
        self.step.context.budget.start_part()
        trial = Call(self.step.context.apart(), [item], self.step.cwd)
        access.mention(trial, item)
        return bool(trial.findings)
