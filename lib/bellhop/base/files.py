"""Private files, written whole or not at all, and JSON files that people edit."""

import json
import os
from contextlib import suppress
from typing import Any

from bellhop.base.errors import BellhopError


def open_private(path: str, flags: int) -> int:
    try:
        return os.open(path, flags | os.O_CREAT, 0o600)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        return os.open(path, flags | os.O_CREAT, 0o600)


def write(path: str, text: str, mode: int = 0o600) -> None:
    target = os.path.realpath(path)  # A link into a dotfiles folder must stay a link.
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        with open(open_private(draft, os.O_WRONLY | os.O_EXCL), "w", encoding="utf-8") as file:
            file.write(text)
        os.chmod(draft, mode)
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def write_json(path: str, value: dict[str, Any], mode: int = 0o600) -> None:
    write(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n", mode)


def read_text(path: str) -> str:
    """A file that a person may have saved. A missing one is empty."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BellhopError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    except OSError as error:
        raise BellhopError(f"{path}: {error.strerror}.") from None


def read_json(path: str) -> dict[str, Any]:
    """A JSON object that a person may have edited. A missing or empty file is `{}`."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise BellhopError(f'{locate(path, key, key)}: "{key}" is given twice. Keep one.')
            found[key] = value
        return found

    text = read_text(path)
    try:
        value = json.loads(text, object_pairs_hook=without_repeats) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise BellhopError(f"{path}, {_describe(error)}") from None
    except (RecursionError, ValueError):
        raise BellhopError(f"{path}, line 1: a value is too long or too deeply nested.") from None
    if not isinstance(value, dict):
        raise BellhopError(f"{path}, line 1: the file must hold one JSON object, in braces.")
    return value


def locate(path: str, *keys: str) -> str:
    """`path, line N`, for the last of `keys`, each sought after the one before."""
    text, position = read_text(path), -1
    for key in keys:
        position = max(position, text.find(json.dumps(key, ensure_ascii=False), position + 1))
    line = text.count("\n", 0, max(position, 0)) + 1
    return f"{path}, line {line}"


def _describe(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("//", "/*", "#")):
        return f"line {error.lineno}: JSON allows no comments. Remove this one."
    if before.endswith(",") and after.startswith(("}", "]")):
        line = before.count("\n") + 1
        return f"line {line}: JSON allows no trailing comma. Remove it."
    return f"line {error.lineno}: this is not valid JSON ({error.msg})."
