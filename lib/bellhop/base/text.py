"""Keeps text from users, the model and GitHub from acting on a terminal or a log."""


def visible(text: str, keep: str = "") -> str:
    """Spells out control, hidden and direction-changing characters, except those in `keep`."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char in keep else ascii(char)[1:-1] for char in text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
