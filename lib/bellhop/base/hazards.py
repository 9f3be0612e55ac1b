"""What a command may do to files: the guard works it out, and a checkpoint saves what is at risk."""

from enum import Enum


class Effect(Enum):
    EDIT = "may rewrite or replace the path"
    DELETE = "deletes the path, with all that is in it"
    DISCARD = "drops uncommitted changes to tracked files under the path"
    CLEAN = "deletes untracked files under the path"
    CLEAN_IGNORED = "deletes ignored files under the path"


class Hazard:
    """One effect on one path."""

    def __init__(self, effect: Effect, path: str, names: tuple[str, ...] = ()) -> None:
        self.effect = effect
        self.path = path  # Absolute. Its last part may be a link, which is then what is at risk.
        self.names = names  # Globs. If there are any, only files and folders so named are at risk.
