"""Declines prompts while the user is away, and ends that when they type. It never approves."""

import time

from bellhop.away import journal
from bellhop.away.journal import Unanswered
from bellhop.base import text
from bellhop.client import process, replies, server_forms
from bellhop.client.event import Event
from bellhop.client.prompt import is_prompt, was_typed_after
from bellhop.client.replies import Reply
from bellhop.prompts import away
from bellhop.prompts.away import Away
from bellhop.prompts.request import START_SECONDS, Answer, Request, fingerprint
from bellhop.sessions import name
from bellhop.slack import answering

SLACK_SECONDS = 600
LOOK_SECONDS = 1
# Past either of these, Claude is not getting on with other work, and more denials only cost money.
MOST_FOR_ONE_CALL = 2
MOST_FOR_ONE_SESSION = 20

NOT_GIVEN = {
    "permission": "The user is away and cannot approve this call, so it was not run.",
    "question": "The user is away and cannot answer. Do not guess what they would choose.",
    "plan": "The user is away and cannot review the plan, so it is not approved.",
}
WHAT_TO_DO = (
    "Do not ask again, and do not try to reach the same end another way. Go on with any work that "
    "does not depend on it. When you finish, list what is waiting for the user."
)


def handle(event: Event) -> Reply | None:
    if event.name == "UserPromptSubmit":
        return _end_if_typed(event)
    if process.is_headless():
        return None
    if server_forms.is_asked(event):
        return _cancel_form(event)
    if not is_prompt(event):
        return None
    with Request(event, "away") as request:
        request.wait_for_judge()
        if not _wait_until_nobody_will_answer(request):
            return None
        return _decline(request)


def _end_if_typed(event: Event) -> Reply | None:
    absence = away.stored()
    if not (absence and was_typed_after(event, absence.since)):
        return None
    journal.come_back()
    return replies.tell_user("Bellhop: you are no longer away. `bellhop back` shows what happened.")


def _cancel_form(event: Event) -> Reply | None:
    """Only the terminal can fill in an MCP server's form, so there is no answer to wait for."""
    if not away.current():
        return None
    wants = text.one_line(server_forms.describe(event))
    form = Unanswered(event.session_id, name.of(event), wants, fingerprint(event, wants))
    is_declined = not _keeps_asking(form)
    journal.add(form._replace(was_declined=is_declined))
    return server_forms.cancel() if is_declined else None


def _wait_until_nobody_will_answer(request: Request) -> bool:
    """The hook stays with an open prompt, since the user may yet say that they are leaving."""
    can_stay = process.client_pid() is not None and not request.holds_terminal
    while request.is_open():
        absence = away.current()
        if absence and not _slack_may_answer(request, absence):
            return True
        if not (absence or can_stay):
            break
        request.pause(LOOK_SECONDS)
    return False


def _slack_may_answer(request: Request, absence: Away) -> bool:
    if request.is_with("slack"):
        return time.time() < max(request.started, absence.since) + SLACK_SECONDS
    is_starting = not request.has_joined("slack") and time.time() < request.started + START_SECONDS
    return is_starting and answering.login() is not None


def _decline(request: Request) -> Reply | None:
    event, entry = request.event, request.entry
    prompt = Unanswered(event.session_id, name.of(event), entry.wants, fingerprint(event))
    if _keeps_asking(prompt):
        journal.add(prompt._replace(was_declined=False))
        return None
    denial = replies.deny_request(f"{NOT_GIVEN[entry.kind]} {WHAT_TO_DO}")
    reply = request.answer(Answer(denial, "Declined"), "Declined under `bellhop away`")
    if reply:
        journal.add(prompt)
    return reply


def _keeps_asking(prompt: Unanswered) -> bool:
    earlier = [each for each in journal.read().prompts if each.session == prompt.session]
    same = [each for each in earlier if each.call == prompt.call]
    return len(same) >= MOST_FOR_ONE_CALL or len(earlier) >= MOST_FOR_ONE_SESSION
