"""Asks in a native dialog, when Claude needs an answer and the user is away from its terminal."""

import time

from bellhop.base import log, state
from bellhop.client import process, sessions, transcript
from bellhop.client.event import Event
from bellhop.client.replies import Reply
from bellhop.dialog import asking
from bellhop.dialog.screen import Screen, find_back_end
from bellhop.dialog.timing import Timing
from bellhop.dialog.windows import BackEnd, Closed, Withdrawn
from bellhop.presence.settings import PresenceSettings
from bellhop.prompts import context, forms, ledger
from bellhop.prompts.request import Answer, Request
from bellhop.prompts.settings import LONGEST_WAIT, DialogSettings
from bellhop.sessions import name

TRANSCRIPT_LAG_SECONDS = 0.5


def handle(event: Event) -> Reply | None:
    if process.is_headless():
        return None
    # These raise on a broken file. That is why the hook also runs when a session starts.
    settings = DialogSettings.load()
    PresenceSettings.load()
    if settings.when == "never" or not forms.is_asked_elsewhere(event, settings, "dialog"):
        return None
    if not (back_end := find_back_end()):
        return None
    with Request(event, "dialog") as request:
        try:
            answer = _ask(request, back_end, settings)
        except Closed as closed:
            log.debug("dialog", f"{event.project_name}: left to the terminal. {closed}".strip())
            return None
        if answer is None:
            return None
        return request.answer(answer, f"{answer.outcome} in a dialog")


def _ask(request: Request, back_end: BackEnd, settings: DialogSettings) -> Answer | None:
    """Opens the dialog when it is due, and again if it was withdrawn and is due once more."""
    event = request.event
    if not (form := forms.for_event(event)):
        return None
    seconds = settings.timeout_seconds or LONGEST_WAIT
    timing = Timing(request, settings.when == "always", seconds)
    cause = context.cause_of(event)  # The guard is slow, so it runs while the judge is at work.
    why = request.wait_for_judge() or cause.why
    while timing.wait_until_due():
        with state.lock_if_possible("dialog", wait=False) as screen_is_free:
            if screen_is_free:
                session = name.of(event)
                screen = Screen(back_end, session, seconds, timing)
                try:
                    return asking.ask(screen, form, _heading(request, session, why))
                except Withdrawn:
                    pass
        if not timing.wait_for_another_chance():
            break
    return None


def _heading(request: Request, session: str, why: str) -> str:
    # The client writes its transcript in batches, so a message may not be there yet.
    request.pause(min(sessions.own().prompted_at - time.time(), 0) + TRANSCRIPT_LAG_SECONDS)
    asked = transcript.last_typed(request.event.transcript_path)
    lines = context.describe(request.event, session, why, asked)
    others = [entry for entry in ledger.waiting() if entry.id != request.entry.id]
    if len(others) == 1:
        return f"{lines}\n1 more prompt is waiting."
    if others:
        return f"{lines}\n{len(others)} more prompts are waiting."
    return lines
