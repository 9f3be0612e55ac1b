"""Fits text to a dialog, which cannot scroll."""

import math
from typing import NamedTuple

from bellhop.prompts import showing

COLUMNS = 55  # A macOS dialog is about this many characters wide.
ROWS = 20  # A small screen has room for this many lines of the call.
MENU_COLUMNS = 80


class Excerpt(NamedTuple):
    text: str
    is_whole: bool


class MenuRow(NamedTuple):
    label: str
    about: str = ""


def excerpt(raw: str, rows: int = ROWS) -> Excerpt:
    """As much as fits in `rows` lines once wrapped."""
    kept = []
    for row in showing.reveal(raw[: (rows + 1) * (COLUMNS + 1)]).split("\n"):
        # Bytes, since the characters that take more of them tend to be wider too.
        needed = max(math.ceil(len(row.encode()) / COLUMNS), 1)
        if needed > rows:
            kept.append(row.encode()[: rows * COLUMNS].decode(errors="ignore") + "…")
            return Excerpt("\n".join(kept), is_whole=False)
        kept.append(row)
        rows -= needed
    return Excerpt("\n".join(kept), is_whole=True)


def menu(prompt: str, choices: list[MenuRow]) -> tuple[str, list[str]]:
    """A list's prompt and rows. Rows cannot wrap, so long descriptions move up into the prompt."""
    labels = [showing.line(choice.label, MENU_COLUMNS) for choice in choices]
    rows = [
        f"{label} — {choice.about}" if choice.about else label
        for label, choice in zip(labels, choices, strict=True)
    ]
    if all(len(row) <= MENU_COLUMNS for row in rows):
        return prompt, rows
    described = [row for row in rows if row not in labels]
    return showing.paragraphs(prompt, *described), labels
