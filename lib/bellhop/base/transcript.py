"""Reads what the user typed from a session's transcript, which can run to hundreds of megabytes."""

import json
import mmap
from typing import Any

HUMAN = b'"kind":"human"'
TAIL_BYTES = 16 * 1024 * 1024


def last_prompt(path: str) -> dict[str, Any]:
    """The line of the last typed prompt, or `{}` if the end of the transcript has none."""
    try:
        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            floor, end = max(len(data) - TAIL_BYTES, 0), len(data)
            while (found := data.rfind(HUMAN, floor, end)) >= 0:
                end = data.rfind(b"\n", 0, found) + 1
                line = parse(data[end : data.find(b"\n", found) + 1 or None])
                if line.get("type") == "user" and prompt_text(line):
                    return line
    except (OSError, ValueError):
        pass
    return {}


def parse(line: bytes) -> dict[str, Any]:
    """A line that is still being written is `{}`."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def prompt_text(line: dict[str, Any]) -> str:
    match line:
        case {"message": {"content": str(content)}}:
            return content
        case {"message": {"content": list(blocks)}}:
            return " ".join(str(block["text"]) for block in blocks if isinstance(block, dict) and "text" in block)
    return ""
