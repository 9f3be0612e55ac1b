"""Fits text to a window. A dialog cannot scroll, and nothing in it may hide from the reader."""

import re

from bellhop.base import text

# A macOS dialog is about this many characters wide, and a small screen has room for this many lines of the call.
COLUMNS, ROWS = 55, 20
ROW_LIMIT = 80
DOCUMENT_LIMIT = 1_000_000
# Python counts these as printable, but they draw nothing: fillers, blanks and variation selectors.
BLANKS = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0e\uffa0\U000e0100-\U000e01ef]|(?<=[ -~])\ufe0f"
)


def reveal(raw: str) -> str:
    """Keeps line breaks, and spells out every other character that would not be seen."""
    shown = text.visible(raw, keep="\n")
    return shown if shown.isascii() else re.sub(BLANKS, lambda match: ascii(match[0])[1:-1], shown)


def line(raw: str, limit: int) -> str:
    return text.shorten(reveal(" ".join(raw[: 4 * limit].split())), limit)


def excerpt(raw: str, rows: int = ROWS) -> tuple[str, bool]:
    """As much as fits in `rows` lines once wrapped, and whether that is all of it."""
    kept, head = [], raw[: (rows + 1) * (COLUMNS + 1)]
    for row in reveal(head).split("\n"):
        # Bytes, since the characters that take more of them tend to be wider too.
        needed = max(-(-len(row.encode()) // COLUMNS), 1)
        if needed > rows:
            kept.append(row.encode()[: rows * COLUMNS].decode(errors="ignore") + "…")
            return "\n".join(kept), False
        kept.append(row)
        rows -= needed
    return "\n".join(kept), True


def document(raw: str) -> str:
    cut = f"\n\n(Cut after {DOCUMENT_LIMIT:,} characters.)" if len(raw) > DOCUMENT_LIMIT else ""
    return reveal(raw[:DOCUMENT_LIMIT].expandtabs(4)) + cut


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def menu(prompt: str, choices: dict[str, str]) -> tuple[str, list[str]]:
    """A list's prompt and rows. Rows cannot wrap, so long descriptions move up into the prompt."""
    labels = [line(label, ROW_LIMIT) for label in choices]
    rows = [f"{label} — {about}" if about else label for label, about in zip(labels, choices.values(), strict=True)]
    if all(len(row) <= ROW_LIMIT for row in rows):
        return prompt, rows
    return paragraphs(prompt, *(row for row in rows if row not in labels)), labels
