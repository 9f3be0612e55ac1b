"""Seeded random text, through the code that fits it to a window and quotes it."""

import csv
import html
import random
import re

import pytest

from bellhop.base.programs import Result
from bellhop.client.event import ToolCall
from bellhop.client.questions import join_labels
from bellhop.dialog import fitting, permission, zenity
from bellhop.dialog.windows import Buttons, Closed, Menu, TextEntry
from bellhop.prompts import calls, showing

PIECES = [
    *"ab -_\\\"'<>&,\n\t\0\r",
    "\u202e",
    "\u3164",
    "\ud800",
    "🎉",
    "测",
    "\\n",
    "&amp;",
    "x" * 40,
]


def samples(longest, count=300):
    rng = random.Random(3)
    return ["".join(rng.choices(PIECES, k=rng.randrange(1, longest))) for _ in range(count)]


def test_an_excerpt_is_whole_exactly_when_it_says_so():
    outcomes = set()
    for raw in samples(400):
        shown, whole = fitting.excerpt(raw)
        outcomes.add(whole)
        assert whole == (shown == showing.reveal(raw))
        assert shown.replace("\n", "").isprintable()
        assert len(shown) <= fitting.ROWS * (fitting.COLUMNS + 1) + 1
    assert outcomes == {True, False}


def test_a_command_that_can_be_approved_is_all_there():
    for command in samples(300):
        call = permission.fit(calls.describe(ToolCall.shell(command)))
        assert (not call.obstacle) == (
            call.text.replace(" ↵\n", "\n") == showing.reveal(command.rstrip("\n"))
        )


def test_zenity_reads_back_the_text_that_it_was_given():
    def shown(window):
        (text,) = (
            word for word in zenity.command(window, "title", 9)[0] if word.startswith("--text=")
        )
        return text.removeprefix("--text=")

    for text in map(showing.reveal, samples(60)):
        message = shown(Buttons(text, ("No", "Yes"), "No"))
        assert "".join(message.split()) == "".join(text.split())
        assert all(len(line) <= zenity.COLUMNS for line in message.split("\n"))
        assert "<" not in shown(Menu(text, ["a"]))
        assert html.unescape(re.sub(r"\\(.)", r"\1", shown(Menu(text, ["a"])))) == message
        assert (
            re.sub(r"_(.)", r"\1", re.sub(r"\\(.)", r"\1", shown(TextEntry(text, "Send"))))
            == message
        )


def test_a_row_is_never_an_option():
    assert zenity.command(Menu("?", ["--help"]), "title", 9)[0][-1] == " --help"


@pytest.mark.parametrize(
    "result",
    [Result(5, "Yes\n"), Result(255), Result(-9), Result(1, err="cannot open display: :7")],
)
def test_a_zenity_that_fails_has_no_answer(result):
    with pytest.raises(Closed):
        zenity.response(Buttons("?", ("No", "Yes"), "No"), result)


def test_joined_labels_can_be_told_apart():
    rng = random.Random(4)
    for _ in range(300):
        labels = [
            "a" + "".join(rng.choices('b ,"é', k=rng.randrange(6)))
            for _ in range(rng.randrange(1, 4))
        ]
        assert (
            next(csv.reader([join_labels(labels)], skipinitialspace=True, escapechar="\\"))
            == labels
        )
