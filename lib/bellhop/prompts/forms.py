"""The four things that Claude waits for: what each shows, and what each answer tells Claude.

A dialog and Slack only lay these out. All the text that a form gives them is masked.
"""

from typing import NamedTuple

from bellhop.base import state
from bellhop.client import replies, suggestions
from bellhop.client.event import Event
from bellhop.client.prompt import has_scheduled_prompts, is_prompt
from bellhop.client.questions import Question, QuestionOption, join_labels, questions_in
from bellhop.prompts import calls, showing
from bellhop.prompts.request import Answer, Role
from bellhop.prompts.settings import DialogSettings
from bellhop.prompts.showing import Masked

TOO_LONG = "This is too long to show whole, so it can be approved only in the terminal."
HIDES_MORE = "Masking may hide more than a secret here, so it can be approved only in the terminal."
RULES_LIMIT = 400
# The client ignores a hook's ninth reply in a row, and what the user typed would be lost.
MOST_REPLIES_IN_A_ROW = 8


class PermissionForm:
    """A tool call that needs permission."""

    def __init__(self, event: Event) -> None:
        self.call = calls.describe(event.call)
        self._rules = suggestions.allow_rules(event)
        self._source = event.call.subject

    def rules_to_save(self) -> str:
        """Exactly what `allow_always` saves. Empty if there is nothing that can be shown so."""
        sentences = []
        for place in dict.fromkeys(rule.place for rule in self._rules):
            names = ", ".join(rule.text for rule in self._rules if rule.place == place)
            sentences.append(f"{names} {place}")
        exact = "; ".join(sentences)
        if len(exact) > RULES_LIMIT or showing.mask(exact, self._source).text != exact:
            return ""
        return showing.reveal(exact).replace("\n", "\\n")

    def allow(self) -> Answer:
        return Answer(replies.allow_request(), "Allowed")

    def allow_always(self) -> Answer:
        updates = suggestions.updates_that_save(self._rules)
        return Answer(replies.allow_request(updated_permissions=updates), "Always allowed")

    def deny(self, note: str = "") -> Answer:
        return _refusal("The user denied this call.", note, "Denied")


class PlanForm:
    """A plan that awaits approval."""

    def __init__(self, event: Event) -> None:
        self.plan = showing.mask(event.call.plan.expandtabs(4))
        self._input = event.call.input

    def approve(self) -> Answer:
        return Answer(replies.allow_request(self._input), "Approved")

    def send_back(self, note: str = "") -> Answer:
        return _refusal("The user sent the plan back.", note, "Sent back")


class Selection(NamedTuple):
    """The user's answer to one question."""

    positions: list[int]
    typed: str = ""


class QuestionsForm:
    """Claude's questions, which are answered all together or not at all."""

    def __init__(self, event: Event) -> None:
        self._asked = questions_in(event.call)
        self._input = event.call.input
        self.questions = [_masked(question) for question in self._asked]

    def heading(self, index: int) -> str:
        if len(self.questions) == 1:
            return "Claude asks:"
        return f"Question {index + 1} of {len(self.questions)}:"

    def answer(self, selections: list[Selection]) -> Answer:
        answers = {
            question.text: in_words(question, selection)
            for question, selection in zip(self._asked, selections, strict=True)
        }
        return Answer(replies.answer_questions(self._input, answers), "Answered")


class ReplyForm:
    """The next instruction, when Claude has stopped."""

    def __init__(self, event: Event) -> None:
        self.said = showing.mask(event.last_reply.strip()).text

    def send(self, instruction: str, source: str) -> Answer:
        relayed = f"The user replied from {source}: {instruction}"
        return Answer(replies.tell_claude("Stop", relayed), "Replied")


Form = PermissionForm | PlanForm | QuestionsForm | ReplyForm


def for_event(event: Event) -> Form | None:
    """None if the prompt is not understood, which leaves it to the terminal."""
    if event.name == "Stop":
        return ReplyForm(event)
    if event.call.is_question:
        return QuestionsForm(event) if questions_in(event.call) else None
    if event.call.is_plan:
        return PlanForm(event) if event.call.plan.strip() else None
    return PermissionForm(event)


def obstacle(fits: bool, *parts: Masked) -> str:
    """Why a dialog or Slack cannot take an approval of what is shown. Empty if it can."""
    if not fits or any(part.is_cut for part in parts):
        return TOO_LONG
    if any(part.hides_more for part in parts):
        return HIDES_MORE
    return ""


def is_asked_elsewhere(event: Event, settings: DialogSettings, role: Role) -> bool:
    """Whether a dialog or Slack takes this event. Each asks once, since replies are counted."""
    if event.name == "Stop":
        return settings.reply_on_stop and _client_takes_reply(event, role)
    return is_prompt(event)


def _client_takes_reply(event: Event, role: Role) -> bool:
    record = f"stops-{role}-{event.session_id}"
    earlier = state.read(record).get("in_a_row")
    in_a_row = 1
    if event.was_continued and isinstance(earlier, int):
        in_a_row = earlier + 1
    state.try_write(record, {"in_a_row": in_a_row})
    # Waiting for a reply keeps the turn open, which would hold up work that goes on by itself.
    goes_on = event.has_background_work or has_scheduled_prompts(event)
    return in_a_row <= MOST_REPLIES_IN_A_ROW and not goes_on


def in_words(question: Question, selection: Selection) -> str:
    chosen = [question.options[position].label for position in selection.positions]
    if selection.typed:
        chosen.append(selection.typed)
    if question.takes_several:
        return join_labels(chosen)
    return chosen[0]


def in_full(option: QuestionOption) -> str:
    """An option with all that Claude says of it."""
    described = f"{option.label}\n{option.description}".rstrip("\n")
    return showing.paragraphs(described, option.preview)


def _masked(question: Question) -> Question:
    options = [
        QuestionOption(*(showing.mask(part).text for part in option)) for option in question.options
    ]
    return Question(showing.mask(question.text).text, options, question.takes_several)


def _refusal(message: str, note: str, outcome: str) -> Answer:
    if note:
        return Answer(
            replies.deny_request(f"{message} Their note: {note}"), f"{outcome} with a note"
        )
    return Answer(replies.deny_request(message), outcome)
