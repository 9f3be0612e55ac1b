"""One of Claude's questions in Slack: a numbered reaction for each option, or a typed answer."""

from bellhop.client.questions import Question
from bellhop.prompts import showing
from bellhop.prompts.forms import Selection
from bellhop.slack_answers import layout
from bellhop.slack_answers.approval import YES
from bellhop.slack_answers.conversation import Hint
from bellhop.slack_answers.layout import Card
from bellhop.slack_answers.responses import UserResponse

NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "keycap_ten"]
OR_TYPE = "Or reply in the thread in your own words."
ONLY_ONE = "This question takes one choice. Remove the other reaction."


def card(question: Question, title: str, heading: str, lead: str) -> Card:
    options, previews = [], []
    for number, option in enumerate(question.options, 1):
        options.append(f"{number}. {option.label} — {option.description}".removesuffix(" — "))
        if option.preview:
            previews.append(f"Preview of {number}:\n{option.preview}")
    body = showing.paragraphs(question.text, "\n".join(options), *previews)
    fitted = layout.fit(body.expandtabs(4))
    reactions = NUMBERS[: len(options)]
    instructions = f"Tap a number. {OR_TYPE}"
    if question.takes_several:
        reactions.append(YES)
        instructions = f"Tap each number that you want, then ✅. {OR_TYPE}"
    return Card(title, heading, lead, fitted.sections, fitted.noting_cut(instructions), reactions)


def decide(question: Question, response: UserResponse) -> Selection | Hint | None:
    numbers = NUMBERS[: len(question.options)]
    tapped = [position for position, name in enumerate(numbers) if name in response.reactions]
    typed = "\n".join(response.replies)
    if question.takes_several:
        is_finished = typed or (tapped and YES in response.reactions)
        return Selection(tapped, typed) if is_finished else None
    if typed:
        return Selection([], typed)
    if len(tapped) > 1:
        return Hint(ONLY_ONE)
    return Selection(tapped) if tapped else None
