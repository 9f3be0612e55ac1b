"""Follows lists, pipes, conditions and loops in the order that a shell would run them."""

from bellhop.guard import rules
from bellhop.guard.interpreter import builtins, dispatch
from bellhop.guard.interpreter.scope import Scope
from bellhop.guard.interpreter.step import Step
from bellhop.guard.paths.places import Places
from bellhop.guard.policy import Policy
from bellhop.guard.rulekit.call import Call, Context
from bellhop.shell import values
from bellhop.shell.parse import PIPES, parse
from bellhop.shell.syntax import Script, Statement

MAX_PASSES = 8


def new_context(places: Places, policy: Policy) -> Context:
    return Context(places, policy, dispatch.examine, follow)


def follow(context: Context, text: str, cwd: str, stdin: str) -> str:
    return Walker(context).follow(text, cwd, stdin)


class Walker:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.jumps: list[Scope] = []  # The scope at each `break` and `continue`.

    def follow(self, text: str, cwd: str, stdin: str = "") -> str:
        """Examines every part of `text`, and returns what it prints."""
        self.context.reads_output |= any(
            reader in text for reader in ("$(", "`", "xargs", "read", "<(")
        )
        script = parse(text, self.context.budget, self.context.doubts)
        return self.script(script, Scope((cwd,), {}), stdin)[1]

    def script(self, script: Script, scope: Scope, stdin: str) -> tuple[Scope, str]:
        """The scope afterwards, and the output."""
        outputs: list[str] = []
        pipeline: Script = []
        passed = failed = scope
        joiner = ";"
        with self.context.budget:
            for statement in script:
                pipeline.append(statement)
                if statement.joiner in PIPES and statement is not script[-1]:
                    continue
                start = {"&&": passed, "||": failed}.get(joiner, scope)
                on_success, on_failure, output = self._pipeline(pipeline, start, stdin)
                passed = on_success | passed if joiner == "||" else on_success
                failed = on_failure | failed if joiner == "&&" else on_failure
                outputs.append(output)
                joiner, pipeline = statement.joiner, []
                if joiner not in ("&&", "||"):
                    # bash puts a whole list in the background, and zsh only its end.
                    scope = passed | failed | scope if joiner == "&" else passed | failed
        return scope, outputs[0] if len(outputs) == 1 else values.unknown_from(*outputs)

    def _pipeline(self, pipeline: Script, scope: Scope, stdin: str) -> tuple[Scope, Scope, str]:
        for statement in pipeline:
            on_success, on_failure, stdin = self._statement(statement, scope, stdin)
        if len(pipeline) > 1 or pipeline[0].negated:
            # The last command of a pipe changes the shell in zsh, but not in bash.
            on_success = on_failure = on_success | on_failure | scope
        return on_success, on_failure, stdin

    def _statement(
        self, statement: Statement, scope: Scope, stdin: str
    ) -> tuple[Scope, Scope, str]:
        results = [
            self._in_folder(Step(self, statement, scope.moved((cwd,)), stdin))
            for cwd in scope.folders
        ]
        on_success, on_failure, output = results[0]
        for other in results[1:]:
            on_success, on_failure, output = (
                on_success | other[0],
                on_failure | other[1],
                values.either(output, other[2]),
            )
        return on_success, on_failure, output

    def _in_folder(self, step: Step) -> tuple[Scope, Scope, str]:
        statement = step.statement
        if statement.kind == "command":
            on_success, on_failure, output = builtins.run(step)
        else:
            step.redirect_input()
            on_success, output = self._compound(step)
            on_failure = on_success
        if step.redirect_output(output):
            on_failure |= step.scope  # A redirect that fails stops the command before it starts.
        return on_success, on_failure, values.unknown_from(output) if step.diverted else output

    def _compound(self, step: Step) -> tuple[Scope, str]:
        statement, scope = step.statement, step.scope
        if statement.kind in ("for", "while"):
            return self._loop(step)
        if statement.kind == "function" and _multiplies(statement.name, statement.bodies[0]):
            Call(self.context, [statement.name + "()"], step.cwd).flag(
                rules.FORK_BOMB, statement.name
            )
        for word in statement.words:
            step.expander.value(word)
        outputs = []
        for body in statement.bodies:
            after, output = self.script(body, scope, step.stdin)
            scope = {"group": after, "subshell": scope}.get(statement.kind) or scope | after
            outputs.append(output)
        return scope, outputs[0] if statement.kind in (
            "group",
            "subshell",
        ) else values.unknown_from(*outputs)

    def _loop(self, step: Step) -> tuple[Scope, str]:
        statement, scope, first_jump = step.statement, step.scope, len(self.jumps)
        items = list(dict.fromkeys(step.arguments())) or [values.UNKNOWN]
        outputs = []
        for _ in range(MAX_PASSES):
            before = scope
            for item in items:
                inside = step.assign(scope, statement.name, item) if statement.name else scope
                for body in statement.bodies:
                    inside, output = self.script(body, inside, step.stdin)
                    outputs.append(output)
                    scope |= inside
                while len(self.jumps) > first_jump:
                    # `break 2` leaves the outer loops too, so they see it as well.
                    scope |= self.jumps[first_jump]
                    first_jump += 1
            if scope.same(before):
                break
        else:
            self.context.doubts.append("a loop whose effect keeps changing")
        return scope, values.unknown_from(*set(outputs))


def _multiplies(name: str, script: Script) -> bool:
    """Whether a function starts itself in a pipe or in the background."""
    for statement in script:
        calls_itself = (
            statement.words and "".join(piece.text for piece in statement.words[0]) == name
        )
        if calls_itself and statement.joiner in (*PIPES, "&"):
            return True
        if any(_multiplies(name, body) for body in statement.bodies):
            return True
    return False
