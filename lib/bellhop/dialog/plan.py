"""The dialog for a plan that awaits approval."""

from bellhop.dialog import fitting
from bellhop.dialog.fitting import MenuRow
from bellhop.dialog.permission import MORE, TERMINAL, WHAT_NEXT
from bellhop.dialog.screen import Screen
from bellhop.prompts import showing
from bellhop.prompts.forms import PlanForm
from bellhop.prompts.request import Answer

OPEN, SEND_BACK, APPROVE = "Open the whole plan", "Send back…", "Approve"
MORE_CHOICES = [MenuRow(OPEN), MenuRow(SEND_BACK), MenuRow(TERMINAL)]


def ask(screen: Screen, form: PlanForm, heading: str) -> Answer | None:
    start = fitting.excerpt(form.plan.text.strip())
    if start.is_whole:
        lead, first_button = "Claude has a plan:", SEND_BACK
    else:
        lead, first_button = "Claude has a plan, which starts:", OPEN
    text = showing.paragraphs(heading, lead, start.text)
    while True:
        choice = screen.press(text, first_button, MORE, APPROVE, cancel=MORE)
        if choice == MORE:
            choice = screen.pick_label(WHAT_NEXT, MORE_CHOICES)
        if choice == APPROVE:
            return form.approve()
        if choice == TERMINAL:
            screen.go_to_terminal()
            return None
        if choice == OPEN:
            screen.read(form.plan.text)
            first_button = SEND_BACK
        elif (note := screen.enter("What should Claude change?", "Send back")) is not None:
            return form.send_back(note)
