"""Fits segments into the terminal's width, and colours them."""

from bellhop.base import text

# Text and its style: "accent", a key of COLOURS, or "" for the terminal's own colour.
Piece = tuple[str, str]
Form = list[Piece]
Segment = list[Form]  # Ways to draw it, longest first. Empty when there is nothing to show.

# Mid-tones of the 256-colour palette, which can be read on both white and black.
COLOURS = {"quiet": 244, "good": 28, "warn": 130, "bad": 160}
ACCENTS = {
    "blue": 32,
    "teal": 30,
    "green": 64,
    "orange": 166,
    "rose": 168,
    "purple": 98,
    "grey": 243,
}
SEPARATOR: Piece = (" │ ", "quiet")


def fit(segments: dict[str, Segment], by_importance: list[str], cells: int) -> Form:
    """Keeps the most important segments that fit at their shortest, then lengthens them in turn."""
    ranked = [name for name in by_importance if segments.get(name)]
    kept: dict[str, Form] = {}
    for name in ranked:
        shortest = segments[name][-1]
        if not _fits(kept | {name: shortest}, cells):
            break
        kept[name] = shortest
    if ranked and not kept:
        return [(text.clip(_plain(segments[ranked[0]][-1]), cells), "")]
    for name in kept:
        kept[name] = _longest_that_fits(name, segments[name], kept, cells)
    return _join([kept[name] for name in segments if name in kept])


def paint(form: Form, accent: str | None) -> str:
    """Adds the escape codes for colour. With no accent there is no colour at all."""
    if accent is None:
        return _plain(form)
    colours = COLOURS | {"accent": ACCENTS[accent]}
    painted = ""
    for words, style in form:
        painted += f"\x1b[38;5;{colours[style]}m{words}\x1b[39m" if style else words
    return painted


def _longest_that_fits(name: str, segment: Segment, kept: dict[str, Form], cells: int) -> Form:
    return next(form for form in segment if _fits(kept | {name: form}, cells))


def _fits(forms: dict[str, Form], cells: int) -> bool:
    return sum(text.width(words) for words, _ in _join(list(forms.values()))) <= cells


def _join(forms: list[Form]) -> Form:
    joined: Form = []
    for form in forms:
        if joined:
            joined.append(SEPARATOR)
        joined += form
    return joined


def _plain(form: Form) -> str:
    return "".join(words for words, _ in form)
