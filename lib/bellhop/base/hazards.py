"""What a command may do to files. The guard works it out, and a checkpoint saves what it must."""

import os

from bellhop.base.path_names import within
from bellhop.base.slow import fnmatch


class Effect(str):
    """One of the six below. It is no `Enum`, because loading that would slow every tool call."""

    EDIT: "Effect"  # It may rewrite or replace the path.
    DELETE: "Effect"  # It deletes the path, with all that is in it.
    DISCARD: "Effect"  # It drops uncommitted changes to tracked files under the path.
    CLEAN: "Effect"  # It deletes untracked files under the path.
    CLEAN_IGNORED: "Effect"  # It deletes ignored files under the path.
    CLEAN_NESTED: "Effect"  # It deletes untracked repositories under the path.

    @property
    def name(self) -> str:
        return str(self)

    @property
    def is_gits(self) -> bool:
        """Whether only git can say which files it hits."""
        return self not in (Effect.EDIT, Effect.DELETE)


Effect.EDIT = Effect("EDIT")
Effect.DELETE = Effect("DELETE")
Effect.DISCARD = Effect("DISCARD")
Effect.CLEAN = Effect("CLEAN")
Effect.CLEAN_IGNORED = Effect("CLEAN_IGNORED")
Effect.CLEAN_NESTED = Effect("CLEAN_NESTED")


class Hazard:
    """One effect on one path."""

    def __init__(self, effect: Effect, path: str, names: tuple[str, ...] = ()) -> None:
        self.effect = effect
        self.path = path  # Absolute. Its last part may be a link, which is then what is at risk.
        self.names = names  # Globs. If there are any, only files and folders so named are at risk.

    def covers(self, path: str) -> bool:
        if not within(path, self.path):
            return False
        if not self.names:
            return True
        parts = path[len(os.path.dirname(self.path)) :].lower().split("/")
        return any(fnmatch.fnmatchcase(part, name.lower()) for part in parts for name in self.names)
