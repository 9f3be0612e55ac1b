"""Private files, written whole or not at all, and JSON files that people edit."""

import json
import os
import stat
from contextlib import suppress

from bellhop.base.errors import BellhopError
from bellhop.base.hints import Any

SIZE_LIMIT = 5_000_000


def open_private(path: str, flags: int) -> int:
    try:
        return os.open(path, flags | os.O_CREAT, 0o600)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        return os.open(path, flags | os.O_CREAT, 0o600)


def write(path: str, text: str, mode: int = 0o600, durable: bool = True) -> None:
    """A `durable` file is whole even after a power cut, which takes a wait for the disk."""
    target = os.path.realpath(path)  # A link into a dotfiles folder must stay a link.
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        with open(open_private(draft, os.O_WRONLY | os.O_EXCL), "wb") as file:
            file.write(text.encode(errors="backslashreplace"))  # Half an emoji goes back into JSON as it came.
            file.flush()
            if durable:
                os.fsync(file)
        os.chmod(draft, mode)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, target) from None  # The draft's name would mean nothing.
    finally:
        with suppress(OSError):
            os.unlink(draft)


def write_json(path: str, value: dict[str, Any], mode: int = 0o600) -> None:
    write(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n", mode)


def read_text(path: str) -> str:
    """A file that a person may have saved. A missing one is empty."""
    try:
        # A project can bring its own files, and a link to a pipe or a device would never end.
        if not stat.S_ISREG((found := os.stat(path)).st_mode) or found.st_size > SIZE_LIMIT:
            raise BellhopError(f"{path}: this must be an ordinary file of at most {SIZE_LIMIT // 10**6} MB.")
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

    def refuse(word: str) -> None:
        """Python would read NaN and Infinity, which Claude Code does not."""
        raise json.JSONDecodeError(f"{word} is not a JSON number", text, text.find(word))

    text = read_text(path)
    try:
        value = json.loads(text, object_pairs_hook=without_repeats, parse_constant=refuse) if text.strip() else {}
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
    # Python 3.13 points at the comma, and earlier ones at what follows it.
    if "trailing comma" in error.msg or (before.endswith(",") and after.startswith(("}", "]"))):
        line = error.doc.count("\n", 0, error.doc.rindex(",", 0, error.pos + 1)) + 1
        return f"line {line}: JSON allows no trailing comma. Remove it."
    return f"line {error.lineno}: this is not valid JSON ({error.msg})."
