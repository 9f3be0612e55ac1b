"""Turns a verdict into what the client is told."""

from bellhop.base import secrets, text
from bellhop.base.hook import Reply
from bellhop.guard.verdict import Assessment, Verdict

# In the others, such as auto and plan, the client weighs each action itself, and an approval would skip that.
ROUTINE_MODES = (None, "default", "manual", "acceptEdits", "dontAsk", "bypassPermissions")


def decision(verdict: Verdict, mode: object) -> str:
    """allow, ask or deny; or pass, which leaves the call to the client."""
    if verdict == Verdict.READ or (verdict == Verdict.ROUTINE and mode in ROUTINE_MODES):
        return "allow"
    return {Verdict.DESTRUCTIVE: "ask", Verdict.SENSITIVE: "ask", Verdict.CATASTROPHIC: "deny"}.get(
        verdict, "pass"
    )


def why(assessment: Assessment) -> str:
    return f"[{assessment.rule}] {assessment.reason}"  # After `secret:`, the log would mask the next word.


def to_client(decision: str, assessment: Assessment) -> Reply:
    if decision == "pass":
        return {}
    opening = "Bellhop blocked this" if decision == "deny" else "Bellhop"
    reason = text.visible(
        secrets.mask(f"{opening}: {assessment.reason}. (Rule: {assessment.rule})")
    )
    output = {
        "hookEventName": "PreToolUse",
        "permissionDecision": decision,
        "permissionDecisionReason": reason,
    }
    return {"hookSpecificOutput": output}
