"""Reads and writes JSON with jiter, which loads in an eighth of the time that `json` takes.

jiter refuses a few things that JSON allows, such as half of an emoji. Those go to `json`.
"""

import jiter

from bellhop.base.hints import Any
from bellhop.base.slow import json


def loads(data: bytes) -> Any:
    """Raises ValueError, or RecursionError, on what is not JSON."""
    try:
        return jiter.from_json(data)
    except ValueError:
        return json.loads(data)


def load_object(data: bytes) -> dict[str, Any]:
    """The object that `data` holds, or `{}` if it holds anything else."""
    try:
        value = loads(data)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def dumps(value: object) -> str:
    try:
        return jiter.to_json(value).decode()
    except (UnicodeEncodeError, RecursionError):
        return json.dumps(value)
