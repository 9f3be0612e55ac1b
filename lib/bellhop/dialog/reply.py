"""The dialog for the next instruction, when Claude stops."""

from contextlib import suppress

from bellhop.base import state
from bellhop.base.hook import Event, Reply
from bellhop.dialog import wording
from bellhop.dialog.screen import Screen

DISMISS, REPLY = "Dismiss", "Reply…"
CONTINUATIONS = 8  # The client ignores a hook's ninth in a row, and what the user typed would be lost.


def is_possible(event: Event) -> bool:
    name = f"stops-{event.get('session_id')}"
    earlier = state.read(name).get("in_a_row")
    in_a_row = earlier + 1 if event.get("stop_hook_active") and isinstance(earlier, int) else 1
    with suppress(OSError):
        state.write(name, {"in_a_row": in_a_row})
    return in_a_row <= CONTINUATIONS and not event.get("background_tasks")


def ask(screen: Screen, event: Event, context: str) -> Reply | None:
    said = wording.excerpt(str(event.get("last_assistant_message") or "").strip(), 12)[0]
    # A field that opened unannounced would catch what the user was typing elsewhere, and send it.
    if screen.press(wording.paragraphs(context, "Claude has stopped.", said), DISMISS, REPLY, cancel=DISMISS) != REPLY:
        return None
    if not (typed := screen.enter(wording.paragraphs(said, "What should Claude do next?"), "Send")):
        return None
    relayed = f"The user replied from a desktop dialog: {typed}"
    return {"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": relayed}}
