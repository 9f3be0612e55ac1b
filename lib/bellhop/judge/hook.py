"""Answers the prompt for a call that the guard's rules do not know, if a model allows it."""

from bellhop.base import log
from bellhop.base.errors import BellhopError
from bellhop.client import decisions, process, replies
from bellhop.client.event import Event
from bellhop.client.prompt import is_prompt
from bellhop.client.replies import Reply
from bellhop.judge import login
from bellhop.judge.settings import JudgeSettings
from bellhop.prompts.request import Answer, Request, announce_judge, may_be_judged

DOUBTS = {"deny": "The judge would deny it", "unsure": "The judge is unsure"}


def handle(event: Event) -> Reply | None:
    if process.is_headless():
        return None  # There the client takes silence for no, and nobody asked for more than that.
    if event.name == "SessionStart":
        announce_judge(event)
        JudgeSettings.load()  # The client shows a complaint from here, and none from a prompt.
    if event.name == "Stop":
        return login.tell_of_failure(event)
    if not (is_prompt(event) and may_be_judged(event)):
        return None
    with Request(event, "judge") as request:
        announce_judge(event)
        settings = JudgeSettings.load()
        if not settings.enabled:
            return None
        try:
            return _decide(request, settings)
        except BellhopError as error:
            _leave_to_user(request, f"No verdict: {error}")
            return None


def _decide(request: Request, settings: JudgeSettings) -> Reply | None:
    # These load the shell parser, which a session's start should not wait for.
    from bellhop.judge import model, scope

    event = request.event
    if objection := scope.objection(event):
        log.debug("judge", f"not consulted, because {objection}: {event.call.subject}")
        return None
    verdict, reason = model.consult(event, cancel=lambda: not request.is_open())
    if verdict == "allow":
        reply = request.answer(Answer(replies.allow_request(), "Allowed"), reason)
        if reply:
            decisions.count_saved_prompt(event)
        return reply
    if verdict == "deny" and settings.enforce_denials:
        denial = replies.deny_request(f"Bellhop's judge denied this call: {reason}")
        return request.answer(Answer(denial, "Denied"), reason)
    _leave_to_user(request, f"{DOUBTS[verdict]}: {reason}")
    return None


def _leave_to_user(request: Request, opinion: str) -> None:
    decisions.record(request.event, "pass", "judge", opinion)
    request.leave_opinion(opinion)
