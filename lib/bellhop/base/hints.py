"""The names from `typing` that the guard's path uses. Importing the real ones would take a tenth of a decision."""

__all__ = ["TYPE_CHECKING", "Any", "NoReturn"]

TYPE_CHECKING = False  # A type checker takes this name to be true.
if TYPE_CHECKING:
    from typing import Any, NoReturn
else:
    Any = NoReturn = object
