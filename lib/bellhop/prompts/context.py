"""What a person needs beside a prompt to decide on it: where it comes from, and why it is asked."""

from typing import NamedTuple

from bellhop.base import log
from bellhop.client.event import Event
from bellhop.client.prompt import is_by_hand
from bellhop.guard import rules
from bellhop.guard.assess import Assessment, assess
from bellhop.guard.verdict import Verdict
from bellhop.prompts import showing, summary

LINE_LIMIT = 200
ASK_RULE = "An ask rule, a hook or one of Claude Code's own checks wants a person to decide."
NO_ALLOW_RULE = "None of your allow rules covers this."


class Cause(NamedTuple):
    """Why a call needs a person."""

    why: str = ""
    is_dangerous: bool = False  # It is destructive or sensitive, or the guard cannot rule that out.


def cause_of(event: Event) -> Cause:
    """The client does not say why it asks, so the guard works it out again."""
    if summary.kind(event) != "permission":
        return Cause()
    try:
        assessment = assess(event)
    except Exception:
        log.error("prompts")  # A prompt that gives no reason is better than none.
        return Cause(is_dangerous=True)
    is_unchecked = event.call.is_powershell or bool(assessment.problem)
    is_dangerous = assessment.verdict >= Verdict.DESTRUCTIVE or is_unchecked
    return Cause(_why(event, assessment), is_dangerous)


def describe(event: Event, session: str, why: str, asked: str = "") -> str:
    """A few masked lines. `asked` is the user's last message."""
    lines = {"Session": session}
    if event.project_name not in session:
        lines["Project"] = event.project_name
    if event.call.command is not None and event.cwd != event.project_dir:
        # A command's paths start from wherever the session last moved to.
        lines["Folder"] = event.cwd.removeprefix(f"{event.project_dir}/")
    if event.agent_id:
        lines["Subagent"] = event.agent_type
    lines["You asked"] = asked
    # A reason may quote a secret of the call, with nothing around it to give it away.
    lines["Why"] = showing.line(why, LINE_LIMIT, source=event.call.subject)
    return "\n".join(
        f"{name}: {showing.line(value, LINE_LIMIT)}" for name, value in lines.items() if value
    )


def _why(event: Event, assessment: Assessment) -> str:
    verdict = assessment.verdict
    if verdict < Verdict.DESTRUCTIVE and not (event.has_suggestions or is_by_hand(event)):
        return ASK_RULE
    if verdict < Verdict.UNKNOWN or assessment.rule == rules.OTHER_TOOL:
        return NO_ALLOW_RULE
    return f"Bellhop rates it {verdict.label}: {rules.without_advice(assessment.reason)}."
