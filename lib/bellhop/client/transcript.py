"""Reads what the user typed from a session's transcript, which can run to hundreds of megabytes."""

from bellhop.base import fast_json
from bellhop.base.errors import suppress
from bellhop.base.hints import Any
from bellhop.base.slow import mmap

HUMAN = b'"kind":"human"'
TAIL_BYTES = 16 * 1024 * 1024


def last_typed(path: str) -> str:
    """The text of the last typed prompt. Empty if the end of the transcript has none."""
    return prompt_text(last_prompt(path))


def last_prompt(path: str) -> dict[str, Any]:
    """The line of the last typed prompt, or `{}` if the end of the transcript has none."""
    with (
        suppress(OSError, ValueError),
        open(path, "rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
    ):
        floor, end = max(len(data) - TAIL_BYTES, 0), len(data)
        while (found := data.rfind(HUMAN, floor, end)) >= 0:
            end = data.rfind(b"\n", 0, found) + 1
            line = parse(data[end : data.find(b"\n", found) + 1 or None])
            if line.get("type") == "user" and prompt_text(line):
                return line
    return {}


def parse(line: bytes) -> dict[str, Any]:
    """A line that is still being written is `{}`."""
    return fast_json.load_object(line)


def made_at(line: dict[str, Any]) -> float:
    """When a line was made, which can be a moment before it is written. 0 if it does not say."""
    from datetime import datetime  # The guard reads transcripts too, and has no use for it.

    try:
        return datetime.fromisoformat(str(line.get("timestamp"))).timestamp()
    except ValueError:
        return 0.0


def prompt_text(line: dict[str, Any]) -> str:
    match line:
        case {"message": {"content": str(content)}}:
            return content
        case {"message": {"content": list(blocks)}}:
            texts = [block for block in blocks if isinstance(block, dict) and "text" in block]
            return " ".join(str(block["text"]) for block in texts)
    return ""
