"""What a shell knows at one point in a command: its folder, and the variables that the command has set."""

from __future__ import annotations

from bellhop.shell import values

MAX_FOLDERS = 4


class Scope:
    def __init__(self, folders: tuple[str, ...], variables: dict[str, str]) -> None:
        self.folders = folders  # More than one, after a `cd` that may not have run.
        self.variables = variables

    def moved(self, folders: tuple[str, ...]) -> Scope:
        return Scope(folders, self.variables)

    def assigned(self, name: str, value: str) -> Scope:
        return Scope(self.folders, self.variables | {name: value})

    def same(self, other: Scope) -> bool:
        return self.folders == other.folders and self.variables == other.variables

    def __or__(self, other: Scope) -> Scope:
        """What holds when either of two paths may have been taken."""
        if self is other:
            return self
        folders = tuple(dict.fromkeys(self.folders + other.folders))
        if len(folders) > MAX_FOLDERS:
            folders = (*folders[: MAX_FOLDERS - 1], values.UNKNOWN)
        mine, theirs = self.variables, other.variables
        if mine is not theirs:
            unset = values.UNKNOWN
            mine = {
                name: values.either(mine.get(name, unset), theirs.get(name, unset))
                for name in mine | theirs
            }
        return Scope(folders, mine)
