"""Seeded random text, through the code that fits it to a message and reads it back."""

import html
import random

from bellhop.prompts import showing
from bellhop.slack_answers import layout, responses
from bellhop.slack_answers.layout import Card
from tests.slack_answers.workspace import check_blocks

PIECES = [*"ab <>&\n\t\0*_`|", "\u202e", "\ud800", "🎉", "测", "&amp;", "<!here>", "x" * 60]


def samples(longest, count):
    rng = random.Random(5)
    return ["".join(rng.choices(PIECES, k=rng.randrange(1, longest))) for _ in range(count)]


def test_text_is_whole_exactly_when_it_says_so_and_slack_takes_it():
    outcomes = set()
    for raw in samples(2500, 40):
        fitted = layout.fit(raw)
        outcomes.add(fitted.is_whole)
        sent = "".join(fitted.sections)
        assert fitted.is_whole == (html.unescape(sent) == showing.reveal(raw))
        assert "<" not in sent
        check_blocks(layout.message(Card(raw, f"a{raw}", raw, fitted.sections, raw, []))["blocks"])
    assert outcomes == {True, False}


def test_a_reply_is_read_back_as_it_was_typed():
    for typed in samples(20, 300):
        assert responses.as_typed(html.escape(typed, quote=False)) == typed.strip()
