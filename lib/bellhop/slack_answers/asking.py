"""Takes a form through its Slack messages, and has the last one say how the prompt ended."""

from collections.abc import Callable
from functools import partial

from bellhop.client.replies import Reply
from bellhop.prompts import context, forms, showing
from bellhop.prompts.context import Cause
from bellhop.prompts.forms import Form, PermissionForm, PlanForm, QuestionsForm, ReplyForm
from bellhop.prompts.request import Answer, Request
from bellhop.sessions import name
from bellhop.slack.credential import Login
from bellhop.slack_answers import approval, layout, questions
from bellhop.slack_answers.conversation import ABANDONED, Conversation, NoLongerAsked
from bellhop.slack_answers.layout import Card

ANSWERERS = {
    "slack": "here",
    "dialog": "in a dialog",
    "judge": "by the judge",
    "away": "because you are away",
}


def ask(
    login: Login, request: Request, pause: Callable[[float], bool], opinion: str
) -> Reply | None:
    event = request.event
    if not (form := forms.for_event(event)):
        return None
    session, cause = name.of(event), context.cause_of(event)
    heading = context.describe(event, session, opinion or cause.why)
    title = f"{session}: {request.entry.wants}"
    conversation = Conversation(login, pause)
    try:
        answer = _fill_in(conversation, form, title, heading, cause)
        return request.answer(answer, f"{answer.outcome} in Slack")
    except NoLongerAsked:
        return None
    finally:
        conversation.end(_ending(request))


def _fill_in(
    conversation: Conversation, form: Form, title: str, heading: str, cause: Cause
) -> Answer:
    match form:
        case PermissionForm():
            asked = approval.of_call(form, cause.is_dangerous)
        case PlanForm():
            asked = approval.of_plan(form)
        case QuestionsForm():
            return _ask_questions(conversation, form, title, heading)
        case ReplyForm():
            return _ask_for_instruction(conversation, form, title, heading)
    return conversation.ask(asked.card(title, heading), asked.decide)


def _ask_questions(
    conversation: Conversation, form: QuestionsForm, title: str, heading: str
) -> Answer:
    """Each question has a message of its own, so that reactions and replies cannot be mixed up."""
    selections = []
    for index, question in enumerate(form.questions):
        card = questions.card(question, title, heading, form.heading(index))
        selections.append(conversation.ask(card, partial(questions.decide, question)))
        if len(selections) < len(form.questions):
            chosen = showing.line(forms.in_words(question, selections[-1]), 200)
            conversation.end(f"You chose: {chosen}. The next question follows.")
    return form.answer(selections)


def _ask_for_instruction(
    conversation: Conversation, form: ReplyForm, title: str, heading: str
) -> Answer:
    said = layout.fit(form.said.expandtabs(4))
    card = Card(
        title,
        heading,
        "Claude has stopped, and said:",
        said.sections,
        said.noting_cut("Reply in the thread with the next instruction."),
        reactions=[],
    )
    typed: str = conversation.ask(card, lambda response: "\n".join(response.replies) or None)
    return form.send(typed, "Slack")


def _ending(request: Request) -> str:
    entry = request.entry
    if entry.answered_by in ANSWERERS:
        return f"{entry.outcome} {ANSWERERS[entry.answered_by]}."
    if entry.answered_by:
        return "Answered in the terminal."
    if request.was_cancelled:
        return "Denied or cancelled in the terminal."
    return ABANDONED
