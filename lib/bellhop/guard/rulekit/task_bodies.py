"""Looks at what a task runs, because one called `build` may also publish or delete."""

import os

from bellhop.base import tool_folders
from bellhop.guard import rules
from bellhop.guard.rulekit import task_names, writes
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Finding, Verdict

NEVER_A_STEP = (rules.REMOTE, rules.RISKY_SCRIPT, rules.SECRET, rules.SETTINGS, rules.LIMIT)
USERS_RULES = (rules.DENY_RULE, rules.ASK_RULE)
REMADE = tool_folders.OWNED | tool_folders.BUILD_OUTPUT
UNREAD = "unread-value"  # Stands for a value that only the task's own runner can work out.
LOSING_VERBS = {"down", "destroy", "prune", "delete", "drop"}  # As in `$(COMPOSE) down -v`.


def examine(call: Call, name: str, scripts: list[str], folder: str) -> bool:
    """Flags what counts in the shell texts of a task, and says whether all of it is routine.

    A task's name vouches for the programs that no rule knows, and for its work inside the project.
    """
    seen = call.context.scripts_seen
    key = (folder, "\n".join(scripts))
    if key in seen or call.context.machine:
        return False  # Tasks may call each other. Another machine has its own.
    is_outermost = not seen
    seen.add(key)
    inner = call.context.apart()
    try:
        for script in scripts:
            inner.follow(script, folder)
    finally:
        if is_outermost:
            seen.clear()
    for part in inner.calls:
        for finding in part.findings:
            _carry_over(call, name, part, finding)
        call.hazards += [hazard for hazard in part.hazards if not _is_remade(call, hazard.path)]
    return not inner.doubts and all(map(_is_routine, inner.calls))


def check_prerequisites(call: Call, names: list[str]) -> None:
    """A prerequisite called `deploy` says more than its commands may."""
    for name in names:
        is_file = "/" in name or "." in name
        if not is_file and task_names.rule_for_task(name) == rules.REMOTE:
            call.flag(rules.REMOTE, f"{call.name} {name}")


def emptied(call: Call, path: str) -> None:
    """A folder that a tool deletes or empties. What is lost is what `rm -rf` would lose."""
    writes.delete(call, path)
    for finding in call.context.apart().examine(["rm", "-rf", "--", path], call.cwd).findings:
        if finding.verdict == Verdict.DESTRUCTIVE:
            _adopt(call, finding, finding.reason)


def _adopt(call: Call, finding: Finding, reason: str) -> None:
    call.findings.append(Finding(call.part, finding.rule, finding.verdict, reason, finding.paths))


def _carry_over(call: Call, name: str, part: Call, finding: Finding) -> None:
    where = f"the script {name} runs {finding.part}"
    if finding.rule in USERS_RULES:
        _carry_over_users_rule(call, name, part, finding)
    elif finding.verdict == Verdict.DESTRUCTIVE:
        _adopt(call, finding, f"{finding.reason} ({where})")
    elif finding.rule in (rules.WIPE, rules.WIPE_DISK):
        # The user may know the script better than the guard does, so this asks and does not block.
        call.flag(rules.LOSE_FILES, f"wipe a disk or a vital folder ({where})")
    elif _is_beyond_routine(name, part, finding):
        call.flag(rules.RISKY_SCRIPT, f"{name}, which runs {finding.part},")


def _carry_over_users_rule(call: Call, name: str, part: Call, finding: Finding) -> None:
    """A rule against `jest` or `rm` is about typing them, so a routine step is let be."""
    built_in = [other for other in part.findings if other.rule not in USERS_RULES]
    is_loss = any(other.verdict == Verdict.DESTRUCTIVE for other in built_in)
    if is_loss or any(_is_beyond_routine(name, part, other) for other in built_in):
        _adopt(call, finding, f"{finding.reason} (the script {name} runs {finding.part})")
    elif not all(_is_remade(call, path) for path in finding.paths):
        call.flag(rules.RISKY_SCRIPT, f"{name}, which runs {finding.part},")


def _is_beyond_routine(name: str, part: Call, finding: Finding) -> bool:
    """Scripts clear and rewrite their own output all the time, so that does not count."""
    if finding.rule == rules.DELETE:
        return _deletes_more_than_output(part)
    if finding.rule == rules.WRITE_OUTSIDE:
        return any(map(os.path.isfile, finding.paths))
    if part.name == UNREAD and not LOSING_VERBS.isdisjoint(part.argv):
        return True
    if finding.verdict == Verdict.CATASTROPHIC:
        return True
    if finding.rule == rules.REMOTE and part.has(rules.PROJECT_CODE):
        return task_names.is_remote_step(name, [os.path.basename(word) for word in part.argv])
    return finding.rule in NEVER_A_STEP


def _deletes_more_than_output(part: Call) -> bool:
    """Whether it deletes outside the project, through git, or a folder that could be any."""
    if part.has(rules.WRITE_OUTSIDE, rules.READ_OUTSIDE) or part.name == "git":
        return True
    is_recursive = any(word.startswith(("-r", "-R", "-fr", "--recursive")) for word in part.argv)
    paths = [word for word in part.argv if word.startswith(UNREAD)]
    return is_recursive and any(REMADE.isdisjoint(path.split("/")) for path in paths)


def _is_routine(part: Call) -> bool:
    return all(finding.verdict <= Verdict.ROUTINE for finding in part.findings)


def _is_remade(call: Call, path: str) -> bool:
    """Whether it is the task's own output, which is not worth a checkpoint before each build."""
    root = call.context.places.root
    if not root or not path.startswith(root + "/") or ".." in path:
        return False
    return not REMADE.isdisjoint(path.removeprefix(root).split("/"))
