"""Describes a tool call for a person to decide on."""

import difflib
import json
import re
from typing import NamedTuple

from bellhop.base import secrets
from bellhop.client.edits import FileEdit, edit_in
from bellhop.client.event import ToolCall
from bellhop.guard.paths import protected
from bellhop.prompts import showing
from bellhop.prompts.showing import Masked

DIFF_LINE_LIMIT = 500  # Comparing more lines than this could take seconds.
NAME_AND_VALUE = r'(. +(?:export )?"?[\w.-]{1,40}"? ?[=:] ?)([^=].*)'
SHORT_VALUE = 5


class CallDescription(NamedTuple):
    action: str  # Completes "Claude wants to".
    subject: Masked  # The command, the address, the path or the tool's input.
    diff: Masked = Masked("")


def describe(call: ToolCall) -> CallDescription:
    if call.command is not None:
        return CallDescription(_running(call), showing.mask(call.command))
    if edit := edit_in(call):
        return CallDescription(_editing(edit), showing.mask(edit.path), _masked_diff(edit))
    if call.name == "WebFetch":
        return CallDescription("fetch this page", showing.mask(call.subject))
    if call.name == "Read":
        return CallDescription("read this file", showing.mask(call.subject))
    fields = json.dumps(call.input, ensure_ascii=False)[1:-1]
    return CallDescription(f"use {showing.line(call.name, 100)}", showing.mask(fields))


def _running(call: ToolCall) -> str:
    action = "run this PowerShell command" if call.is_powershell else "run this command"
    if call.runs_in_background:
        action += " in the background"
    if call.leaves_sandbox:
        action += " OUTSIDE THE SANDBOX"
    return action


def _editing(edit: FileEdit) -> str:
    if edit.replaces_file:
        return "write this file, replacing whatever is there"
    if edit.at_every_match:
        return "edit this file, at every match"
    return "edit this file"


def _masked_diff(edit: FileEdit) -> Masked:
    """Among secrets, any value may be one, and a diff can leave out the name that would tell."""
    diff = showing.mask(_diff(edit.old, edit.new).expandtabs(4))
    if not (protected.is_secret(edit.path) or "PRIVATE KEY-----" in edit.old):
        return diff
    bare = "\n".join(map(_without_value, diff.text.split("\n")))
    return Masked(bare, diff.is_cut, hides_more=diff.hides_more or bare != diff.text)


def _without_value(row: str) -> str:
    """Keeps a row's name, and its value if that is masked already or is as short as `8080`."""
    if not any(char.isalnum() for char in row):
        return row
    if not (named := re.fullmatch(NAME_AND_VALUE, row)):
        return row[:2] + secrets.MASK
    name, value = named.groups()
    if secrets.MASK in value or len(value) <= SHORT_VALUE:
        return row
    return name + secrets.MASK


def _diff(old: str, new: str) -> str:
    before, after = _lines(old), _lines(new)
    if not old and after[-1:] == [""]:
        after.pop()  # A new file's last line break.
    # Texts that were cut may differ only past the cut, and comparing them would show no change.
    if len(before) + len(after) > DIFF_LINE_LIMIT or len(old) + len(new) > showing.LIMIT:
        rows = [f"-{row}" for row in before] + [f"+{row}" for row in after]
    else:
        rows = list(difflib.unified_diff(before, after, n=1, lineterm=""))[3:]
    return "\n".join(map(_spaced, rows))


def _lines(content: str) -> list[str]:
    if not content:
        return []
    return content[: 2 * showing.LIMIT].split("\n")


def _spaced(row: str) -> str:
    if row.startswith("@@"):
        return "⋮"
    return f"{row[0]} {row[1:]}"
