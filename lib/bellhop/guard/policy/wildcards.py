"""Matches text against a pattern in which only `*` is special."""

from bellhop.base.slow import unicodedata


def matches(pattern: str, text: str) -> bool:
    """`*` is any text. Brackets and question marks, common in commands, are only themselves."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    start, end = len(first), len(text) - len(last)
    if start > end or not text.startswith(first) or not text.endswith(last):
        return False
    for piece in middle:
        found = text.find(piece, start, end)
        if found < 0:
            return False
        start = found + len(piece)
    return True


def matches_or_stops_short(pattern: str, text: str) -> bool:
    """The same, but `make *` also matches `make`, and `docs/*` also matches `docs`."""
    if matches(pattern, text):
        return True
    return pattern.endswith((" *", "/*")) and matches(pattern[:-2], text)


def composed(text: str) -> str:
    """One spelling for accents, which macOS writes in two ways."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """One spelling for accents and letter case."""
    return composed(text).lower()
