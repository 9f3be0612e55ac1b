"""Describes a tool call for a person to decide on."""

import difflib
import json
from contextlib import suppress
from typing import NamedTuple

from bellhop.base import files
from bellhop.base.errors import BellhopError
from bellhop.client.edits import FileEdit, edit_in
from bellhop.client.event import ToolCall
from bellhop.guard.paths import protected
from bellhop.prompts import showing
from bellhop.prompts.showing import Masked

DIFF_LINE_LIMIT = 500  # Comparing more lines than this could take seconds.


class CallDescription(NamedTuple):
    action: str  # Completes "Claude wants to".
    subject: Masked  # The command, the address, the path or the tool's input.
    diff: Masked = Masked("")


def describe(call: ToolCall) -> CallDescription:
    if call.command is not None:
        return CallDescription(_running(call), showing.mask(call.command))
    if edit := edit_in(call):
        diff = showing.mask(_diff(edit.old, edit.new).expandtabs(4), source=_surroundings(edit))
        return CallDescription(_editing(edit), showing.mask(edit.path), diff)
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


def _surroundings(edit: FileEdit) -> str:
    """The text in which to look for secrets. A diff may leave out the lines that give one away."""
    before, after = edit.old, edit.new
    if before and protected.is_secret(edit.path):
        # In such a file, an edit can be of a bare value, whose name only the file has.
        with suppress(BellhopError, ValueError):
            stored = files.read_text(edit.path)
            if edit.old in stored and len(stored) <= showing.LIMIT:
                before, after = stored, stored.replace(edit.old, edit.new[: showing.LIMIT], 1)
    return f"{before}\n{after}"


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
