"""Prepares text that a person will decide on: secrets are masked, and nothing else may hide."""

import re
from typing import NamedTuple

from bellhop.base import secrets, text

LIMIT = 200_000
# Python counts these as printable, but they draw nothing: fillers, blanks and variation selectors.
BLANKS = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0e\uffa0"
    "\U000e0100-\U000e01ef]|(?<=[ -~])\ufe0f"
)
# These look like a space, but a shell takes them for part of a word.
FALSE_SPACES = f"[{text.SPACES}]"


class Masked(NamedTuple):
    text: str
    is_cut: bool = False
    hides_more: bool = False  # Masking hid more than the values of secrets.


def mask(raw: str, source: str = "") -> Masked:
    """`raw` without its secrets, nor those that are found in `source`."""
    if len(raw) > LIMIT:
        start = text.masked_start(raw, LIMIT)[:LIMIT]
        return Masked(f"{start}\n\n(Cut after {LIMIT:,} characters.)", is_cut=True)
    masked = secrets.mask(raw, source[:LIMIT])
    return Masked(masked, hides_more=masked != raw and not secrets.hides_only_values(raw))


def reveal(raw: str) -> str:
    """Keeps line breaks, and spells out every other character that would not be seen."""
    shown = text.visible(raw, keep="\n")
    if shown.isascii():
        return shown
    return re.sub(f"{BLANKS}|{FALSE_SPACES}", lambda match: ascii(match[0])[1:-1], shown)


def line(raw: str, limit: int, source: str = "") -> str:
    """One masked line, with nothing hidden in it."""
    return text.shorten(reveal(text.one_line(raw, limit, source)), limit)


def mark_line_breaks(command: str) -> str:
    """A line break starts a new command, and a line that is only wrapped does not."""
    return command.rstrip("\n").replace("\n", " ↵\n")


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
