"""Finds the parts of a tool call that may start a run, such as `git push` in a long command."""

import re
import time
from collections.abc import Sequence

from bellhop.base import repository
from bellhop.ci import checkout, triggers
from bellhop.ci.records import Trigger
from bellhop.client.event import Event
from bellhop.guard.commands import commands_in

Argv = Sequence[str]

GH_VERBS = (
    "pr create",
    "pr new",
    "pr merge",
    "workflow run",
    "run rerun",
    "release create",
    "release new",
)
MCP_TOOL = (
    r"mcp__.*github.*__(push_files|create_or_update_file|(create|merge)_pull_request"
    r"|update_pull_request_branch|run_workflow|rerun_\w+|actions_run_trigger)"
)
LONGEST_TOOL_NAME = 200
SHORT_DRY_RUN = r"-[dfquv46]*n[dfnquv46]*"
TAKE_A_VALUE = ("-R", "--repo", "-j", "--job")
HOOK_DELAY_SECONDS = 3


def record_triggers(event: Event) -> None:
    """Records one trigger for each checkout in which the call may have started a run."""
    ended = time.time()
    began = ended - event.duration
    for folder, commands in _commands_by_folder(event).items():
        if root := repository.root(folder):
            trigger = Trigger(root, began, ended, _pushed(root, began), _reruns(commands))
            triggers.record(event.session_id, trigger)


def starts_runs(argv: Argv) -> bool:
    if {"--help", "-h", "--dry-run"} & set(argv):
        return False
    match argv:
        case ["git", "push", *options]:
            return not any(re.fullmatch(SHORT_DRY_RUN, option) for option in options)
        case ["git", "subtree", *words]:
            return "push" in words
        case ["gh", *words]:
            return " ".join(_operands(words)[:2]) in GH_VERBS
    return False


def _commands_by_folder(event: Event) -> dict[str, list[Argv]]:
    """The call's commands that start runs. An MCP tool that does so has a folder and no command."""
    call = event.call
    if len(call.name) < LONGEST_TOOL_NAME and re.fullmatch(MCP_TOOL, call.name, re.IGNORECASE):
        return {event.cwd: []}
    found: dict[str, list[Argv]] = {}
    if call.is_shell and call.command:
        for argv, folder in commands_in(call.command, event.cwd or "/"):
            if starts_runs(argv) and len(found) < triggers.KEPT:
                found.setdefault(folder or event.cwd, []).append(argv)
    return found


def _operands(words: Argv) -> list[str]:
    """The words that are neither options nor their values. gh takes `--repo` before a verb too."""
    pairs = zip(["", *words], words, strict=False)
    return [
        word for before, word in pairs if before not in TAKE_A_VALUE and not word.startswith("-")
    ]


def _reruns(commands: list[Argv]) -> tuple[int, ...]:
    words = [word for argv in commands if "rerun" in argv for word in _operands(argv)]
    run_ids = [int(word) for word in words if re.fullmatch(r"[0-9]{1,18}", word)]
    return tuple(run_ids[: triggers.KEPT])


def _pushed(root: str, since: float) -> tuple[str, ...]:
    pushes = checkout.pushes(root)
    return tuple(sha for sha, when in pushes.items() if when >= since - HOOK_DELAY_SECONDS)
