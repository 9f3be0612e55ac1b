"""Lays out a prompt as a Slack message. All of it is plain text, which can mention nobody."""

import html
from bisect import bisect_right
from typing import Any, NamedTuple

from bellhop.prompts import showing
from bellhop.slack import messages
from bellhop.slack.messages import Message

# Slack refuses a section of over 3,000 characters, and blocks of over about 13,000 in all.
SECTION_LIMIT = 2700
MOST_SECTIONS = 4
HEADING_LIMIT = 1000
LINE_LIMIT = 400


class Card(NamedTuple):
    """One message that asks for something."""

    title: str  # What the phone's notification says.
    heading: str
    lead: str  # Such as "Claude has a plan:". A long heading must not push it out.
    sections: list[str]  # From `fit`.
    instructions: str
    reactions: list[str]  # Added beforehand, so that one tap answers.


class FittedText(NamedTuple):
    sections: list[str]
    is_whole: bool

    def noting_cut(self, instructions: str) -> str:
        if self.is_whole:
            return instructions
        return f"The rest is only in the terminal. {instructions}"


def fit(masked: str) -> FittedText:
    """Escapes text, and splits it into as many sections as a message holds."""
    rest = showing.reveal(masked[: MOST_SECTIONS * SECTION_LIMIT + 1])
    sections: list[str] = []
    while rest and len(sections) < MOST_SECTIONS:
        end = _end_of_section(rest)
        sections.append(html.escape(rest[:end], quote=False))
        rest = rest[end:]
    return FittedText(sections, is_whole=not rest)


def message(card: Card, ending: str = "") -> Message:
    """With an `ending`, that takes the place of the instructions."""
    # Claude's text has sections to itself, so that it cannot pass for the heading or the footer.
    heading = messages.escape(card.heading, HEADING_LIMIT)
    lead = messages.escape(card.lead, LINE_LIMIT)
    blocks = [_section(showing.paragraphs(heading, lead)), {"type": "divider"}]
    blocks += [_section(part) for part in card.sections if part.strip()]
    footer = _plain(messages.escape(ending or card.instructions, LINE_LIMIT))
    blocks += [{"type": "divider"}, {"type": "context", "elements": [footer]}]
    title = f"{ending} {card.title}".strip()
    return {"text": messages.escape(title, LINE_LIMIT), "blocks": blocks}


def _end_of_section(text: str) -> int:
    """As far as fits once escaped, and at the end of a line if one is near."""
    ends = range(1, len(text) + 1)
    end = bisect_right(ends, SECTION_LIMIT, key=lambda each: _size(text[:each]))
    if end == len(text):
        return end
    return text.rfind("\n", end - end // 10, end) + 1 or end


def _size(text: str) -> int:
    """Slack may count an emoji as two characters."""
    return len(html.escape(text, quote=False).encode("utf-16-le")) // 2


def _section(escaped: str) -> dict[str, Any]:
    # Without `expand`, Slack may fold the end of a command away behind "see more".
    return {"type": "section", "text": _plain(escaped), "expand": True}


def _plain(escaped: str) -> dict[str, Any]:
    return {"type": "plain_text", "text": escaped, "emoji": False}
