"""The dialog for a plan that awaits approval."""

from bellhop.base.hook import Event
from bellhop.dialog import wording
from bellhop.dialog.permission import MORE, TERMINAL, Decision, refusal
from bellhop.dialog.screen import Screen, go_to_terminal

OPEN, SEND_BACK, APPROVE = "Open the whole plan", "Send back…", "Approve"


def ask(screen: Screen, event: Event, context: str) -> Decision | None:
    plan = event["tool_input"].get("plan")
    if not isinstance(plan, str) or not plan.strip():
        return None
    shown, seen = wording.excerpt(plan.strip().expandtabs(4))
    text = wording.paragraphs(context, "Claude has a plan:" if seen else "Claude has a plan, which starts:", shown)

    while True:
        choice = screen.press(text, SEND_BACK if seen else OPEN, MORE, APPROVE, cancel=MORE)
        if choice == MORE:
            more = dict.fromkeys((OPEN, SEND_BACK, TERMINAL), "")
            choice = screen.pick("What would you like to do? Cancel leaves the plan in the terminal.", more)[0]
        if choice == APPROVE:
            return {"behavior": "allow", "updatedInput": event["tool_input"]}  # The client ignores a bare allow.
        if choice == SEND_BACK and (note := screen.enter("What should Claude change?", "Send back")) is not None:
            return refusal("The user sent the plan back.", note)
        if choice == OPEN:
            screen.read(wording.document(plan))
            seen = True
        if choice == TERMINAL:
            go_to_terminal()
            return None
