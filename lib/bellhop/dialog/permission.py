"""The dialog for a tool call that needs permission."""

from typing import NamedTuple

from bellhop.dialog import fitting
from bellhop.dialog.fitting import MenuRow
from bellhop.dialog.screen import Screen
from bellhop.prompts import forms, showing
from bellhop.prompts.calls import CallDescription
from bellhop.prompts.forms import PermissionForm
from bellhop.prompts.request import Answer

DENY, MORE, ALLOW = "Deny", "More…", "Allow once"
NOTE = "Deny with a note to Claude…"
ALWAYS = "Always allow"
READ = "Open the whole call"
TERMINAL = "Go to the terminal"
WHAT_NEXT = "What would you like to do? Cancel leaves the prompt in the terminal."
ONLY_THE_START = "This is only the start of the change. More… opens all of it."
PARTLY_MASKED = "Masking may hide more than secrets in this change. The terminal shows all of it."
DIFF_ROWS = 12
TOO_LONG_ROWS = 8


class FittedCall(NamedTuple):
    text: str
    is_whole: bool
    obstacle: str  # Why it cannot be approved here, if it cannot.


def ask(screen: Screen, form: PermissionForm, heading: str) -> Answer | None:
    call = fit(form.call)
    # The call comes last, so that its own lines cannot pass for ours.
    text = showing.paragraphs(
        heading, call.obstacle, f"Claude wants to {form.call.action}:", call.text
    )
    buttons = (DENY, MORE) if call.obstacle else (DENY, MORE, ALLOW)
    while True:
        choice = screen.press(text, *buttons, cancel=MORE)
        if choice == MORE:
            choice = screen.pick_label(WHAT_NEXT, _more_choices(form, call))
        if choice == TERMINAL:
            screen.go_to_terminal()
            return None
        if answer := _act_on(choice, screen, form):
            return answer


def fit(call: CallDescription) -> FittedCall:
    """A long change can be approved from its start, but a command or a path must be all there."""
    rows = fitting.ROWS - DIFF_ROWS if call.diff.text else fitting.ROWS
    marked = showing.mark_line_breaks(call.subject.text)
    subject = fitting.excerpt(marked, rows)
    obstacle = forms.obstacle(subject.is_whole, call.subject)
    if not subject.is_whole:
        return FittedCall(fitting.excerpt(marked, TOO_LONG_ROWS).text, False, obstacle)
    diff = fitting.excerpt(call.diff.text, DIFF_ROWS)
    rest = "" if diff.is_whole else ONLY_THE_START
    masked = PARTLY_MASKED if call.diff.hides_more else ""
    text = showing.paragraphs(subject.text, diff.text, rest, masked)
    return FittedCall(text, diff.is_whole, obstacle)


def _more_choices(form: PermissionForm, call: FittedCall) -> list[MenuRow]:
    choices = [MenuRow(NOTE)]
    if not call.obstacle and (rules := form.rules_to_save()):
        choices.append(MenuRow(ALWAYS, rules))
    if not call.is_whole:
        choices.append(MenuRow(READ))
    return [*choices, MenuRow(TERMINAL)]


def _act_on(choice: str, screen: Screen, form: PermissionForm) -> Answer | None:
    """None goes back to the first window."""
    if choice == ALLOW:
        return form.allow()
    if choice == ALWAYS:
        screen.confirm_if_hasty(f"Always allow {form.rules_to_save()}?", ALWAYS)
        return form.allow_always()
    if choice == DENY:
        return form.deny()
    if choice == READ:
        screen.read(showing.paragraphs(form.call.subject.text, form.call.diff.text))
        return None
    note = screen.enter("What should Claude do instead?", "Deny")
    return None if note is None else form.deny(note)
