"""One statement in one folder: the values of its words, and its redirects."""

import os

from bellhop.base.hints import Callable
from bellhop.guard import rules
from bellhop.guard.interpreter import failures, secret_flow, user_rules
from bellhop.guard.interpreter.scope import Outcome, Scope
from bellhop.guard.rulekit import access, variables, writes
from bellhop.guard.rulekit.call import Call, Check, Context
from bellhop.shell import values
from bellhop.shell.expand import Expander
from bellhop.shell.syntax import Piece, Script, Statement, Word, unquoted_text

RunScript = Callable[[Script, Scope, str], Outcome]
OPEN_ENDS = str.maketrans(dict.fromkeys("*?[{", values.UNKNOWN))


class Step:
    """`run_script` follows the statements inside a substitution or a compound."""

    def __init__(
        self,
        context: Context,
        run_script: RunScript,
        statement: Statement,
        scope: Scope,
        stdin: str,
    ) -> None:
        self.context = context
        self.run_script = run_script
        self.statement = statement
        self.scope = scope
        self.stdin = stdin
        self.cwd = scope.folders[0]
        self.expander = Expander(
            context.places.home, self.cwd, self._value_of, context.budget, context.doubts
        )
        self.is_diverted = False  # Whether redirects make its output differ from the program's.
        self.secret_sources: set[str] = set()  # The variables and programs that gave it secrets.
        self.unlisted: set[str] = set()  # Inherited variables that are not known to be harmless.
        self.substituted: list[Call] = []  # The programs in its `$(...)`.
        self.has_unknown_variable = False

    def arguments(self) -> list[str]:
        words = self.statement.words
        found = [field for word in words for field in _rejoined(self.expander.arguments(word))]
        self.context.matches |= self.expander.matches
        if self.secret_sources and not any(values.SECRET in argument for argument in found):
            # A pattern has swallowed it, and may well be printed as it is.
            Call(self.context, found, self.cwd).flag(rules.SECRET, "a variable")
        return found

    def assign(self, scope: Scope, name: str, value: str, is_exported: bool = False) -> Scope:
        call = Call(self.context, [f"{name}={value}"], self.cwd)
        try:
            if is_exported or name in scope.exported:
                variables.check_exported(call, name, value)
            else:
                variables.check_local(call, name, value)
        except Exception as error:
            failures.flag(call, error)
        if values.SECRET in value:
            self.context.secrets.origins[name] = set(self.secret_sources)
            if self.context.secrets.are_traced:
                call.flag(rules.SECRET, "a variable")
        user_rules.apply(call)
        return scope.assigned(name, value, is_exported)

    def redirect_input(self) -> None:
        for operator, word in self.statement.redirects:
            if operator in ("<<", "<<<"):
                given = self.expander.value(word)
            elif operator.startswith("<"):
                given = self._read_from(operator, word)
            else:
                continue
            if self.stdin:  # zsh joins several inputs where bash takes the last.
                given = values.unknown_from(self.stdin, given)
            self.stdin = given

    def redirect_output(self, output: str) -> bool:
        """Checks where the output goes. Returns whether there is a redirect that could fail."""
        can_fail = False
        for operator, word in self.statement.redirects:
            if ">" not in operator:
                can_fail = True
                continue
            for path in self.expander.arguments(word):
                can_fail |= path not in ("/dev/null", "1", "2")
                if not _is_descriptor(operator, path):
                    self.is_diverted |= path != "/dev/null"
                    self._check_redirect(writes.write, operator, path, output)
                elif path != "1":
                    Call(self.context, [operator, path], self.cwd)  # The output goes elsewhere.
        return can_fail

    def _read_from(self, operator: str, word: Word) -> str:
        """Checks the file after `<`, and returns what stands for its contents."""
        given = values.UNKNOWN
        for path in self.expander.arguments(word):
            if not _is_descriptor(operator, path):
                self._check_redirect(access.read, operator, path)
            place = self.context.places.locate(path, self.cwd)
            if place and place.real in self.context.downloads:
                given = values.DOWNLOAD
            else:
                given = values.unknown_from(path)
        return given

    def _check_redirect(self, check: Check, operator: str, path: str, stdin: str = "") -> None:
        self.context.budget.start_part()
        call = Call(self.context, [operator, path], self.cwd, stdin)
        if values.SECRET in path:
            call.flag(rules.SECRET, "a variable")  # The shell's complaint would show it.
        try:
            check(call, path)
        except Exception as error:
            failures.flag(call, error)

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
        first = len(self.context.calls)
        output = self.run_script(piece.script, self.scope, stdin).output
        if piece.kind == "output":
            return self._captured(output, self.context.calls[first:])
        if values.DOWNLOAD in output:
            return access.PIPE + values.DOWNLOAD
        return access.PIPE

    def _captured(self, output: str, calls: list[Call]) -> str:
        """A secret that `$(...)` takes in is not shown yet. That is up to whatever gets it."""
        self.substituted += [call for call in calls if call.is_program]
        programs = {call.name.upper() for call in calls if call.has(rules.SECRET)}
        if not secret_flow.hide(calls):
            return output.rstrip("\n")
        self.secret_sources |= programs
        return values.unknown_from(output, values.SECRET)

    def _variable(self, name: str) -> str:
        """The value of a variable that becomes part of a word."""
        value = self._look_up(name)
        if name == "TMPDIR" and value == values.UNKNOWN and self._only_names_scratch_files():
            Call(self.context, ["$TMPDIR"], self.cwd).flag(rules.UNKNOWN_VALUE, "$TMPDIR")
            return "/tmp"
        if self.context.runs_later and name in self.context.scratch_names:
            self.context.doubts.append(f"${name}, which is set elsewhere")
            return "/tmp/" + values.NAME
        self.has_unknown_variable |= values.UNKNOWN in value
        if values.SECRET in value:
            self.secret_sources |= self.context.secrets.origins.get(name) or {name}
        elif name not in self.scope.variables and name not in self.unlisted:
            self._check_inherited(name)
        return value

    def _only_names_scratch_files(self) -> bool:
        """The client's sandbox sets TMPDIR, where a hook cannot see it.

        If it is unset after all, `$TMPDIR/cache` is /cache, which is no loss unless that exists.
        """
        if "TMPDIR" in self.scope.variables:
            return False
        assigned = [word for _, word in self.statement.assignments]
        words = [word for word in (*self.statement.words, *assigned) if any(map(_is_tmpdir, word))]
        return bool(words) and all(map(_is_new_name_under_tmpdir, words))

    def _look_up(self, name: str) -> str:
        if name in self.scope.variables:
            return self.scope.variables[name]
        if name == "PWD":
            return self.cwd
        return variables.inherited(self.context, name)

    def _check_inherited(self, name: str) -> None:
        """Any program may print its words, so only a test may be given what could be private."""
        if variables.is_harmless_to_print(self.context, name):
            return
        self.unlisted.add(name)
        program = "".join(map(unquoted_text, self.statement.words[:1]))
        if self.statement.kind != "choice" and program not in secret_flow.TESTS:
            Call(self.context, [f"${name}"], self.cwd).flag(rules.UNKNOWN_VALUE, f"${name}")

    def _derived(self, expression: str) -> str:
        """`${name:-fallback}` and its kin are known only when they leave a known value as it is."""
        if expression.startswith("#") and expression[1:].isidentifier():
            return values.NUMBER  # The length.
        if expression == "TMPDIR:-/tmp" and "TMPDIR" not in self.scope.variables:
            return "/tmp"
        name = _names_in(expression)[0]
        value = self._look_up(name)
        operation = expression.removeprefix(name)
        if operation.startswith((":-", ":?")) and value and values.is_known(value):
            return value
        return values.unknown_from(*map(self._variable, _variables_shown(expression)))


def _is_tmpdir(piece: Piece) -> bool:
    return piece.kind != "text" and "TMPDIR" in piece.text


def _is_new_name_under_tmpdir(word: Word) -> bool:
    """Whether no name at the root starts as what follows `$TMPDIR/` does."""
    written = "".join(piece.text if piece.kind == "text" else values.UNKNOWN for piece in word)
    if not written.startswith(values.UNKNOWN + "/") or ".." in written:
        return False
    name = written.split("/")[1]
    start = name.translate(OPEN_ENDS).partition(values.UNKNOWN)[0]
    if start == name:
        return not os.path.lexists("/" + name)
    return not any(present.startswith(start) for present in os.listdir("/"))


def _rejoined(fields: list[str]) -> list[str]:
    """An unquoted value may fall apart into words, but a secret has no spaces."""
    joined = fields[:1]
    for field in fields[1:]:
        if field.startswith(values.SECRET) and joined[-1].endswith(values.SECRET):
            joined[-1] += field.removeprefix(values.SECRET)
        else:
            joined.append(field)
    return joined


def _variables_shown(expression: str) -> list[str]:
    """The variables whose values may be in that of `${expression}`."""
    first, *others = [_names_in(part)[0] for part in expression.split("$")]
    if expression.removeprefix(first).startswith((":+", "+")):
        return others  # This shows only whether it is set.
    return [first, *others]


def _names_in(expression: str) -> list[str]:
    spaced = "".join(char if char.isalnum() or char == "_" else " " for char in expression)
    return spaced.split() or [""]


def _is_descriptor(operator: str, target: str) -> bool:
    return operator.endswith("&") and (target == "-" or (target.isascii() and target.isdigit()))
