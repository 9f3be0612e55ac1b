"""For `bellhop explain`: which allow rules were overruled, and which would approve a call."""

import shlex

from bellhop.base.path_names import within
from bellhop.client.event import ToolCall
from bellhop.guard import rules
from bellhop.guard.assess import Assessment
from bellhop.guard.interpreter import allow_rules, named_dangers
from bellhop.guard.policy.command_rules import CommandWords
from bellhop.guard.policy.project import from_home
from bellhop.guard.policy.user_rule import UserRule
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Finding, Verdict
from bellhop.replay import trials
from bellhop.replay.narrow_rules import NarrowRules, exact_rule, in_the_way, is_sound

MAX_RULES = 5
ACCESS_FOR_RULE = allow_rules.ACCESS_FOR_RULE | {
    rules.READ_OUTSIDE: "Read",
    rules.WRITE_OUTSIDE: "Edit",
    rules.EDIT: "Edit",
}


def remarks(call: Call) -> list[str]:
    """What became of each of the user's rules that matches a part, but does not decide it."""
    found = []
    worst = max(call.findings, key=lambda finding: finding.verdict, default=None)
    for rule in _matching_rules(call):
        if worst and not worst.reason.startswith(rule.title):
            found.append(f"{rule.title} matches, but {_overruled_by(call, rule, worst)}")
    return list(dict.fromkeys(found))


def rules_to_allow(assessment: Assessment, tool: ToolCall, folder: str) -> list[str]:
    """Allow rules that approve the call: narrow ones, or else exact ones. Each set is tried."""
    if assessment.verdict <= Verdict.ROUTINE:
        return []
    choices = [sorted(NarrowRules().for_call(assessment))]
    if tool.is_shell or tool.is_file_tool:
        choices.append([rule for call in assessment.calls for rule in _exact_rules(call)])
    else:
        choices.append([_rule_for_tool(tool)])
    for choice in choices:
        new_rules = list(dict.fromkeys(choice))
        if _would_approve(new_rules, tool, folder):
            return _without_needless(new_rules, tool, folder)
    return []


def _without_needless(new_rules: list[str], tool: ToolCall, folder: str) -> list[str]:
    """A rule for a wrapper such as sudo also covers the program that it starts."""
    for rule in reversed(new_rules):
        others = [other for other in new_rules if other != rule]
        if _would_approve(others, tool, folder):
            new_rules = others
    return new_rules


def _would_approve(new_rules: list[str], tool: ToolCall, folder: str) -> bool:
    if not 0 < len(new_rules) <= MAX_RULES:
        return False
    if not all(map(is_sound, new_rules)):
        return False
    trial = [("allow", rule) for rule in new_rules]
    return trials.assess_as_if(tool, folder, trial).verdict <= Verdict.ROUTINE


def add_command(rule: str, *options: str) -> str:
    """The command line that stores an allow rule."""
    return " ".join(["bellhop config add guard.allow", shlex.quote(rule), *options])


def _matching_rules(call: Call) -> list[UserRule]:
    book = call.context.policy.rulebook
    if not book:
        return []
    found = [pattern.rule for pattern in allow_rules.matching(book, call)]
    found += book.asking_about(CommandWords(call.argv, call.verbs, call.args))
    for finding in in_the_way(call):
        for path in finding.paths:
            for access in _accesses(finding):
                found += book.paths("allow", access).allowing(path)
    return found


def _accesses(finding: Finding) -> list[str]:
    """The kinds of path rule that a user may expect to lift a finding."""
    if finding.rule in (rules.DENY_RULE, rules.ASK_RULE):
        return ["Read", "Edit"]
    if finding.rule == rules.PRIVATE_KEY:
        return ["Read"]
    return [ACCESS_FOR_RULE.get(finding.rule, "Edit")]


def _overruled_by(call: Call, rule: UserRule, worst: Finding) -> str:
    if worst.rule == rules.DENY_RULE:
        return "a deny rule comes first"
    if worst.rule == rules.ASK_RULE:
        return "an ask rule comes first"
    if rule.effect != "allow":
        return f"the rule {worst.rule} is as strict or stricter"
    if worst.verdict <= Verdict.ROUTINE:
        return "this is approved without it"
    if worst.verdict > Verdict.RISKY and named_dangers.is_beyond_rules(call, worst):
        return "no rule can lift this"
    if worst.verdict > Verdict.RISKY:
        return "its own words do not name this danger"
    if worst.rule in allow_rules.LIFTED_ONLY_EXACTLY:
        return f"a command rule with * does not lift {worst.rule}"
    return f"it does not lift {worst.rule}"


def _exact_rules(call: Call) -> list[str]:
    """A rule for each path that keeps a part from being approved, or else for its very words."""
    findings = in_the_way(call)
    is_about_paths = all(found.paths and found.rule in ACCESS_FOR_RULE for found in findings)
    if not findings or (is_about_paths and not allow_rules.passes_files_on(call)):
        return [_rule_for_path(call, found, path) for found in findings for path in found.paths]
    return [exact_rule(call)]


def _rule_for_path(call: Call, finding: Finding, path: str) -> str:
    root = call.context.places.root
    if root and within(path, root) and path != root:
        path = path.removeprefix(root + "/")
    return f"{ACCESS_FOR_RULE[finding.rule]}({from_home(path)})"


def _rule_for_tool(tool: ToolCall) -> str:
    if tool.name == "WebFetch":
        return f"WebFetch(domain:{tool.subject.partition('://')[2].partition('/')[0]})"
    return tool.name
