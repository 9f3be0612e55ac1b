"""The dialogs for Claude's questions, one after another."""

from bellhop.client.questions import Question
from bellhop.dialog import fitting
from bellhop.dialog.fitting import MenuRow
from bellhop.dialog.screen import Screen
from bellhop.prompts import forms, showing
from bellhop.prompts.forms import QuestionsForm, Selection
from bellhop.prompts.request import Answer

TYPE, READ = "Type an answer…", "Open the whole question"
# With more than these, a list's buttons would be off the bottom of a small screen.
QUESTION_ROWS = 6
DESCRIPTION_CHARACTERS = 720
REVIEW_LIMIT = 150


def ask(screen: Screen, form: QuestionsForm, heading: str) -> Answer:
    selections, review = [], []
    for index, question in enumerate(form.questions):
        selection = _select(screen, question, showing.paragraphs(heading, form.heading(index)))
        selections.append(selection)
        asked = showing.line(question.text, REVIEW_LIMIT)
        answered = showing.line(forms.in_words(question, selection), REVIEW_LIMIT)
        review.append(f"{asked}\n→ {answered}")
    screen.confirm_if_hasty(showing.paragraphs("Send this to Claude?", *review), "Send")
    return form.answer(selections)


def _select(screen: Screen, question: Question, heading: str) -> Selection:
    """Starts with the list. A field that opened unasked would catch typing meant for elsewhere."""
    text = f"{heading} {fitting.excerpt(question.text, QUESTION_ROWS).text}"
    hint = "Choose any number." if question.takes_several else ""
    type_row = len(question.options)
    read_row = type_row + 1
    while True:
        chosen = screen.pick(
            showing.paragraphs(text, hint), _rows(question), question.takes_several
        )
        if read_row in chosen:
            screen.read(showing.paragraphs(question.text, *map(forms.in_full, question.options)))
        elif type_row not in chosen:
            return Selection(chosen)
        elif typed := screen.enter(text, "Answer"):
            return Selection(chosen[:-1], typed)


def _rows(question: Question) -> list[MenuRow]:
    """The options, then a row to type an answer, and one to read what does not fit."""
    options = question.options
    share = DESCRIPTION_CHARACTERS // max(len(options), 1)
    rows = [MenuRow(option.label, showing.line(option.description, share)) for option in options]
    rows.append(MenuRow(TYPE))
    question_fits = fitting.excerpt(question.text, QUESTION_ROWS).is_whole
    if any(option.preview for option in options):
        rows.append(MenuRow(READ, "with the options' previews"))
    elif not question_fits or any(len(option.description) > share for option in options):
        rows.append(MenuRow(READ))
    return rows
