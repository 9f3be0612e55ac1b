"""Whether a call may change files, and so needs a checkpoint or matters to another one."""

import os

from bellhop.base.hazards import Effect
from bellhop.checkpoints import activity
from bellhop.client.event import Event
from bellhop.guard import rules
from bellhop.guard.assess import Assessment
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Finding, Verdict
from bellhop.shell import values

# These need a person, or are left to the client, for reasons other than a change to files.
CHANGE_NO_FILE = (
    rules.READ_OUTSIDE,
    rules.SECRET,
    rules.NETWORK,
    rules.KILL,
    rules.ASK_RULE,
    rules.BROKEN_CONFIG,
)
REMOVERS = ("rm", "rmdir", "unlink")


def need_a_checkpoint(event: Event, assessment: Assessment) -> bool:
    if event.call.command is None or assessment.verdict == Verdict.CATASTROPHIC:
        return False
    context = assessment.context
    if context.doubts or context.budget.passed:
        return True
    return any(may_change_files(call) for call in assessment.calls)


def may_change_files(call: Call) -> bool:
    """Whether a part is neither a read nor routine. An allow rule does not make it harmless."""
    unusual = [finding for finding in call.findings if not _is_read_or_routine(finding)]
    if not unusual:
        return _task_deletes(call)
    if call.hazards:
        return True
    if call.title == "git push":
        return False
    is_known_reader = len(unusual) < len(call.findings) or call.name in ("curl", "kill", "pkill")
    return not (is_known_reader and all(finding.rule in CHANGE_NO_FILE for finding in unusual))


def _task_deletes(call: Call) -> bool:
    """Whether a routine task, such as `npm run lint`, has a script that deletes files."""
    return call.has(rules.BUILD) and any(hazard.effect != Effect.EDIT for hazard in call.hazards)


def only_deletes(event: Event, assessment: Assessment) -> bool:
    """Whether all that it can change is to delete paths that are known."""
    if assessment.context.doubts or assessment.context.budget.passed:
        return False
    if not set(event.call.subject).isdisjoint("*?[{$`"):  # The user's shell may match more.
        return False
    return all(_only_reads(call) or _deletes_known_paths(call) for call in assessment.calls)


def _only_reads(call: Call) -> bool:
    return not call.hazards and all(finding.rule == rules.READ for finding in call.findings)


def _deletes_known_paths(call: Call) -> bool:
    if call.name not in REMOVERS or not all(map(values.is_known, call.argv)):
        return False
    return {hazard.effect for hazard in call.hazards} == {Effect.DELETE}


def uses_git(assessment: Assessment) -> bool:
    """Whether git may change the index, a ref or a stash."""
    parts = [call for call in assessment.calls if call.name == "git"]
    return any(finding.verdict > Verdict.READ for call in parts for finding in call.findings)


def note(event: Event, assessment: Assessment) -> None:
    """Notes a call that has no checkpoint, in case another session's command is running."""
    actor = f"{event.session_id} {event.agent_id}"
    if event.call.is_shell and assessment.verdict == Verdict.ROUTINE:
        activity.note_start(actor, [], event.cwd or event.project_dir, uses_git(assessment))
    elif event.call.path and any(call.hazards for call in assessment.calls):
        activity.note_start(actor, [os.path.realpath(os.path.join(event.cwd, event.call.path))])


def _is_read_or_routine(finding: Finding) -> bool:
    return finding.verdict <= Verdict.ROUTINE and finding.rule != rules.ALLOW_RULE
