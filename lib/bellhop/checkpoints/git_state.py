"""What git knows of one checkout: HEAD, refs, stashes, and how the index and files differ.

Reading it writes nothing in the repository, and runs none of the repository's own programs.
"""

from __future__ import annotations

import os

from bellhop.base import git
from bellhop.base.hints import Any

SECONDS = 6
STATUS = """
    status --porcelain=v2 -z --branch --no-ahead-behind --no-renames --untracked-files=all
    --ignored=matching --ignore-submodules=none
""".split()
REFS = (
    "for-each-ref",
    "--format=%(objectname) %(refname)",
    "refs/heads",
    "refs/tags",
    "refs/stash",
)
STASHES = ("log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "refs/stash", "--")
NO_MODE = "000000"
INTENT = "intent"  # With a mode, the index's entry after `git add -N`.
EMPTY_BLOBS = ("e69de29bb2d1d6434b8b29ae775ad8c2e48c5391", "473a0f4c3be8a93681a267e3b1e9a7dcda1185")
# The entries that are kept in a record. The others are needed only to choose what to copy.
KEPT = ("root", "head", "commit", "refs", "stashes", "entries", "ignored", "nested")


class NoAnswer(Exception):
    """git failed, or took too long."""


class NoRepository(NoAnswer):
    pass


class GitSnapshot:
    """Paths are relative to `root`. An entry is "MODE ID STAGE", or several joined by commas."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.head = ""  # The full name of a branch, or a commit's id.
        self.commit = ""  # Empty before the first commit.
        self.refs: dict[str, str] = {}
        self.stashes: list[str] = []  # Each an id and a message, the newest first.
        self.entries: dict[str, list[str]] = {}  # Of a changed path: HEAD's, and the index's.
        self.ignored: list[str] = []  # A folder ends with a slash.
        self.nested: list[str] = []  # Untracked repositories. They end with a slash too.
        self.untracked: list[str] = []
        self.staged_only: list[str] = []  # Ids of staged contents that no file holds.
        self.changed_submodules: list[str] = []
        self.unmerged: set[str] = set()
        self.maybe_intended: set[str] = set()  # `git status` blurs what `git add -N` has noted.

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in KEPT}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> GitSnapshot:
        state = cls(stored["root"])
        for name in KEPT:
            setattr(state, name, stored[name])
        return state

    def unseen_folders(self) -> list[str]:
        """The whole paths of the folders into which git does not look."""
        return [self.whole(path) for path in (*self.nested, *self.ignored) if path.endswith("/")]

    def whole(self, path: str) -> str:
        return f"{self.root}/{path.rstrip('/')}"


def read(root: str) -> GitSnapshot:
    if not os.path.lexists(f"{root}/.git"):  # git would go on to a repository above it.
        raise NoRepository(f"{root} is no longer a repository")
    refs = git.start(root, *REFS)
    try:
        status = git.start(root, *_without_filters(root), *STATUS, env={"LC_ALL": "C"})
        state = GitSnapshot(root)
        for line in split(_output(status)):
            _read_status_line(state, line)
        for line in os.fsdecode(_output(refs)).splitlines():
            target, _, name = line.partition(" ")
            state.refs[name] = target
    finally:
        refs.stop()
    if state.unmerged or state.maybe_intended:
        _read_what_status_blurs(state)
    if state.refs.pop("refs/stash", None):
        state.stashes = os.fsdecode(ask(root, *STASHES)).split("\n")[:-1]
    return state


def ask(root: str, *args: str, stdin: bytes = b"") -> bytes:
    """What a git command prints. Raises NoAnswer."""
    return _output(git.start(root, *args, stdin=stdin))


def split(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def entry(mode: str, blob: str, stage: int = 0) -> str:
    return "" if mode == NO_MODE else f"{mode} {blob} {stage}"


def _output(process: git.GitProcess) -> bytes:
    output = process.finish(SECONDS)
    if output is not None:
        return output
    if process.timed_out:
        raise NoAnswer(f"git took more than {SECONDS} s")
    said = os.fsdecode(process.errors).strip().partition("\n")[0]
    if "not a git repository" in said:
        raise NoRepository(said)
    raise NoAnswer(f"git failed ({said})")


def _without_filters(root: str) -> list[str]:
    """Options that switch off clean filters. They are programs, and LFS's writes into `.git`."""
    pattern = r"^filter\..*\.(clean|process|required)$"
    names = git.run(root, "config", "-z", "--name-only", "--get-regexp", pattern, seconds=SECONDS)
    return [word for name in split(names or b"") for word in ("-c", f"{name}=")]


def _read_status_line(state: GitSnapshot, line: str) -> None:
    kind, rest = line[0], line[2:]
    if kind == "?" and rest.endswith("/"):
        state.nested.append(rest)
    elif kind == "?":
        state.untracked.append(rest)
    elif kind == "!":
        state.ignored.append(rest)
    elif kind == "1":
        _read_changed(state, rest)
    elif kind == "u":
        _read_unmerged(state, rest)
    else:
        _read_header(state, rest)


def _read_header(state: GitSnapshot, rest: str) -> None:
    if rest.startswith("branch.oid "):
        state.commit = rest.partition(" ")[2].replace("(initial)", "")
    elif rest == "branch.head (detached)":
        state.head = state.commit
    elif rest.startswith("branch.head "):
        state.head = "refs/heads/" + rest.partition(" ")[2]


def _read_changed(state: GitSnapshot, line: str) -> None:
    marks, submodule, head_mode, index_mode, _, head_blob, index_blob, path = line.split(" ", 7)
    staged = entry(index_mode, index_blob)
    if marks[1] == "A" or (marks == ".D" and index_blob.startswith(EMPTY_BLOBS)):
        state.maybe_intended.add(path)
    state.entries[path] = [entry(head_mode, head_blob), staged]
    if submodule.startswith("S"):
        state.changed_submodules.append(path)
    elif "." not in marks and staged:
        state.staged_only.append(index_blob)


def _read_unmerged(state: GitSnapshot, line: str) -> None:
    *fields, path = line.split(" ", 9)
    modes, blobs = fields[2:5], fields[6:9]
    stages = [entry(modes[at], blobs[at], stage=at + 1) for at in range(3)]
    state.entries[path] = ["", ",".join(filter(None, stages))]
    state.unmerged.add(path)


def _read_what_status_blurs(state: GitSnapshot) -> None:
    """What HEAD has at a conflict, and which entries are only meant to be added."""
    tree = state.commit or ask(state.root, "hash-object", "-t", "tree", "--stdin").decode().strip()
    fields = split(ask(state.root, "diff-index", "--cached", "-z", tree, "--"))
    for line, path in zip(fields[::2], fields[1::2], strict=True):
        head_mode, index_mode, head_blob, *_ = line[1:].split()
        if path in state.unmerged:
            state.entries[path][0] = entry(head_mode, head_blob)
        elif path in state.maybe_intended:
            state.entries[path] = [entry(head_mode, head_blob), f"{INTENT} {index_mode}"]
