"""Records decisions about tool calls: in `permission.log`, and as a count of prompts spared."""

import os

from bellhop.base import files, log, state, text
from bellhop.base.errors import suppress
from bellhop.client.event import Event

LOG = "permission.log"


def record(event: Event, verdict: str, by: str, why: str) -> None:
    """Logs one decision, made `by` the guard, the judge, the user, or `away`.

    `verdict` is allow, ask or deny, or pass when the call is left to the client.
    """
    subject = event.call.subject
    why = text.masked_start(why, log.FIELD_LIMIT, source=subject)
    log.append(LOG, event.project_name, event.call.name, subject, verdict, by, why)


def count_saved_prompt(event: Event) -> None:
    """Adds one byte for each prompt, which needs no lock."""
    if not event.session_id:
        return
    path = _tally(event.session_id)
    with suppress(OSError), open(path, "ab", opener=files.open_private) as tally:
        if not tally.tell():
            state.prune()
        tally.write(b".")


def saved_prompts(session_id: str) -> int:
    try:
        return os.path.getsize(_tally(session_id))
    except OSError:
        return 0


def _tally(session_id: str) -> str:
    return state.file(f"saved-{session_id}", ".tally")
