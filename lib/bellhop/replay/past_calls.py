"""Finds the tool calls in transcripts, one line at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from bellhop.base import transcript
from bellhop.guard.other_tools import PATH_KEYS

MAX_LINE = 4 * 1024 * 1024  # Longer ones hold pictures or output. No reply of a model comes near it.
KEYS = {"command", "pattern", "glob", "type", "output_mode", *PATH_KEYS.values()}


class PastCall(NamedTuple):
    project: str
    cwd: str
    tool: str
    given: dict[str, str]  # The part of its input that the guard reads.


def transcripts(places: Iterable[Path]) -> list[Path]:
    found = (file for place in places for file in (place.rglob("*.jsonl") if place.is_dir() else [place]))
    return sorted({file for file in found if file.is_file()})


def read(files: list[Path], advance: Callable[[int], None]) -> Iterator[PastCall]:
    """Each call of Bash or a file tool once, though a forked session repeats its history. `advance` is given bytes."""
    seen: set[int] = set()
    for file in files:
        project = ""
        for line in _lines_with_calls(file, advance):
            match line:
                case {"type": "assistant", "cwd": str(cwd), "message": {"content": list(blocks)}}:
                    project = project or cwd
                    for identifier, tool, given in _uses(blocks):
                        if hash(identifier) not in seen:
                            seen.add(hash(identifier))
                            yield PastCall(project, cwd, tool, given)


def _lines_with_calls(file: Path, advance: Callable[[int], None]) -> Iterator[dict[str, Any]]:
    with file.open("rb", buffering=1024 * 1024) as opened:
        for line in iter(partial(opened.readline, MAX_LINE), b""):
            advance(len(line))
            if b'"tool_use"' in line:
                yield transcript.parse(line)


def _uses(blocks: list[Any]) -> Iterator[tuple[str, str, dict[str, str]]]:
    for block in blocks:
        match block:
            case {"id": str(identifier), "name": str(tool), "input": dict(given)} if tool in ("Bash", *PATH_KEYS):
                yield identifier, tool, {key: str(value) for key, value in given.items() if key in KEYS}
