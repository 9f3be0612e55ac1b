"""What a prompt wants, in a word and in a line."""

from bellhop.base import text
from bellhop.client.event import Event
from bellhop.client.questions import questions_in


def kind(event: Event) -> str:
    """permission, question or plan; or reply, when Claude has stopped."""
    if event.name == "Stop":
        return "reply"
    if event.call.is_question:
        return "question"
    if event.call.is_plan:
        return "plan"
    return "permission"


def wants(event: Event) -> str:
    """One masked line: the call, the first question, the plan's title or Claude's last words."""
    call = event.call
    if event.name == "Stop":
        return text.one_line(event.last_reply)
    if call.is_question:
        return text.one_line(" ".join(asked.text for asked in questions_in(call)[:1]))
    if call.is_plan:
        return text.one_line(call.plan.lstrip("# \n").partition("\n")[0]) or "A plan"
    if call.name:
        return text.one_line(f"{call.name}: {call.subject}")
    return ""
