"""What a shell knows at one point in a command: its folder, and the variables that were set."""

from __future__ import annotations

from bellhop.guard.rulekit import variable_names
from bellhop.shell import values

MAX_FOLDERS = 4


class Scope:
    def __init__(
        self,
        folders: tuple[str, ...],
        variables: dict[str, str],
        exported: frozenset[str] = frozenset(),
    ) -> None:
        self.folders = folders  # More than one, after a `cd` that may not have run.
        self.variables = variables
        self.exported = exported  # The variables that may reach programs.

    def moved(self, folders: tuple[str, ...]) -> Scope:
        return Scope(folders, self.variables, self.exported)

    def assigned(self, name: str, value: str, is_exported: bool = False) -> Scope:
        exported = self.exported
        if is_exported:
            exported |= {name}
        return Scope(self.folders, self.variables | {name: value}, exported)

    def environment(self) -> dict[str, str]:
        return {name: self.variables[name] for name in self.exported}

    def is_same(self, other: Scope) -> bool:
        return vars(self) == vars(other)

    def __or__(self, other: Scope) -> Scope:
        """What holds when either of two paths may have been taken."""
        if self is other:
            return self
        folders = tuple(dict.fromkeys(self.folders + other.folders))
        if len(folders) > MAX_FOLDERS:
            folders = (*folders[: MAX_FOLDERS - 1], values.UNKNOWN)
        variables = _either(self.variables, other.variables)
        return Scope(folders, variables, self.exported | other.exported)


class Outcome:
    """What a statement leaves behind: the scope if it passes, the scope if it fails, its output."""

    def __init__(self, passed: Scope, failed: Scope, output: str) -> None:
        self.passed = passed
        self.failed = failed
        self.output = output

    @property
    def scope(self) -> Scope:
        """The scope, whether it passed or not."""
        return self.passed | self.failed

    def __or__(self, other: Outcome) -> Outcome:
        output = values.either(self.output, other.output)
        return Outcome(self.passed | other.passed, self.failed | other.failed, output)


def _either(first: dict[str, str], second: dict[str, str]) -> dict[str, str]:
    if first is second:
        return first
    return {
        name: values.either(_value(first, name), _value(second, name)) for name in first | second
    }


def _value(variables: dict[str, str], name: str) -> str:
    """A variable that was not set keeps what it inherited, which may be a secret."""
    if name in variables:
        return variables[name]
    if name.isupper() and variable_names.is_secret(name):
        return values.SECRET
    return values.UNKNOWN
