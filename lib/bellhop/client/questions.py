"""The questions that Claude asks with AskUserQuestion, and how their answers are written."""

import json
from typing import NamedTuple

from bellhop.client.event import ToolCall, field, text_field

LIMIT = 10  # Of questions, and of each one's options. The client allows four.


class QuestionOption(NamedTuple):
    label: str
    description: str = ""
    preview: str = ""  # A mock-up or a piece of code that shows what the option means.


class Question(NamedTuple):
    text: str
    options: list[QuestionOption]
    takes_several: bool


def questions_in(call: ToolCall) -> list[Question]:
    """None at all unless each is understood, because the terminal's form can still take them."""
    if len(call.questions) > LIMIT or not all(map(_is_understood, call.questions)):
        return []
    return [
        Question(
            asked["question"],
            [_option(option) for option in asked.get("options", [])],
            asked.get("multiSelect") is True,
        )
        for asked in call.questions
    ]


def join_labels(labels: list[str]) -> str:
    """Several choices, as the client's own form writes them."""
    return ", ".join(map(_quoted_if_need_be, labels))


def _is_understood(asked: object) -> bool:
    if not isinstance(asked, dict) or not isinstance(asked.get("question"), str):
        return False
    options = asked.get("options", [])
    if not isinstance(options, list) or len(options) > LIMIT:
        return False
    return all(isinstance(field(option, "label"), str) for option in options)


def _option(given: object) -> QuestionOption:
    return QuestionOption(
        text_field(given, "label"), text_field(given, "description"), text_field(given, "preview")
    )


def _quoted_if_need_be(label: str) -> str:
    if "," in label or '"' in label:
        return json.dumps(label, ensure_ascii=False)
    return label
