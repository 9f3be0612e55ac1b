"""Finds the tool calls in transcripts, one line at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from bellhop.base import fast_json, paths
from bellhop.client.event import ToolCall, list_field, text_field

# Longer lines hold pictures or output. No reply of a model comes near it.
MAX_LINE = 4 * 1024 * 1024


class PastCall(NamedTuple):
    start: str  # The folder in which its session began.
    cwd: str
    call: ToolCall


def default_folder() -> Path:
    return Path(paths.claude_dir(), "projects")


def transcripts(places: Iterable[Path]) -> list[Path]:
    """The given files, and the transcripts in the given folders."""
    found: set[Path] = set()
    for place in places:
        found.update(place.rglob("*.jsonl") if place.is_dir() else [place])
    return sorted(file for file in found if file.is_file())


def read(files: list[Path], advance: Callable[[int], None]) -> Iterator[PastCall]:
    """Each call once, though a forked session repeats its history. `advance` counts bytes."""
    seen: set[int] = set()
    for file in files:
        start = ""
        for line in _replies_with_calls(file, advance):
            cwd = text_field(line, "cwd")
            start = start or cwd
            for call in _calls_in(line):
                if hash(call.id) not in seen:
                    seen.add(hash(call.id))
                    yield PastCall(start, cwd, call)


def _replies_with_calls(file: Path, advance: Callable[[int], None]) -> Iterator[dict[str, Any]]:
    with file.open("rb", buffering=1024 * 1024) as opened:
        for raw in iter(partial(opened.readline, MAX_LINE), b""):
            advance(len(raw))
            if b'"tool_use"' not in raw:
                continue
            line = fast_json.load_object(raw)
            cwd = text_field(line, "cwd")
            if line.get("type") == "assistant" and cwd.startswith("/") and "\0" not in cwd:
                yield line


def _calls_in(line: dict[str, Any]) -> Iterator[ToolCall]:
    for block in list_field(line, "message", "content"):
        if isinstance(block, dict):
            call = ToolCall(block.get("name"), block.get("input"), block.get("id"))
            if call.is_valid and call.id:
                yield call
