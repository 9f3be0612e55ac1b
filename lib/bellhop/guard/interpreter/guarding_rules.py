"""Applies the user's deny and ask rules to commands and to whole tools."""

import os

from bellhop.base.hazards import Effect, Hazard
from bellhop.client.event import ToolCall
from bellhop.guard import rules
from bellhop.guard.interpreter import other_spellings
from bellhop.guard.paths.walk import ScanRanOut
from bellhop.guard.policy import powershell
from bellhop.guard.policy.command_rules import CommandWords
from bellhop.guard.policy.rulebook import Rulebook
from bellhop.guard.policy.sources import TIGHTENING
from bellhop.guard.rulekit.call import PART_LIMIT, Call, Context

REWRITING = {"--write", "--fix", "--in-place", "format", "fmt", "black", "isort", "rustfmt"}
ONLY_CHECKING = {"--check", "--check-only", "--diff", "--dry-run"}
POWERSHELL_READERS = {"get-content", "gc", "cat", "type", "select-string", "sls", "ls", "dir"}


def stop_command(book: Rulebook, call: Call) -> bool:
    """Flags a deny or ask rule that matches the call, or may. Returns whether there is one."""
    command = CommandWords(call.argv, call.verbs, call.args)
    if rule := book.guarding_command([command, *_other_spellings(book, call)]):
        call.findings.append(rule.finding(call.part))
    elif rule := book.perhaps_guarding_command(command):
        call.flag(rules.UNKNOWN_VALUE, f"{rule.title} may match")
    return rule is not None


def _other_spellings(book: Rulebook, call: Call) -> list[CommandWords]:
    if not any(book.commands[effect] for effect in TIGHTENING):
        return []
    return [CommandWords(words, [], words[1:]) for words in other_spellings.find(call)]


def stop_indirect_edits(book: Rulebook, call: Call) -> None:
    """Flags the Edit rules that git, a formatter or a change to a whole folder would pass by."""
    if call.is_program and any(book.paths(effect, "Edit") for effect in TIGHTENING):
        for path in _changed_paths(book, call):
            _stop_path(call, path, ["Edit"])


def _changed_paths(book: Rulebook, call: Call) -> list[str]:
    # A path that a program merely may edit is left out, since it may as well only read it.
    paths = [hazard.path for hazard in call.hazards if hazard.effect != Effect.EDIT]
    if _rewrites_files(call) or call.name == "patch":
        paths += call.args
    for removal in _removals(call):
        paths += _first_guarded_under(book, call, removal)
    return paths


def _removals(call: Call) -> list[Hazard]:
    if "mv" in (call.name, *call.verbs):
        return [Hazard(Effect.DELETE, os.path.join(call.cwd, word)) for word in call.args[:-1]]
    return [hazard for hazard in call.hazards if hazard.effect == Effect.DELETE]


def _rewrites_files(call: Call) -> bool:
    words = {call.name, *call.verbs, *call.args}
    is_tool = any(finding.rule == rules.BUILD for finding in call.findings)
    return is_tool and not words.isdisjoint(REWRITING) and words.isdisjoint(ONLY_CHECKING)


def _first_guarded_under(book: Rulebook, call: Call, removal: Hazard) -> list[str]:
    top = removal.path
    if os.path.islink(top) or not os.path.isdir(top):
        return []
    removal = Hazard(removal.effect, os.path.realpath(top), removal.names)
    try:
        folders = list(call.context.places.walk.under(removal.path, True, []))
    except ScanRanOut:
        call.flag(rules.UNKNOWN_VALUE, f"{top} has too many files to check against your rules")
        return []
    names = [f"{one.path[1:]}/{name}" for one in folders for name in one.files + one.folders]
    listing = os.fsencode("\0".join(names))
    for effect in TIGHTENING:
        for name in book.paths(effect, "Edit").guarded_in("/", listing):
            if removal.covers("/" + name):
                return ["/" + name]
    return []


def stop_tool(book: Rulebook, context: Context, tool: ToolCall, cwd: str) -> None:
    """Flags the rules that name the tool, and those that match a PowerShell command."""
    if tool.name == "Bash":
        return
    for effect in TIGHTENING:
        if rule := book.for_tool(effect, tool.name, tool.subject):
            call = Call(context, [tool.name, tool.subject[:PART_LIMIT]], cwd)
            call.findings.append(rule.finding(call.part))
    if tool.is_shell:
        for call in context.calls:
            if call.is_program:
                _stop_for_tool(book, tool, call)
    elif tool.is_powershell and tool.command:
        _stop_powershell(book, context, tool, cwd)


def _stop_powershell(book: Rulebook, context: Context, tool: ToolCall, cwd: str) -> None:
    for argv in powershell.commands_in(tool.command or ""):
        call = Call(context, argv, cwd)
        stop_command(book, call)
        _stop_for_tool(book, tool, call)
        accesses = ["Read"] if call.name.lower() in POWERSHELL_READERS else ["Read", "Edit"]
        for word in call.args:
            _stop_path(call, word.replace("\\", "/").lstrip(">"), accesses)


def _stop_for_tool(book: Rulebook, tool: ToolCall, call: Call) -> None:
    if rule := book.guarding_for_tool(tool.name, CommandWords(call.argv, call.verbs, call.args)):
        call.findings.append(rule.finding(call.part))


def _stop_path(call: Call, path: str, accesses: list[str]) -> None:
    if path.startswith(("~/", "$HOME/")):
        path = os.path.join(call.context.places.home, path.partition("/")[2])
    place = call.context.places.locate(path, call.cwd) if "\0" not in path else None
    for access in accesses:
        if place and (objection := call.context.policy.path_objection(call.part, access, place)):
            call.findings.append(objection)
