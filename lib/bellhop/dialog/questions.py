"""The dialogs for Claude's questions, one after another."""

import json
from typing import Any, NamedTuple

from bellhop.base.hook import Event
from bellhop.dialog import wording
from bellhop.dialog.permission import Decision
from bellhop.dialog.screen import Screen

OTHER, READ = "Type an answer…", "Open the whole question"
# With more than this, a list's buttons would be off the bottom of a small screen.
QUESTION_ROWS, DESCRIPTION_CHARACTERS = 6, 720
LIMIT = 12  # Of questions, and of each one's options. The client allows four.


class Question(NamedTuple):
    text: str
    options: dict[str, str]  # Each label's description.
    multiple: bool


def ask(screen: Screen, event: Event, context: str) -> Decision | None:
    if not (questions := parse(event["tool_input"].get("questions"))):
        return None
    answers = {}
    for number, question in enumerate(questions, 1):
        heading = f"Question {number} of {len(questions)}:" if len(questions) > 1 else "Claude asks:"
        answers[question.text] = _answer(screen, question, wording.paragraphs(context, heading))
    review = (f"{wording.line(asked, 150)}\n→ {wording.line(answer, 150)}" for asked, answer in answers.items())
    screen.confirm_if_hasty(wording.paragraphs("Send this to Claude?", *review), "Send")
    return {"behavior": "allow", "updatedInput": event["tool_input"] | {"answers": answers}}


def _answer(screen: Screen, question: Question, heading: str) -> str:
    """The list always comes first: a field that opened unannounced would catch typing meant for another window."""
    asked, fits = wording.excerpt(question.text, QUESTION_ROWS)
    text = f"{heading} {asked}"
    share = DESCRIPTION_CHARACTERS // max(len(question.options), 1)
    choices = {label: wording.line(about, share) for label, about in question.options.items()} | {OTHER: ""}
    if not fits or any(len(about) > share for about in question.options.values()):
        choices[READ] = ""
    hint = "Choose any number." if question.multiple else ""
    while True:
        chosen = screen.pick(wording.paragraphs(text, hint), choices, question.multiple)
        if READ in chosen:
            options = (f"{label}\n{about}" for label, about in question.options.items())
            screen.read(wording.document(wording.paragraphs(question.text, *options)))
            continue
        if OTHER in chosen:
            if not (typed := screen.enter(text, "Answer")):
                continue
            chosen[-1] = typed
        return join(chosen) if question.multiple else chosen[0]


def join(labels: list[str]) -> str:
    """Several choices as the client's own form writes them."""
    return ", ".join(
        json.dumps(label, ensure_ascii=False) if "," in label or '"' in label else label for label in labels
    )


def parse(questions: Any) -> list[Question]:
    """Nothing unless all are understood, because the terminal's form can still take them."""
    parsed = []
    for question in questions if isinstance(questions, list) and len(questions) <= LIMIT else []:
        if not isinstance(question, dict) or not isinstance(question.get("question"), str):
            return []
        options = question.get("options", [])
        if not isinstance(options, list) or len(options) > LIMIT:
            return []
        if not all(isinstance(option, dict) and isinstance(option.get("label"), str) for option in options):
            return []
        described = {option["label"]: str(option.get("description") or "") for option in options}
        parsed.append(Question(question["question"], described, question.get("multiSelect") is True))
    return parsed
