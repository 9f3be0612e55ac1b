"""One statement in one folder: the values of its words, and its redirects."""

from __future__ import annotations

from bellhop.base.hints import TYPE_CHECKING
from bellhop.guard.interpreter import user_rules
from bellhop.guard.interpreter.scope import Scope
from bellhop.guard.rulekit import access, variables, writes
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values
from bellhop.shell.expand import Expander
from bellhop.shell.syntax import Piece, Statement

if TYPE_CHECKING:
    from bellhop.guard.interpreter.walker import Walker


class Step:
    def __init__(self, walker: Walker, statement: Statement, scope: Scope, stdin: str) -> None:
        self.walker, self.statement, self.scope, self.stdin = walker, statement, scope, stdin
        self.context = context = walker.context
        self.cwd = scope.folders[0]
        self.expander = Expander(
            context.places.home, self.cwd, self._value_of, context.budget, context.doubts
        )
        self.diverted = False  # Whether redirects make its output differ from the program's.
        context.budget.check()

    def arguments(self) -> list[str]:
        return [
            argument for word in self.statement.words for argument in self.expander.arguments(word)
        ]

    def assign(self, scope: Scope, name: str, value: str, exported: bool = False) -> Scope:
        check = (
            variables.check_exported
            if exported or f"export {name}" in scope.variables
            else variables.check_local
        )
        call = Call(self.context, [f"{name}={value}"], self.cwd)
        check(call, name, value)
        user_rules.apply(call)
        scope = scope.assigned(name, value)
        # No variable has a space in its name, so this note cannot be taken for one.
        return scope.assigned(f"export {name}", "") if exported else scope

    def redirect_input(self) -> None:
        for operator, word in self.statement.redirects:
            if operator in ("<<", "<<<"):
                given = self.expander.value(word)
            elif operator.startswith("<"):
                given = values.UNKNOWN
                for path in self.expander.arguments(word):
                    call = Call(self.context, [operator, path], self.cwd)
                    if not _is_descriptor(operator, path):
                        access.read(call, path)
                    place = call.locate(path)
                    given = (
                        values.DOWNLOAD
                        if place and place.real in self.context.downloads
                        else values.unknown_from(path)
                    )
            else:
                continue
            # zsh joins several inputs where bash takes the last.
            self.stdin = values.unknown_from(self.stdin, given) if self.stdin else given

    def redirect_output(self, output: str) -> bool:
        """Returns whether there is a redirect that could fail."""
        can_fail = False
        for operator, word in self.statement.redirects:
            if ">" not in operator:
                can_fail = True
                continue
            for path in self.expander.arguments(word):
                can_fail |= path not in ("/dev/null", "1", "2")
                if not _is_descriptor(operator, path):
                    self.diverted |= path != "/dev/null"
                    writes.write(Call(self.context, [operator, path], self.cwd, output), path)
        return can_fail

    def _value_of(self, piece: Piece) -> str:
        if piece.kind == "variable":
            return self._variable(piece.text)
        if piece.kind == "derived":
            return self._derived(piece.text)
        if piece.kind == "arithmetic":
            # A shell evaluates the text of a variable in a sum, and that can run commands.
            if not all(values.is_number(self._variable(name)) for name in piece.text.split()):
                self.context.doubts.append("arithmetic on a value that may not be a number")
            return values.NUMBER
        stdin = values.UNKNOWN if piece.text == ">" else self.stdin
        output = self.walker.script(piece.script, self.scope, stdin)[1]
        return (
            output.rstrip("\n")
            if piece.kind == "output"
            else access.PIPES[values.DOWNLOAD in output]
        )

    def _variable(self, name: str) -> str:
        if name in self.scope.variables:
            return self.scope.variables[name]
        return self.cwd if name == "PWD" else variables.inherited(name, self.context.places.home)

    def _derived(self, expression: str) -> str:
        """`${name:-fallback}` and its kin are known only when they leave a known value as it is."""
        names = "".join(
            char if char.isalnum() or char == "_" else " " for char in expression
        ).split() or [""]
        value, operation = self._variable(names[0]), expression[len(names[0]) :]
        if operation.startswith((":-", ":?")) and value and values.is_known(value):
            return value
        if expression == "TMPDIR:-/tmp" and "TMPDIR" not in self.scope.variables:
            return "/tmp"
        if operation.startswith((":+", "+")):
            names = names[1:]  # This shows only whether it is set.
        return values.unknown_from(*map(self._variable, names[: expression.count("$") + 1]))


def _is_descriptor(operator: str, target: str) -> bool:
    return operator.endswith("&") and (target == "-" or (target.isascii() and target.isdigit()))
