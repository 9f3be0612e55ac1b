"""Private files, written whole or not at all, and JSON files that people edit."""

import os
import stat

import jiter

from bellhop.base import fast_json
from bellhop.base.errors import BellhopError, suppress
from bellhop.base.hints import Any
from bellhop.base.slow import json, re

SIZE_LIMIT = 5_000_000
BYTE_ORDER_MARK = "\ufeff"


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
            # Half an emoji goes back into JSON as it came.
            file.write(text.encode(errors="backslashreplace"))
            file.flush()
            if durable:
                os.fsync(file)
        os.chmod(draft, mode)
        os.replace(draft, target)
    except OSError as error:
        # The draft's name would mean nothing to the user.
        raise OSError(error.errno, error.strerror, target) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def write_json(path: str, value: dict[str, Any], mode: int = 0o600) -> None:
    write(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n", mode)


def read_text(path: str) -> str:
    """A file that a person may have saved. A missing one is empty, and a broken one raises."""
    try:
        # A project can bring its own files, and a link to a pipe or a device would never end.
        found = os.stat(path)
        if not stat.S_ISREG(found.st_mode) or found.st_size > SIZE_LIMIT:
            limit = SIZE_LIMIT // 10**6
            raise BellhopError(f"{path}: this must be an ordinary file of at most {limit} MB.")
        with open(path, encoding="utf-8") as file:
            return file.read().removeprefix(BYTE_ORDER_MARK)
    except (FileNotFoundError, NotADirectoryError):
        _refuse_dead_link(path)
        return ""
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        advice = "this is not UTF-8 text. Save the file as UTF-8."
        raise BellhopError(f"{path}, line {line}: {advice}") from None
    except OSError as error:
        raise BellhopError(f"{path}: {error.strerror}.") from None


def _refuse_dead_link(missing: str) -> None:
    """A file behind a dead link, its own or a folder's, was meant to be there."""
    path = missing
    while path and not os.path.lexists(path):
        path = os.path.dirname(path)
    if path and not os.path.exists(path):
        raise BellhopError(
            f"{path}: this is a link to {os.readlink(path)}, which is missing. Mend or remove it."
        ) from None


def read_json(path: str) -> dict[str, Any]:
    """A JSON object that a person may have edited. A missing or empty file is `{}`."""
    text = read_text(path)
    if not text.strip():
        return {}
    try:
        value = jiter.from_json(text.encode(), allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError:
        value = _parse_or_explain(path, text)
    if not isinstance(value, dict):
        raise BellhopError(f"{path}, line 1: the file must hold one JSON object, in braces.")
    return value


def locate(path: str, *keys: str) -> str:
    """`path, line N`, for the last of `keys`, each sought after the one before."""
    text, position = read_text(path), -1
    strings = _json_strings(text)
    for key in keys:
        later = (start for start, string in strings if start > position and string == key)
        position = next(later, position)
    line = text.count("\n", 0, max(position, 0)) + 1
    return f"{path}, line {line}"


def _json_strings(text: str) -> list[tuple[int, str]]:
    """Where each string of a JSON text starts, and what it says once its escapes are read."""
    found = []
    for string in re.finditer(r'"(?:[^"\\\n]|\\.)*"', text):
        with suppress(ValueError):
            found.append((string.start(), fast_json.loads(string[0].encode())))
    return found


def _parse_or_explain(path: str, text: str) -> object:
    """Reads what jiter refused with `json`, which is slow to load but says where a fault is."""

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

    try:
        return json.loads(text, object_pairs_hook=without_repeats, parse_constant=refuse)
    except json.JSONDecodeError as error:
        raise BellhopError(f"{path}, {_describe_fault(text, error.pos, error.msg)}") from None
    except (RecursionError, ValueError):
        raise BellhopError(f"{path}, line 1: a value is too long or too deeply nested.") from None


def _describe_fault(text: str, position: int, message: str) -> str:
    before, after = text[:position].rstrip(), text[position:]
    advice = f"this is not valid JSON ({message})."
    if after.startswith(("//", "/*", "#")):
        advice = "JSON allows no comments. Remove this one."
    # Python 3.13 points at the comma, and earlier ones at what follows it.
    elif "trailing comma" in message or (before.endswith(",") and after.startswith(("}", "]"))):
        position = text.rindex(",", 0, position + 1)
        advice = "JSON allows no trailing comma. Remove it."
    line = text.count("\n", 0, position) + 1
    return f"line {line}: {advice}"
