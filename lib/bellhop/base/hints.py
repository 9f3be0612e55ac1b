"""Names for type annotations, at no cost to start-up.

Importing `typing` and `collections.abc` takes as long as starting Python does, and the guard and
the status line start all day. Code on their paths takes these names from here.
"""

import sys

__all__ = [
    "TYPE_CHECKING",
    "Any",
    "Callable",
    "Iterable",
    "Iterator",
    "Mapping",
    "ModuleType",
    "NoReturn",
    "Self",
    "Sequence",
    "T",
]

TYPE_CHECKING = False  # A type checker takes this name to be true.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
    from types import ModuleType
    from typing import Any, NoReturn, Self, TypeVar

    T = TypeVar("T")
else:
    # The same classes as in `collections.abc`. Python has loaded them already, for `os`.
    from _collections_abc import Callable, Iterable, Iterator, Mapping, Sequence

    ModuleType = type(sys)
    Any = NoReturn = Self = T = object
