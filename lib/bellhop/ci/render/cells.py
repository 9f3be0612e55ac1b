"""Lines of styled text, which can be clipped, and drawn by the client or as plain text."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from wcwidth import wcswidth


class Span(NamedTuple):
    text: str
    color: str = ""  # One of the client's theme colours.
    url: str = ""


Line = Sequence[Span]


def width(text: str) -> int:
    return len(text) if text.isascii() else max(int(wcswidth(text)), 0)


def cut(text: str, cells: int) -> str:
    if width(text) <= cells:
        return text
    end = bisect_left(range(len(text)), cells, key=lambda last: width(text[: last + 1]))
    return text[:end].rstrip(" \u200d") + "…" if cells > 0 else ""


def clip(line: Line, columns: int) -> Line:
    kept = []
    for span in line:
        if text := cut(span.text, columns):
            kept.append(span._replace(text=text))
        columns -= width(span.text)
    return kept


def plain(line: Line) -> str:
    return "".join(span.text for span in line).rstrip()


def tree(line: Line) -> dict[str, Any]:
    return {
        "type": "Box",
        "props": {"flexShrink": 0},
        "children": [_element(span) for span in line],
    }


def _element(span: Span) -> dict[str, Any]:
    content: str | dict[str, Any] = span.text
    if span.url:
        content = {"type": "Link", "props": {"href": span.url}, "children": [span.text]}
    style = {"color": span.color} if span.color else {}
    text = {"type": "Text", "props": style, "children": [content]}
    # Without hyperlinks the client adds the URL after a link. A box of the text's size hides it.
    frame = {"width": width(span.text), "height": 1, "flexShrink": 0, "overflow": "hidden"}
    return {"type": "Box", "props": frame, "children": [text]}
