"""One checkpoint, as it is stored.

Until its command ends it holds the state before, in `files` and `checkouts`. From then on it holds
only what the command changed.
"""

from __future__ import annotations

import os
import time

from bellhop.base.errors import BellhopError, suppress
from bellhop.base.hazards import Effect, Hazard
from bellhop.base.hints import Any
from bellhop.checkpoints import store
from bellhop.checkpoints.file_state import FileState
from bellhop.checkpoints.git_state import GitSnapshot

FORMAT = 1
INDEX, REF, HEAD, STASH = "index", "ref", "head", "stash"
# Why a change may not be the command's own.
SHARED = "shared"  # Another session was at work there.
FOREIGN = "foreign"  # It came before the command, after it, or out of its reach.
UNSEEN = "unseen"  # The command's end was not seen.
UNNAMED = "unnamed"  # It is a log or in an ignored folder, where a server may be writing.


class FileChange:
    def __init__(self, path: str, before: FileState, after: FileState, root: str = "") -> None:
        self.path = path
        self.before = before
        self.after = after
        self.root = root  # The checkout that has `before`, if that is in git.
        self.doubt = ""  # Empty if the command surely made the change.

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"before": self.before.to_json(), "after": self.after.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> FileChange:
        before, after = FileState(*stored["before"]), FileState(*stored["after"])
        change = cls(stored["path"], before, after, stored["root"])
        change.doubt = stored["doubt"]
        return change


class GitChange:
    """A change of HEAD, a ref, a stash or a path's entry in the index. Empty stands for none."""

    def __init__(
        self, root: str, kind: str, name: str, before: str, after: str, doubt: str = ""
    ) -> None:
        self.root = root
        self.kind = kind
        self.name = name
        self.before = before
        self.after = after
        self.doubt = doubt

    @property
    def earlier_commit(self) -> str:
        """The commit that a ref, a stash or a detached HEAD led to before, if any."""
        if not self.before or self.kind == INDEX or self.before.startswith("refs/"):
            return ""
        return self.name if self.kind == STASH else self.before


class Checkpoint:
    def __init__(self, project: str, command: str, session: str = "", agent: str = "") -> None:
        self.id = os.urandom(4).hex()
        self.time = time.time()
        self.project = project
        self.folders = [project]  # Where `bellhop undo` offers it: the project, and each checkout.
        self.command = command  # One line, masked.
        self.session = session
        self.agent = agent
        self.is_background = False  # Nothing says when such a command ends.
        self.is_finished = False
        self.is_partial = False  # Whether there were too many untracked files to note them all.
        self.runs_git = False
        self.only_deletes = False  # Whether it does nothing but delete what its hazards name.
        self.hazards: list[Hazard] = []
        self.files: dict[str, FileState] = {}
        self.work: list[str] = []  # The files that neither a commit nor a build could bring back.
        self.uncopied: list[str] = []  # Such files, and folders, that have no whole copy.
        self.listed: list[str] = []  # The named folders of which `files` has every path.
        self.unnamed: list[str] = []  # The files that were copied only in case.
        self.checkouts: list[GitSnapshot] = []
        self.file_changes: list[FileChange] = []
        self.git_changes: list[GitChange] = []
        self.blobs: dict[str, str] = {}  # Staged contents: git's id, then the store's hash.
        self.off_disk: dict[str, list[str]] = {}  # For each sparse checkout, what it had left out.
        self.packs: dict[str, str] = {}  # For each checkout, the commits that lost their last ref.

    @property
    def actor(self) -> str:
        return f"{self.session} {self.agent}"

    def contents(self) -> set[str]:
        """The stored contents that it needs, among other strings."""
        states = [*self.files.values(), *(change.before for change in self.file_changes)]
        return {*(state.content for state in states), *self.blobs.values(), *self.packs.values()}

    def save(self) -> None:
        nested = {
            "hazards": [[item.effect.name, item.path, list(item.names)] for item in self.hazards],
            "files": {path: state.to_json() for path, state in self.files.items()},
            "checkouts": [state.to_json() for state in self.checkouts],
            "file_changes": [change.to_json() for change in self.file_changes],
            "git_changes": [vars(change) for change in self.git_changes],
        }
        store.write_json("records", f"{self.id}.json", {"format": FORMAT} | vars(self) | nested)

    def remove(self) -> None:
        with suppress(FileNotFoundError):
            os.unlink(store.path("records", f"{self.id}.json"))


def load(name: str) -> Checkpoint | None:
    """The checkpoint with this id. None if there is none, or it is damaged."""
    stored = store.read_json("records", f"{name}.json") if name.isalnum() else {}
    if stored.get("format", FORMAT) != FORMAT:
        raise BellhopError(f"checkpoint {name} was made by a later Bellhop. Upgrade to open it.")
    try:
        return _from_json(stored)
    except (KeyError, TypeError, ValueError, AttributeError):
        return None


def ids() -> list[str]:
    try:
        names = os.listdir(store.path("records"))
    except FileNotFoundError:
        return []
    return [name.removesuffix(".json") for name in names if name.endswith(".json")]


def since(earliest: float) -> list[Checkpoint]:
    """The checkpoints from that time on, of every project, the newest first."""
    found = []
    folder = store.path("records")
    for name in ids():
        with suppress(BellhopError, FileNotFoundError):
            if os.path.getmtime(f"{folder}/{name}.json") < earliest - 1:
                continue
            checkpoint = load(name)
            if checkpoint and checkpoint.time >= earliest:
                found.append(checkpoint)
    return sorted(found, key=lambda checkpoint: checkpoint.time, reverse=True)


def _from_json(stored: dict[str, Any]) -> Checkpoint:
    checkpoint = Checkpoint(stored["project"], stored["command"])
    for name in vars(checkpoint):
        setattr(checkpoint, name, stored[name])
    checkpoint.hazards = [
        Hazard(Effect(effect), path, tuple(names)) for effect, path, names in stored["hazards"]
    ]
    checkpoint.files = {path: FileState(*state) for path, state in stored["files"].items()}
    checkpoint.checkouts = [GitSnapshot.from_json(state) for state in stored["checkouts"]]
    checkpoint.file_changes = [FileChange.from_json(item) for item in stored["file_changes"]]
    checkpoint.git_changes = [GitChange(**change) for change in stored["git_changes"]]
    return checkpoint
