"""The four kinds of window, and what a back end must do to show them."""

from typing import NamedTuple, Protocol

from bellhop.base.programs import Result


class Buttons(NamedTuple):
    """A message, answered with the label pressed. No button is the default."""

    text: str
    labels: tuple[str, ...]  # One that approves comes last.
    cancel: str  # The label that Esc presses.


class Menu(NamedTuple):
    """A list with nothing selected, answered with the positions chosen: none if cancelled."""

    text: str
    rows: list[str]
    multiple: bool = False


class TextEntry(NamedTuple):
    """A text field. It is answered with the text, or None if it was cancelled."""

    text: str
    submit: str


class Document(NamedTuple):
    """Text of any length, to read. It has no answer."""

    text: str


Window = Buttons | Menu | TextEntry | Document
Response = str | list[int] | None


class Closed(Exception):
    """The window went without an answer, so the prompt is left to the terminal."""


class Withdrawn(Closed):
    """Bellhop took the window down, because the user is back or the prompt needs no answer now."""


class BackEnd(Protocol):
    def command(self, window: Window, title: str, seconds: int) -> tuple[list[str], str]:
        """The program that shows the window, and its input."""

    def response(self, window: Window, result: Result) -> Response:
        """Raises Closed if the window timed out or failed."""
