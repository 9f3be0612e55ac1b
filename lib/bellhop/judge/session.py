"""Takes one event from the client through to the judge's reply."""

from bellhop.base import config, decisions, hook, log
from bellhop.base.errors import BellhopError
from bellhop.base.hook import Event, Reply
from bellhop.judge import outcome
from bellhop.judge.outcome import Outcome
from bellhop.judge.settings import JUDGE, LONGEST_WAIT
from bellhop.presence.prompt import Prompt, is_prompt


def handle(event: Event) -> Reply | None:
    if hook.is_headless():
        return None  # There the client takes silence for no, and nobody asked for more than that.
    if event.get("hook_event_name") == "SessionStart":
        outcome.announce(event)
        config.load(JUDGE)  # The client shows a complaint from here, and none from a PermissionRequest.
    if not (is_prompt(event) and outcome.may_be_judged(event)):
        return None
    outcome.begin(event, LONGEST_WAIT)
    outcome.announce(event)
    decision, result = None, Outcome()
    try:
        decision, result = _decide(event)
    finally:
        outcome.publish(event, result)
    return {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}} if decision else None


def _decide(event: Event) -> tuple[dict[str, str] | None, Outcome]:
    settings = config.load(JUDGE)
    if not settings["enabled"]:
        return None, Outcome()
    from bellhop.judge import model, scope  # They load the shell parser, which a session's start should not wait for.

    prompt = Prompt(event)
    try:
        if objection := scope.objection(event):
            log.debug("judge", f"not consulted, because {objection}: {hook.describe_call(event)}")
            return None, Outcome()
        answer, reason = model.consult(event, cancel=lambda: not prompt.is_open())
    except BellhopError as error:
        decisions.record(event, "pass", "judge", str(error))
        return None, Outcome(reason=f"No verdict: {error}")

    if answer == "allow":
        decisions.record(event, "allow", "judge", reason)
        decisions.count_saved_prompt(event)
        return {"behavior": "allow"}, Outcome(settled=True)
    if answer == "deny" and settings["enforce_denials"]:
        decisions.record(event, "deny", "judge", reason)
        return {"behavior": "deny", "message": f"Bellhop's judge denied this call: {reason}"}, Outcome(settled=True)
    opinion = f"The judge {'would deny it' if answer == 'deny' else 'is unsure'}: {reason}"
    decisions.record(event, "pass", "judge", opinion)
    return None, Outcome(reason=opinion)
