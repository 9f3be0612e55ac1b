"""The dialog for the next instruction, when Claude stops."""

from bellhop.dialog import fitting
from bellhop.dialog.screen import Screen
from bellhop.prompts import showing
from bellhop.prompts.forms import ReplyForm
from bellhop.prompts.request import Answer

DISMISS, REPLY = "Dismiss", "Reply…"
SAID_ROWS = 12


def ask(screen: Screen, form: ReplyForm, heading: str) -> Answer | None:
    said = fitting.excerpt(form.said, SAID_ROWS).text
    text = showing.paragraphs(heading, "Claude has stopped.", said)
    # A field that opened unasked would catch what the user was typing elsewhere, and send it.
    if screen.press(text, DISMISS, REPLY, cancel=DISMISS) != REPLY:
        return None
    if typed := screen.enter(showing.paragraphs(said, "What should Claude do next?"), "Send"):
        return form.send(typed, "a desktop dialog")
    return None
