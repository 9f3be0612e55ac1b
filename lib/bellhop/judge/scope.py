"""Decides which prompts the judge may answer.

An allow from this hook overrides ask rules, other hooks and the client's protected paths, and the
event does not say why the client is asking. So the judge takes a prompt only when it can show that
the one cause is a missing allow rule.
"""

import re

from bellhop.base import secrets
from bellhop.client import settings
from bellhop.client.event import Event
from bellhop.client.prompt import is_by_hand
from bellhop.guard.assess import assess
from bellhop.guard.commands import commands_in
from bellhop.guard.verdict import Verdict
from bellhop.judge import model, suggestions, user_rules
from bellhop.judge.suggestions import Part

# In the other modes, a prompt means that the client has a reason of its own.
MODES = ("default", "acceptEdits")
# Nearly all that the client protects is hidden: .git, .claude, .vscode, shell start-up files.
HIDDEN = r"(?:(?<![\w.*])|(?<=\s-\w))\.(?!venv/|bin/)[a-z*?\[{]"
PROTECTED = rf"(?i){HIDDEN}|lefthook\.|bunfig\.toml|-wrapper\.properties"


def objection(event: Event) -> str | None:
    """Why this prompt is for a person, or None if the judge may answer it."""
    call = event.call
    if event.mode not in MODES:
        return "of the permission mode"
    if call.leaves_sandbox:
        return "it would leave the sandbox"
    if len(call.subject) > model.CALL_LIMIT:
        return "it is too long"
    if (verdict := assess(event).verdict) != Verdict.UNKNOWN:
        return f"the guard rates it {verdict.label}"
    if not (suggestions.would_end_prompt(event) or is_by_hand(event)):
        return "an ask rule, a hook or a check of the client's caused the prompt"
    if not model.hides_only_values(call.subject if call.is_shell else call.input):
        return "masking would hide more than its secrets from the model"
    if call.is_shell:
        return _shell_objection(event)
    return _rule_objection(event, "")


def _shell_objection(event: Event) -> str | None:
    command, project = event.call.subject, event.project_dir
    cwd = event.cwd or project
    parts = commands_in(command, cwd)
    # As typed, and as the shell reads it: unquoted, and with the folder that paths start from.
    spellings = " ".join([command, *(f"{folder}/ {' '.join(argv)}" for argv, folder in parts)])
    if re.search(PROTECTED, spellings.replace(f"{project}/", "")):
        return "it names a hidden or protected file"
    as_model_sees_it = secrets.mask(command).replace(secrets.MASK, "x")
    if _outline(commands_in(as_model_sees_it, cwd)) != _outline(parts):
        return "masking would change its programs or their arguments"
    if not (suggestions.cover(parts, event, cwd) or is_by_hand(event)):
        return "an ask rule may apply to one of its parts"
    return _rule_objection(event, spellings)


def _rule_objection(event: Event, command: str) -> str | None:
    for rule in settings.ask_and_deny_rules(event.project_dir, event.cwd):
        if user_rules.may_match(rule, event.call, command):
            return f"the rule {rule} may apply"
    return None


def _outline(parts: list[Part]) -> list[tuple[str, int]]:
    """Each program, and how many words it has."""
    return [(argv[0], len(argv)) for argv, _ in parts]
