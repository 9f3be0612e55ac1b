"""The hook that notices a tool call which may start a run, and leaves a note for the session's band."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress

from bellhop.base import ci_summary, state
from bellhop.base.hook import Event
from bellhop.ci.records import Trigger, from_json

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
    r"mcp__.*github.*__(push_files|create_or_update_file|(create|merge)_pull_request|update_pull_request_branch"
    r"|run_workflow|rerun_\w+|actions_run_trigger)"
)
TAKE_A_VALUE = ("-R", "--repo", "-j", "--job")
KEPT = 20
HOOK_DELAY_SECONDS = 3


def notice(event: Event) -> None:
    cwd, now = str(event.get("cwd") or ""), time.time()
    match event:
        case {"tool_name": "Bash", "tool_input": {"command": str(command)}} if (
            "push" in command or "gh" in command
        ):
            from bellhop.guard.commands import commands_in  # Most calls need no parser.

            found = [
                (argv, folder or cwd)
                for argv, folder in commands_in(command, cwd or "/")
                if starts_runs(argv)
            ]
        case {"tool_name": str(tool)} if len(tool) < 200 and re.fullmatch(
            MCP_TOOL, tool, re.IGNORECASE
        ):
            found = [([], cwd)]
        case _:
            return
    took = event.get("duration_ms")
    began = now - (took / 1000 if isinstance(took, int | float) and 0 < took < 1e9 else 0)
    for folder in dict.fromkeys(folder for _, folder in found[:KEPT]):
        numbers = [
            word
            for argv, at in found
            if at == folder and "rerun" in argv
            for word in _run_numbers(argv)
        ]
        root = ci_summary.checkout_root(folder)
        record(
            str(event.get("session_id")),
            Trigger(root, began, now, _pushed(root, began), tuple(numbers[:KEPT])),
        )


def starts_runs(argv: Sequence[str]) -> bool:
    match argv:
        case _ if "--help" in argv or "-h" in argv or "--dry-run" in argv:
            return False
        case ["git", "push", *options]:
            return not any(re.fullmatch(r"-[dfquv46]*n[dfnquv46]*", option) for option in options)
        case ["git", "subtree", *words]:
            return "push" in words
        case ["gh", *words]:
            return " ".join(_operands(words)[:2]) in GH_VERBS
    return False


def record(session: str, trigger: Trigger) -> None:
    with suppress(OSError), state.lock(name(session)):
        state.write(name(session), {"triggers": [*recorded(session), trigger][-KEPT:]})


def recorded(session: str) -> tuple[Trigger, ...]:
    try:
        return from_json(tuple[Trigger, ...], state.read(name(session)).get("triggers"))
    except ValueError:
        return ()


def name(session: str) -> str:
    return f"ci-triggers-{session}"


def _operands(words: Sequence[str]) -> list[str]:
    """gh takes `--repo` anywhere, even before the verb."""
    pairs = zip(["", *words], words, strict=False)
    return [
        word for before, word in pairs if before not in TAKE_A_VALUE and not word.startswith("-")
    ]


def _run_numbers(argv: Sequence[str]) -> list[int]:
    return [int(word) for word in _operands(argv) if re.fullmatch(r"[0-9]{1,18}", word)]


def _pushed(root: str, since: float) -> tuple[str, ...]:
    from bellhop.ci import checkout

    return tuple(
        sha for sha, when in checkout.pushes(root).items() if when >= since - HOOK_DELAY_SECONDS
    )
