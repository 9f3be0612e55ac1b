"""Fits segments into the terminal's width, and colours them."""

from unicodedata import category, east_asian_width

from bellhop.statusline.settings import ACCENTS, SEGMENTS

Span = tuple[
    str, str
]  # Text and its style: "accent", a key of COLOURS, or "" for the terminal's own colour.
Form = list[Span]
Segment = list[Form]  # Ways to draw it, longest first. Empty when there is nothing to show.

COLOURS = {"quiet": 244, "good": 28, "warn": 130, "bad": 160}
SEPARATOR: Span = (" │ ", "quiet")
EMOJI_STYLE = "\ufe0f"  # Widens the character before it.


def width(text: str) -> int:
    """Cells on screen. wcwidth is more exact for joined emoji, but importing it would double the run time."""
    if text.isascii():
        return len(text)
    drawn = (
        char for char in text if char == EMOJI_STYLE or category(char) not in ("Mn", "Me", "Cf")
    )
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in drawn)


def clip(text: str, cells: int) -> str:
    if width(text) <= cells:
        return text
    for end, char in enumerate(text):
        cells -= width(char)
        if cells < 1:
            return text[:end] + "…"
    return text


def fit(segments: dict[str, Segment], cells: int) -> Form:
    """Keeps the most important segments that fit at their shortest, then lengthens them in the same order."""
    kept: dict[str, Form] = {}

    def fits(name: str, form: Form) -> bool:
        return sum(width(text) for text, _ in join(list((kept | {name: form}).values()))) <= cells

    ranked = [name for name in SEGMENTS if segments.get(name)]
    for name in ranked:
        if not fits(name, segments[name][-1]):
            break
        kept[name] = segments[name][-1]
    if ranked and not kept:
        return [(clip("".join(text for text, _ in segments[ranked[0]][-1]), cells), "")]
    for name in kept:
        kept[name] = next(form for form in segments[name] if fits(name, form))
    return join([kept[name] for name in segments if name in kept])


def join(forms: list[Form]) -> Form:
    return [span for form in forms for span in (SEPARATOR, *form)][1:]


def paint(form: Form, accent: str | None) -> str:
    """With no accent there is no colour at all."""
    colours = COLOURS | {"accent": ACCENTS[accent]} if accent else {}
    return "".join(
        f"\x1b[38;5;{colours[style]}m{text}\x1b[39m" if style in colours else text
        for text, style in form
    )
