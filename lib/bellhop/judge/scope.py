"""Which prompts the judge may answer.

An allow from this hook overrides ask rules, other hooks and the client's protected paths, and the event does not say
why the client is asking. So the judge takes a prompt only when it shows that its one cause is a missing allow rule.
"""

import re

from bellhop.base import hook, secrets
from bellhop.base.hook import Event
from bellhop.guard.assess import assess
from bellhop.guard.commands import commands_in
from bellhop.guard.verdict import Verdict
from bellhop.judge import model, suggestions, user_rules

# In the other modes, a prompt means that the client has a reason of its own.
MODES = ("default", "acceptEdits")
# Nearly all that the client protects is hidden: .git, .claude, .vscode, .husky, shell start-up files and the like.
HIDDEN = r"(?:(?<![\w.*])|(?<=\s-\w))\.(?!venv/|bin/)[a-z*?\[{]"
PROTECTED = rf"(?i){HIDDEN}|lefthook\.|bunfig\.toml|-wrapper\.properties"


def objection(event: Event) -> str | None:
    """Why this prompt is for a person, or None if the judge may answer it."""
    if event.get("permission_mode", "default") not in MODES:
        return "of the permission mode"
    if event["tool_input"].get("dangerouslyDisableSandbox"):
        return "it would leave the sandbox"
    if len(hook.describe_call(event)) > model.CALL_LIMIT:
        return "it is too long"
    if (verdict := assess(event).verdict) != Verdict.UNKNOWN:
        return f"the guard rates it {verdict.label}"
    if not (suggestions.rules(event) or _is_by_hand(event)):
        return "an ask rule, a hook or a check of the client's caused the prompt"
    return _shell_objection(event) if event["tool_name"] == "Bash" else _rule_objection(event, "")


def _shell_objection(event: Event) -> str | None:
    command, project = hook.describe_call(event), hook.project_dir(event)
    cwd = event.get("cwd") or project
    parts = commands_in(command, cwd)
    # As typed, and as the shell reads it: unquoted, and with the folder that each path starts from.
    spellings = " ".join([command, *(f"{folder}/ {' '.join(argv)}" for argv, folder in parts)])
    if re.search(PROTECTED, spellings.replace(f"{project}/", "")):
        return "it names a hidden or protected file"
    if _shape(commands_in(secrets.mask(command).replace(secrets.MASK, "x"), cwd)) != _shape(parts):
        return "masking would hide more than its secrets from the model"
    if not (suggestions.cover(parts, event, cwd) or _is_by_hand(event)):
        return "an ask rule may apply to one of its parts"
    return _rule_objection(event, spellings)


def _rule_objection(event: Event, command: str) -> str | None:
    matches = (rule for rule in user_rules.load(event) if user_rules.may_match(rule, event["tool_name"], command))
    return next((f"the rule {rule} may apply" for rule in matches), None)


def _shape(parts: list[suggestions.Part]) -> list[tuple[str, int]]:
    return [(argv[0], len(argv)) for argv, _ in parts]


def _is_by_hand(event: Event) -> bool:
    """A call piped in to try the judge: no client sent it, and none will act on the answer."""
    return not {"session_id", "hook_event_name", "permission_mode", "permission_suggestions"} & event.keys()
