"""What a verdict comes to in each permission mode, and how the client is told."""

from bellhop.base import text
from bellhop.client import replies
from bellhop.client.replies import Reply
from bellhop.guard.assess import Assessment
from bellhop.guard.verdict import Verdict

# In the other modes, such as auto and plan, the client weighs each action itself. An approval would
# skip that.
ROUTINE_MODES = ("default", "manual", "acceptEdits", "dontAsk", "bypassPermissions")
REASON_LIMIT = 2000


def decision(verdict: Verdict, mode: str) -> str:
    """allow, ask or deny; or pass, which leaves the call to the client."""
    if verdict == Verdict.READ or (verdict == Verdict.ROUTINE and mode in ROUTINE_MODES):
        return "allow"
    if verdict == Verdict.CATASTROPHIC:
        return "deny"
    if verdict.forces_question:
        # A hook's question would stall the one mode that was chosen to have none.
        return "deny" if mode == "dontAsk" else "ask"
    return "pass"


def why(assessment: Assessment) -> str:
    """The reason, for the log. After `secret:` it would mask the next word, hence the brackets."""
    return f"[{assessment.rule}] {assessment.reason}"


def to_client(decided: str, assessment: Assessment, subject: str) -> Reply:
    """The reply. The secrets in the call's `subject` are masked in the reason too."""
    if decided == "pass":
        return {}
    opening = "Bellhop"
    if decided == "deny" and assessment.verdict.forces_question:
        opening = "Bellhop blocked this, since it needs the user and this mode asks nothing"
    elif decided == "deny":
        opening = "Bellhop blocked this"
    reason = f"{opening}: {assessment.reason}. (Rule: {assessment.rule})"
    return replies.tool_decision(decided, text.one_line(reason, REASON_LIMIT, source=subject))
