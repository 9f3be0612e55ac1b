"""What a person needs beside a prompt to decide on it: where it comes from, and why it is asked."""

from typing import NamedTuple

from bellhop.base import log
from bellhop.base.hazards import Effect
from bellhop.client.event import Event
from bellhop.client.prompt import is_by_hand
from bellhop.guard import rules
from bellhop.guard.assess import Assessment, assess
from bellhop.guard.verdict import Verdict
from bellhop.prompts import showing, summary

LINE_LIMIT = 200
ASK_RULE = "An ask rule, a hook or one of Claude Code's own checks wants a person to decide."
MAY_HAVE_NO_COPY = "Bellhop may have no copy of what this deletes, so it may be lost for good."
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
    if assessment.verdict >= Verdict.DESTRUCTIVE:
        return Cause(_rating(assessment), is_dangerous=True)
    if _was_forced(event) and _deletes(assessment):
        # The guard asks when a checkpoint fails, and assessing the call again cannot show that.
        # A note from the guard would not do, since one cause of such a failure is a full disk.
        return Cause(MAY_HAVE_NO_COPY, is_dangerous=True)
    return Cause(_why(event, assessment), is_dangerous=_is_unchecked(event, assessment))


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
    if _was_forced(event):
        return ASK_RULE
    if assessment.verdict < Verdict.UNKNOWN or assessment.rule == rules.OTHER_TOOL:
        return NO_ALLOW_RULE
    return _rating(assessment)


def _rating(assessment: Assessment) -> str:
    reason = rules.without_advice(assessment.reason)
    return f"Bellhop rates it {assessment.verdict.label}: {reason}."


def _was_forced(event: Event) -> bool:
    """Whether a hook or an ask rule caused the prompt, and not the lack of an allow rule."""
    return not (event.has_suggestions or is_by_hand(event))


def _deletes(assessment: Assessment) -> bool:
    effects = {hazard.effect for call in assessment.calls for hazard in call.hazards}
    return bool(effects - {Effect.EDIT})


def _is_unchecked(event: Event, assessment: Assessment) -> bool:
    """Whether the guard could not read all of the call, or could not read its own settings."""
    return event.call.is_powershell or bool(assessment.problem or assessment.context.doubts)
