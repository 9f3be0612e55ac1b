"""Takes one event from the client through to its reply."""

from bellhop.base import config, decisions, hook, log, secrets, transcript
from bellhop.base.hook import Event, Reply
from bellhop.dialog import permission, plan, questions, reply, wording
from bellhop.dialog.manners import Manners
from bellhop.dialog.screen import Screen, find_back_end
from bellhop.dialog.settings import DIALOG
from bellhop.dialog.windows import Closed
from bellhop.judge import outcome
from bellhop.presence.prompt import is_prompt
from bellhop.presence.settings import PRESENCE

FORMS = {"AskUserQuestion": questions.ask, "ExitPlanMode": plan.ask}


def handle(event: Event) -> Reply | None:
    if hook.is_headless() or not (back_end := find_back_end()):
        return None
    settings = config.load(DIALOG)
    config.load(PRESENCE)  # On Stop, unlike on a prompt, the client shows a complaint about it.
    stopped = event.get("hook_event_name") == "Stop"
    applies = settings["reply_on_stop"] and reply.is_possible(event) if stopped else is_prompt(event)
    if not applies or settings["when"] == "never":
        return None

    manners = Manners(event, settings["when"] == "always", settings["timeout_seconds"])
    screen = Screen(back_end, hook.project_name(event), settings["timeout_seconds"], manners)
    try:
        if not stopped:
            return _decide(screen, manners, event)
        with manners.turn():
            return reply.ask(screen, event, context(event))
    except Closed as closed:
        log.debug("dialog", f"{hook.project_name(event)}: left to the terminal. {closed}".strip())
        return None


def context(event: Event, why: str = "") -> str:
    """What the user needs to recall where this dialog comes from."""
    request = transcript.prompt_text(transcript.last_prompt(str(event.get("transcript_path"))))
    lines = {
        "Project": hook.project_name(event),
        "Folder": _other_folder(event),
        "Subagent": str(event.get("agent_type") or "") if event.get("agent_id") else "",
        "You asked": secrets.mask(request[:2000]),
        "Why": why,
    }
    return "\n".join(f"{name}: {wording.line(value, 200)}" for name, value in lines.items() if value)


def _other_folder(event: Event) -> str:
    """A command's paths start from wherever the session last moved to, which the command does not show."""
    project, cwd = hook.project_dir(event), str(event.get("cwd") or "")
    return cwd.removeprefix(f"{project}/") if event.get("tool_name") == "Bash" and cwd != project else ""


def _decide(screen: Screen, manners: Manners, event: Event) -> Reply | None:
    # The first look and the guard are slow, so they run while the judge is at work.
    manners.may_open()
    why = "" if event["tool_name"] in FORMS else _why(event)
    judged = outcome.wait(event, manners.prompt.is_open)
    if judged.settled:
        return None
    with manners.turn():
        ask = FORMS.get(event["tool_name"], permission.ask)
        decision = ask(screen, event, context(event, judged.reason or why))
    if not decision:
        return None
    saved = "always, in a dialog" if "updatedPermissions" in decision else "in a dialog"
    decisions.record(event, decision["behavior"], "user", decision.get("message", saved))
    return {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}}


def _why(event: Event) -> str:
    """The client does not say why it asks, so this is worked out again."""
    from bellhop.guard.assess import assess  # Questions, plans and replies have no use for the guard.
    from bellhop.guard.rules import without_advice
    from bellhop.guard.verdict import Verdict

    try:
        assessment = assess(event)
    except Exception:
        log.error("dialog")  # A dialog that gives no reason is better than none.
        return ""
    if assessment.verdict < Verdict.SENSITIVE and event.get("session_id") and "permission_suggestions" not in event:
        return "An ask rule, a hook or one of Claude Code's own checks wants a person to decide."
    if assessment.verdict < Verdict.UNKNOWN or assessment.rule == "other-tool":
        return "None of your allow rules covers this."
    return f"Bellhop rates it {assessment.verdict.label}: {without_advice(assessment.reason)}."
