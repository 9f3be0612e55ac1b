"""The four kinds of window, and what a back end must do to show them."""

from typing import NamedTuple, Protocol

from bellhop.base.programs import Result


class Buttons(NamedTuple):
    """A message. No button is the default, and one that approves comes last. Answers with the label pressed."""

    text: str
    labels: tuple[str, ...]
    cancel: str  # The label that Esc presses.


class Menu(NamedTuple):
    """A list with nothing selected. Answers with the positions chosen, and none if it was cancelled."""

    text: str
    rows: list[str]
    multiple: bool = False


class Entry(NamedTuple):
    """A text field. Answers with the text, or None if it was cancelled."""

    text: str
    submit: str


class Document(NamedTuple):
    """Text of any length, to read. It has no answer."""

    text: str


Window = Buttons | Menu | Entry | Document
Answer = str | list[int] | None


class Closed(Exception):
    """The window went without an answer, so the prompt is left to the terminal."""


class BackEnd(Protocol):
    def command(self, window: Window, title: str, seconds: int) -> tuple[list[str], str]:
        """The program that shows the window, and its input."""

    def answer(self, window: Window, result: Result) -> Answer:
        """Raises Closed if the window timed out or failed."""
