"""A call or a plan in Slack: the user approves it, or refuses it with an optional note."""

from collections.abc import Callable
from typing import NamedTuple

from bellhop.prompts import forms, showing
from bellhop.prompts.forms import PermissionForm, PlanForm
from bellhop.prompts.request import Answer
from bellhop.slack_answers import layout
from bellhop.slack_answers.conversation import Hint
from bellhop.slack_answers.layout import Card
from bellhop.slack_answers.responses import UserResponse, is_word

YES, NO = "white_check_mark", "x"
TYPE_YES = "A tap cannot allow this call. Reply yes in the thread to allow it."


class Approval(NamedTuple):
    lead: str
    sections: list[str]
    obstacle: str  # Why it cannot be approved here, if it cannot.
    needs_typed_yes: bool
    how_to_approve: str
    how_to_refuse: str
    approve: Callable[[], Answer]
    refuse: Callable[[str], Answer]

    def card(self, title: str, heading: str) -> Card:
        if self.obstacle or self.needs_typed_yes:
            instructions = f"{self.obstacle or TYPE_YES} {self.how_to_refuse}"
            return Card(title, heading, self.lead, self.sections, instructions, [NO])
        instructions = f"{self.how_to_approve} {self.how_to_refuse}"
        return Card(title, heading, self.lead, self.sections, instructions, [YES, NO])

    def decide(self, response: UserResponse) -> Answer | Hint | None:
        """Any sign of no outweighs any sign of yes."""
        objections = [reply for reply in response.replies if not is_word(reply, "yes")]
        if objections or NO in response.reactions:
            return self.refuse(_note(objections))
        typed_yes = bool(response.replies)
        if not (typed_yes or YES in response.reactions):
            return None
        if self.obstacle:
            return Hint(self.obstacle)
        if self.needs_typed_yes and not typed_yes:
            return Hint(TYPE_YES)
        return self.approve()


def of_call(form: PermissionForm, is_dangerous: bool) -> Approval:
    call = form.call
    subject = showing.mark_line_breaks(call.subject.text)
    fitted = layout.fit(showing.paragraphs(subject, call.diff.text))
    return Approval(
        lead=f"Claude wants to {call.action}:",
        sections=fitted.sections,
        obstacle=forms.obstacle(fitted.is_whole, call.subject, call.diff),
        needs_typed_yes=is_dangerous,
        how_to_approve="Tap ✅ to allow it once.",
        how_to_refuse="Tap ❌ to deny it, or reply in the thread to deny it with a note.",
        approve=form.allow,
        refuse=form.deny,
    )


def of_plan(form: PlanForm) -> Approval:
    fitted = layout.fit(form.plan.text.strip())
    return Approval(
        lead="Claude has a plan:",
        sections=fitted.sections,
        obstacle=forms.obstacle(fitted.is_whole, form.plan),
        needs_typed_yes=False,
        how_to_approve="Tap ✅ to approve it.",
        how_to_refuse="Tap ❌ to send it back, or reply in the thread with what to change.",
        approve=form.approve,
        refuse=form.send_back,
    )


def _note(objections: list[str]) -> str:
    return "\n".join(reply for reply in objections if not is_word(reply, "no"))
