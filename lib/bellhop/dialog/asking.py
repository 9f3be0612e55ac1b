"""Takes a form through its dialogs."""

from bellhop.dialog import permission, plan, questions, reply
from bellhop.dialog.screen import Screen
from bellhop.prompts.forms import Form, PermissionForm, PlanForm, QuestionsForm, ReplyForm
from bellhop.prompts.request import Answer


def ask(screen: Screen, form: Form, heading: str) -> Answer | None:
    """None, like Closed, leaves the prompt to the terminal."""
    match form:
        case PermissionForm():
            return permission.ask(screen, form, heading)
        case PlanForm():
            return plan.ask(screen, form, heading)
        case QuestionsForm():
            return questions.ask(screen, form, heading)
        case ReplyForm():
            return reply.ask(screen, form, heading)
