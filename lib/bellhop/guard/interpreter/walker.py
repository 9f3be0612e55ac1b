"""Follows lists, pipes and conditions in the order that a shell would run them."""

from bellhop.guard import rules
from bellhop.guard.interpreter import builtins, failures, saved_output, scratch_names, secret_flow
from bellhop.guard.interpreter.loops import Loop
from bellhop.guard.interpreter.scope import Outcome, Scope
from bellhop.guard.interpreter.step import Step
from bellhop.guard.rulekit.call import Call, Context
from bellhop.shell import values
from bellhop.shell.parse import parse
from bellhop.shell.syntax import PIPES, Script, Statement

OUTPUT_READERS = ("$(", "`", "xargs", "read", "<(")


class Walker:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.jumps: list[Scope] = []  # The scope at each `break` and `continue`.

    def follow(self, text: str, cwd: str, stdin: str) -> str:
        """Examines every part of `text`, and returns what it prints."""
        self.context.reads_output |= any(reader in text for reader in OUTPUT_READERS)
        if "mktemp" in text:
            self.context.scratch_names |= scratch_names.set_in(text)
        script = parse(text, self.context.budget, self.context.doubts)
        return self.script(script, Scope((cwd,), {}), stdin).output

    def script(self, script: Script, scope: Scope, stdin: str) -> Outcome:
        budget = self.context.budget
        if budget.is_too_deep():
            return Outcome(scope, scope, values.UNKNOWN)
        outputs = []
        so_far = Outcome(scope, scope, "")
        joiner = ";"
        with budget:
            for pipeline in _pipelines(script):
                if pipeline[-1] is not script[-1] and budget.exhausted():
                    continue  # The end of a command is always examined.
                so_far = self._after(so_far, joiner, pipeline, stdin)
                outputs.append(so_far.output)
                joiner = pipeline[-1].joiner
                if joiner not in ("&&", "||"):
                    # bash puts a whole list in the background, and zsh only its end.
                    scope = so_far.scope | scope if joiner == "&" else so_far.scope
                    so_far = Outcome(scope, scope, "")
        if len(outputs) == 1:
            return Outcome(scope, scope, outputs[0])
        return Outcome(scope, scope, values.unknown_from(*outputs))

    def _after(self, earlier: Outcome, joiner: str, pipeline: Script, stdin: str) -> Outcome:
        """Follows a pipeline that `&&` or `||` may skip."""
        if joiner == "||":
            outcome = self._pipeline(pipeline, earlier.failed, stdin)
            outcome.passed |= earlier.passed
            return outcome
        outcome = self._pipeline(pipeline, earlier.passed, stdin)
        if joiner == "&&":
            outcome.failed |= earlier.failed
        return outcome

    def _pipeline(self, pipeline: Script, scope: Scope, stdin: str) -> Outcome:
        calls = self.context.calls
        first = len(calls)
        for statement in pipeline:
            own = len(calls)
            outcome = self._statement(statement, scope, stdin)
            stdin = outcome.output
            if statement.kind == "command":
                secret_flow.check_stage(calls[first:own], calls[own:])
        if _discards_output(pipeline[-1]):
            secret_flow.hide(calls[first:])
        saved_output.allow(calls[first:])
        if len(pipeline) > 1 or pipeline[0].negated:
            # The last command of a pipe changes the shell in zsh, but not in bash.
            either = outcome.scope | scope
            return Outcome(either, either, outcome.output)
        return outcome

    def _statement(self, statement: Statement, scope: Scope, stdin: str) -> Outcome:
        """Follows a statement in each folder that the shell could be in."""
        first, *others = scope.folders
        outcome = self._in_folder(statement, scope.moved((first,)), stdin)
        for folder in others:
            if not self.context.budget.exhausted():
                outcome |= self._in_folder(statement, scope.moved((folder,)), stdin)
        return outcome

    def _in_folder(self, statement: Statement, scope: Scope, stdin: str) -> Outcome:
        self.context.budget.start_part()
        step = Step(self.context, self.script, statement, scope, stdin)
        try:
            return self._step(step)
        except Exception as error:
            failures.flag(Call(self.context, ["…"], step.cwd), error)
            return Outcome(scope, scope, values.unknown_from(stdin))

    def _step(self, step: Step) -> Outcome:
        if step.statement.kind == "command":
            outcome = builtins.run(step, self.jumps)
        else:
            step.redirect_input()
            outcome = self._compound(step)
        if step.redirect_output(outcome.output):
            outcome.failed |= step.scope  # A redirect that fails stops the command from starting.
        if step.is_diverted:
            outcome.output = values.unknown_from(outcome.output)
        return outcome

    def _compound(self, step: Step) -> Outcome:
        statement, scope = step.statement, step.scope
        if statement.kind in ("for", "while"):
            return Loop(step, self.jumps).follow()
        if statement.kind == "function":
            return self._function(step)
        for word in statement.words:
            step.expander.value(word)  # The substitutions in it run.
        outputs = []
        for body in statement.bodies:
            outcome = self.script(body, scope, step.stdin)
            outputs.append(outcome.output)
            if statement.kind == "group":
                scope = outcome.scope
            elif statement.kind != "subshell":
                scope |= outcome.scope
        if statement.kind in ("group", "subshell"):
            return Outcome(scope, scope, outputs[0])
        return Outcome(scope, scope, values.unknown_from(*outputs))

    def _function(self, step: Step) -> Outcome:
        """Its body is followed once, where it is defined."""
        name, body = step.statement.name, step.statement.bodies[0]
        if _multiplies(name, body):
            Call(self.context, [name + "()"], step.cwd).flag(rules.FORK_BOMB, name)
        before, self.context.runs_later = self.context.runs_later, True
        outcome = self.script(body, step.scope, step.stdin)
        self.context.runs_later = before
        scope = step.scope | outcome.scope
        return Outcome(scope, scope, values.unknown_from(outcome.output))


def _pipelines(script: Script) -> list[Script]:
    pipelines: list[Script] = [[]]
    for statement in script:
        pipelines[-1].append(statement)
        if statement.joiner not in PIPES:
            pipelines.append([])
    return [pipeline for pipeline in pipelines if pipeline]


def _discards_output(statement: Statement) -> bool:
    for index, (operator, word) in enumerate(statement.redirects):
        is_output = operator in (">", ">>", "&>") and statement.descriptors.get(index, "1") == "1"
        if is_output and [(piece.kind, piece.text) for piece in word] == [("text", "/dev/null")]:
            return True
    return False


def _multiplies(name: str, script: Script) -> bool:
    """Whether a function starts itself in a pipe or in the background."""
    for statement in script:
        first = "".join(piece.text for word in statement.words[:1] for piece in word)
        if first == name and statement.joiner in (*PIPES, "&"):
            return True
        if any(_multiplies(name, body) for body in statement.bodies):
            return True
    return False
