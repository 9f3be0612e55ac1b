"""Makes text from users, the model and GitHub safe to show, and fits it to a width."""

from bellhop.base.slow import unicodedata

# No-break and other wide or narrow spaces. macOS puts one in the name of every screenshot.
SPACES = "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
JOINERS = "\u200c\u200d"  # Hidden characters that emoji and some scripts need.
EMOJI_MARKS = "\u200d\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"
ELLIPSIS = "…"


def is_ordinary(text: str) -> bool:
    """Whether `text` is free of control, hidden and direction-changing characters."""
    return text.isprintable() or all(char.isprintable() or char in SPACES for char in text)


def visible(text: str, keep: str = "") -> str:
    """Spells out control, hidden and direction-changing characters, except those in `keep`."""
    if text.isprintable():
        return text
    kept = keep + SPACES
    return "".join(
        char if char.isprintable() or char in kept else ascii(char)[1:-1] for char in text
    )


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters."""
    return text if len(text) <= limit else text[: limit - 1] + ELLIPSIS


def masked_start(text: str, limit: int, source: str = "") -> str:
    """At least the first `limit` characters, masked, without the cost of masking a long text.

    Secrets that are found in `source` are masked too.
    """
    from bellhop.base import secrets  # The status line and the CI hook seldom mask anything.

    # Masking reads well past the cut, so that a secret which straddles it is still recognised.
    return secrets.mask(text[: limit + secrets.LOOK_AHEAD], source)


def one_line(text: str, limit: int = 200, source: str = "") -> str:
    """One line of at most `limit` characters, with no secret and nothing that a terminal acts on.

    Secrets that are found in `source`, such as the command that `text` is about, are masked too.
    """
    line = masked_start(text.lstrip(), limit, source)
    line = " ".join(line.replace("\t", " ").splitlines())
    line = " ".join(word for word in line.split(" ") if word)
    return shorten(visible(line[: limit + 1], keep=JOINERS), limit)


def width(text: str) -> int:
    """How many cells `text` takes in a terminal."""
    if text.isascii():
        return len(text)
    if any(mark in text for mark in EMOJI_MARKS):
        # Only wcwidth knows joined emoji, but importing it would double the status line's time.
        from wcwidth import wcswidth

        return max(int(wcswidth(text)), 0)
    drawn = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return len(drawn) + sum(unicodedata.east_asian_width(char) in "WF" for char in drawn)


def clip(text: str, cells: int) -> str:
    """`text` in at most `cells` cells of a terminal, with an ellipsis where it was cut."""
    if width(text) <= cells:
        return text
    if cells <= 0:
        return ""
    from bisect import bisect_left

    end = bisect_left(range(len(text)), cells, key=lambda last: width(text[: last + 1]))
    return text[:end].rstrip(" \u200d") + ELLIPSIS


def pad(text: str, cells: int) -> str:
    """`text`, then spaces up to `cells` cells of a terminal."""
    return text + " " * (cells - width(text))
