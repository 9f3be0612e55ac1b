"""The hook before a call: it approves, asks, blocks or stays silent, and has checkpoints taken."""

from bellhop.client import decisions, hook
from bellhop.client.event import Event
from bellhop.client.replies import Reply
from bellhop.guard import changes, reply
from bellhop.guard.assess import Assessment, assess
from bellhop.guard.verdict import Verdict


def handle(event: Event) -> Reply:
    assessment = _with_checkpoint(event, assess(event))
    decided = reply.decision(assessment.verdict, event.mode)
    decisions.record(event, decided, "guard", reply.why(assessment))
    # The client runs most reads without a prompt anyway.
    if decided == "allow" and assessment.verdict == Verdict.ROUTINE:
        decisions.count_saved_prompt(event)
    answer = reply.to_client(decided, assessment, event.call.subject)
    if assessment.problem:
        answer |= hook.tell_once(event, f"{assessment.problem} Until then, nothing is approved.")
    return answer


def _with_checkpoint(event: Event, assessment: Assessment) -> Assessment:
    """Takes a checkpoint if the call needs one. A loss that it cannot cover worsens the verdict."""
    if reply.decision(assessment.verdict, event.mode) == "deny":
        return assessment
    if not changes.need_a_checkpoint(event, assessment):
        changes.note(event, assessment)
        return assessment
    from bellhop.guard import copies  # Reads and routine calls must not pay for it.

    return copies.take_checkpoint(event, assessment)
