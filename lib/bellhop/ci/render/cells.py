"""Lines of styled text, which can be clipped, and drawn by the client or as plain text."""

from collections.abc import Sequence
from typing import NamedTuple

from bellhop.base import text
from bellhop.client import mods


class Span(NamedTuple):
    text: str
    color: str = ""  # One of the client's theme colours.
    url: str = ""


Line = Sequence[Span]


def clip(line: Line, columns: int) -> Line:
    kept = []
    for span in line:
        if shown := text.clip(span.text, columns):
            kept.append(span._replace(text=shown))
        columns -= text.width(span.text)
    return kept


def plain(line: Line) -> str:
    return "".join(span.text for span in line).rstrip()


def tree(line: Line) -> mods.Element:
    """The line as the client draws it."""
    labels = [mods.label(span.text, text.width(span.text), span.color, span.url) for span in line]
    return mods.row(labels)
