"""`permission.log`, and the count of prompts that a session was spared."""

import os
from contextlib import suppress

from bellhop.base import files, hook, log, state
from bellhop.base.hook import Event

LOG = "permission.log"
FIELDS = ("time", "project", "tool", "call", "verdict", "by", "why")


def record(event: Event, verdict: str, by: str, why: str) -> None:
    """`verdict` is allow, ask or deny, or pass when the call is left to the client; `by` is guard, judge or user."""
    log.append(
        LOG,
        hook.project_name(event),
        str(event.get("tool_name")),
        hook.describe_call(event),
        verdict,
        by,
        why,
    )


def count_saved_prompt(event: Event) -> None:
    """Adds one byte for each prompt, which needs no lock."""
    if session := event.get("session_id"):
        with suppress(OSError), open(_tally(session), "ab", opener=files.open_private) as tally:
            if not tally.tell():
                state.prune()
            tally.write(b".")


def saved_prompts(session: str) -> int:
    try:
        return os.path.getsize(_tally(session))
    except OSError:
        return 0


def _tally(session: str) -> str:
    return state.file(f"saved-{session}", ".tally")
