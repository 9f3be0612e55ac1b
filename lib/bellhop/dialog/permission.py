"""The dialog for a tool call that needs permission."""

from typing import Any

from bellhop.base.hook import Event
from bellhop.dialog import calls, wording
from bellhop.dialog.screen import Screen, go_to_terminal

DENY, MORE, ALLOW = "Deny", "More…", "Allow once"
NOTE, ALWAYS, READ, TERMINAL = (
    "Deny with a note to Claude…",
    "Always allow",
    "Open the whole call",
    "Go to the terminal",
)
TOO_LONG = "This is too long to show whole, so it can be approved only in the terminal."

Decision = dict[str, Any]


def ask(screen: Screen, event: Event, context: str) -> Decision | None:
    call = calls.describe(event["tool_name"], event["tool_input"])
    updates, rules = calls.rules_to_save(event.get("permission_suggestions") if call.approvable else None)
    # The call comes last, so that its own lines cannot pass for ours.
    text = wording.paragraphs(
        context, "" if call.approvable else TOO_LONG, f"Claude wants to {call.action}:", call.shown
    )
    buttons = (DENY, MORE, ALLOW) if call.approvable else (DENY, MORE)
    more = {NOTE: ""} | ({ALWAYS: rules} if updates else {}) | ({READ: ""} if call.whole else {}) | {TERMINAL: ""}

    while True:
        choice = screen.press(text, *buttons, cancel=MORE)
        if choice == MORE:
            choice = screen.pick("What would you like to do? Cancel leaves the prompt in the terminal.", more)[0]
        if choice == ALLOW:
            return {"behavior": "allow"}
        if choice == ALWAYS:
            screen.confirm_if_hasty(f"Always allow {rules}?", ALWAYS)
            return {"behavior": "allow", "updatedPermissions": updates}
        if choice == DENY:
            return refusal("The user denied this call.")
        if choice == NOTE and (note := screen.enter("What should Claude do instead?", "Deny")) is not None:
            return refusal("The user denied this call.", note)
        if choice == READ:
            screen.read(wording.document(call.whole))
        if choice == TERMINAL:
            go_to_terminal()
            return None


def refusal(message: str, note: str = "") -> Decision:
    return {"behavior": "deny", "message": f"{message} Their note: {note}" if note else message}
