"""Tries a rule before it is stored, to see whether it would change a verdict."""

import os
import shlex
from collections.abc import Sequence

from bellhop.client import made_up
from bellhop.client.event import Event, ToolCall
from bellhop.guard import rules
from bellhop.guard.assess import Assessment, assess_with, places_for
from bellhop.guard.policy.command_rules import readings
from bellhop.guard.policy.policy import Policy
from bellhop.guard.policy.project import Project
from bellhop.guard.policy.sources import StoredRule
from bellhop.guard.policy.user_rule import ACCESS, UserRule, split_words, with_home
from bellhop.guard.verdict import Verdict

# What a last `*` is tried as. `git branch` is safe, and `git branch *` still changes a verdict.
ENDINGS = ("", " x", " -D x", " --force x", " -i s/a/b/ x", " -delete", " deploy")


def assess_as_if(call: ToolCall, folder: str, trial: Sequence[tuple[str, str]] = ()) -> Assessment:
    """The verdict on a call in `folder`, if the rules in `trial` were stored."""
    event = Event.for_call(call, folder)
    policy = Policy(folder, trial)
    return assess_with(event, places_for(event, folder, policy), policy)


def warning(effect: str, text: str, folder: str) -> str:
    """Why a new rule may not do what its author expects. Empty if it seems to."""
    rule = UserRule(StoredRule(effect, text, "", ""))
    if " " not in rule.text and rule.text.startswith(("*.", "**/", "~/.")):
        return f'"{text}" is taken as a command. For files, write "Read({text})" or "Edit({text})".'
    if effect == "allow" and rule.text.endswith(":*"):
        return f'the colon counts as text here. For any arguments, write "{text[:-2]} *".'
    samples = _samples(rule, folder)
    if not samples or Policy(folder).problem:
        return ""
    for sample in samples:
        with_rule = assess_as_if(sample, folder, [(effect, text)])
        if with_rule.verdict != assess_as_if(sample, folder).verdict:
            return ""
    cause = _why(effect, assess_as_if(samples[0], folder))
    return f"this rule seems to change no verdict: {cause}."


def _why(effect: str, found: Assessment) -> str:
    reason = rules.without_advice(found.reason)
    if found.rule in (rules.ALLOW_RULE, rules.ASK_RULE, rules.DENY_RULE):
        return f"{reason} already"
    if found.verdict <= Verdict.ROUTINE:
        return "such a call is approved already"
    if effect == "allow":
        return f"it does not lift the rule {found.rule} ({reason})"
    return f"the rule {found.rule} stops such a call already"


def _samples(rule: UserRule, folder: str) -> list[ToolCall]:
    """Calls that the rule matches. None for a rule of which no telling sample can be made."""
    if rule.is_for_paths and rule.effect == "allow":
        paths = _sample_paths(rule.inner, Project(folder))
        return [made_up.call_of(ACCESS[rule.tool], path) for path in paths]
    if rule.text in ("Write", "AskUserQuestion", "ExitPlanMode"):
        return [made_up.call_of(rule.text, "x")]
    if rule.is_for_commands and not rule.is_for_a_tool and not rule.inner.startswith("*"):
        return [ToolCall.shell(command) for command in _sample_commands(readings(rule)[0])]
    return []


def _sample_paths(written: str, project: Project) -> list[str]:
    path = with_home(written)
    if path in ("*", "**", "/*") or not (path.startswith("/") or project.exists):
        return []
    if path.endswith("/"):
        path += "*"
    return [os.path.join(project.root, path.replace("*", filling)) for filling in ("x", "")]


def _sample_commands(text: str) -> list[str]:
    words = split_words(text)
    name, equals, value = words[0].partition("=")
    if equals:
        return [f"{name}={shlex.quote(value.replace('*', 'x'))} true"]
    is_open = words[-1] == "*"
    start = [word.replace("*", "x") for word in (words[:-1] if is_open else words)]
    return [shlex.join(start) + ending for ending in (ENDINGS if is_open else ENDINGS[:1])]
