"""Notes which session is changing what, so that undo can leave another session's work alone."""

import os
import time

from bellhop.base import fast_json, files, state
from bellhop.base.errors import suppress
from bellhop.base.hints import Any

ROTATE_BYTES = 250_000
LONGEST_COMMAND_SECONDS = 600  # One that is older, and has no end noted, was refused or killed.
MAX_PATHS = 50


class Activity:
    """A tool call that may change files. `actor` names its session and its subagent."""

    def __init__(self, noted: dict[str, Any]) -> None:
        self.time: float = noted["time"]
        self.actor: str = noted["actor"]
        self.folder: str = noted["folder"]  # Where a command runs. Empty for a file tool.
        self.paths: list[str] = noted["paths"]
        self.runs_git: bool = noted["runs_git"]
        self.checkpoint: str = noted["checkpoint"]


def note_start(
    actor: str, paths: list[str], folder: str = "", runs_git: bool = False, checkpoint: str = ""
) -> None:
    call = {"folder": folder, "paths": paths[:MAX_PATHS], "runs_git": runs_git}
    _append({"time": time.time(), "actor": actor, "checkpoint": checkpoint} | call)


def note_end(checkpoint: str) -> None:
    _append({"time": time.time(), "ended": checkpoint})


def of_others(actor: str, start: float) -> list[Activity]:
    """The calls of other actors that may have had their effect since `start`."""
    lines = _lines()
    ended = {line["ended"] for line in lines if "ended" in line and line["time"] < start}
    found = []
    for line in lines:
        if line.get("actor", actor) == actor or line["checkpoint"] in ended:
            continue
        # Only a routine command is sure to start at once. The others may wait for a prompt.
        is_routine = line["folder"] and not line["checkpoint"]
        if line["time"] >= start - (0 if is_routine else LONGEST_COMMAND_SECONDS):
            found.append(Activity(line))
    return found


def _names() -> tuple[str, str]:
    return state.file("activity", ".old"), state.file("activity", ".jsonl")


def _append(line: dict[str, Any]) -> None:
    older, newer = _names()
    with suppress(OSError), open(newer, "ab", 0, opener=files.open_private) as file:
        file.write(f"\n{fast_json.dumps(line)}".encode())
        if file.tell() > ROTATE_BYTES:
            os.replace(newer, older)


def _lines() -> list[dict[str, Any]]:
    lines = []
    for name in _names():
        with suppress(OSError), open(name, "rb") as file:
            lines += [fast_json.load_object(line) for line in file.read().split(b"\n") if line]
    return lines
