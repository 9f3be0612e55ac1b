"""The guard's hook: it approves, asks, blocks or stays silent, before every tool call."""

from bellhop.client import decisions, hook
from bellhop.client.event import Event
from bellhop.client.replies import Reply
from bellhop.guard import reply
from bellhop.guard.assess import assess
from bellhop.guard.verdict import Verdict


def handle(event: Event) -> Reply:
    assessment = assess(event)
    decided = reply.decision(assessment.verdict, event.mode)
    decisions.record(event, decided, "guard", reply.why(assessment))
    # The client runs most reads without a prompt anyway.
    if decided == "allow" and assessment.verdict == Verdict.ROUTINE:
        decisions.count_saved_prompt(event)
    answer = reply.to_client(decided, assessment, event.call.subject)
    if assessment.problem:
        answer |= hook.tell_once(event, f"{assessment.problem} Until then, nothing is approved.")
    return answer
