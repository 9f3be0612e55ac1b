"""Describes a tool call, and the rules that "always allow" would save, for a person to decide on."""

import difflib
import json
from typing import Any, NamedTuple

from bellhop.dialog import wording

DIFF_ROWS = 12
DIFF_LINE_LIMIT = 500  # Comparing more lines than this could take seconds.
RULES_LIMIT = 400
DESTINATIONS = {
    "session": "for this session",
    "localSettings": "in this project",
    "projectSettings": "in this project's shared settings",
    "userSettings": "in every project",
}


class Call(NamedTuple):
    action: str  # Completes "Claude wants to".
    shown: str
    whole: str = ""  # Only if `shown` leaves something out.
    approvable: bool = True


def describe(tool: str, tool_input: dict[str, Any]) -> Call:
    match tool, tool_input:
        case "Bash", {"command": str(command)}:
            outside = " OUTSIDE THE SANDBOX" if tool_input.get("dangerouslyDisableSandbox") else ""
            return _in_full(f"run this command{outside}", command)
        case "WebFetch", {"url": str(url)}:
            return _in_full("fetch this page", url)
        case "Read", {"file_path": str(path)}:
            return _in_full("read this file", path)
        case "Edit", {"file_path": str(path), "old_string": str(old), "new_string": str(new)}:
            everywhere = ", at every match" if tool_input.get("replace_all") else ""
            return _change(f"edit this file{everywhere}", path, old, new)
        case "Write", {"file_path": str(path), "content": str(content)}:
            return _change("write this file, replacing whatever is there", path, "", content)
    return _in_full(f"use {wording.line(tool, 100)}", json.dumps(tool_input, ensure_ascii=False)[1:-1])


def _in_full(action: str, subject: str) -> Call:
    marked = subject.rstrip("\n").replace("\n", " ↵\n")  # A line break starts a new command; a wrapped line does not.
    shown, fits = wording.excerpt(marked)
    return Call(action, shown) if fits else Call(action, wording.excerpt(marked, 8)[0], subject, approvable=False)


def _change(action: str, path: str, old: str, new: str) -> Call:
    shown_path, path_fits = wording.excerpt(path, wording.ROWS - DIFF_ROWS)
    diff = _diff(old, new).expandtabs(4)
    shown, fits = wording.excerpt(diff, DIFF_ROWS)
    rest = "" if fits else "This is only the start of the change. More… opens all of it."
    whole = "" if fits and path_fits else wording.paragraphs(path, diff)
    return Call(action, wording.paragraphs(shown_path, shown, rest), whole, approvable=path_fits)


def _diff(old: str, new: str) -> str:
    before, after = (part[: wording.DOCUMENT_LIMIT].split("\n") if part else [] for part in (old, new))
    # Texts that were cut may differ only past the cut, and comparing them would show no change.
    if len(before) + len(after) > DIFF_LINE_LIMIT or len(old) + len(new) > wording.DOCUMENT_LIMIT:
        rows = [*(f"-{row}" for row in before), *(f"+{row}" for row in after)]
    else:
        rows = list(difflib.unified_diff(before, after, n=1, lineterm=""))[3:]
    if rows[-1:] == ["+"] and not old:
        rows.pop()  # A new file's last line break.
    return "\n".join("⋮" if row.startswith("@@") else f"{row[0]} {row[1:]}" for row in rows)


def rules_to_save(suggestions: Any) -> tuple[list[dict[str, Any]], str]:
    """The client's suggested allow rules and their exact text. Its other suggestions would change the mode."""
    updates, sentences = [], []
    for suggestion in suggestions if isinstance(suggestions, list) else []:
        match suggestion:
            case {"type": "addRules", "behavior": "allow", "destination": str(place), "rules": [_, *_] as rules}:
                names = [_rule_text(rule) for rule in rules]
                if place in DESTINATIONS and all(names):
                    updates.append({"type": "addRules", "behavior": "allow", "destination": place, "rules": rules})
                    sentences.append(f"{', '.join(names)} {DESTINATIONS[place]}")
    exact = "; ".join(sentences)
    return (updates, wording.reveal(exact).replace("\n", "\\n")) if len(exact) <= RULES_LIMIT else ([], "")


def _rule_text(rule: Any) -> str:
    match rule:
        case {"toolName": str(tool), "ruleContent": str(content)}:
            return f"{tool}({content})"
        case {"toolName": str(tool)} if rule.get("ruleContent") is None:
            return tool
    return ""
