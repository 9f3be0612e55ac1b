"""Every tool but the shells: the paths of the file tools, and the user's rules for the rest."""

import os

from bellhop.base.text import is_ordinary
from bellhop.client.event import ToolCall
from bellhop.guard import powershell_commands, rules
from bellhop.guard.paths import protected
from bellhop.guard.paths.places import fold
from bellhop.guard.rulekit import access, writes
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

READING_TOOLS = ("Read", "Grep", "Glob")
MAX_GLOBS = 1000


def examine(call: Call, tool: ToolCall) -> None:
    policy = call.context.policy
    needs_an_answer = tool.is_question or tool.is_plan or tool.is_powershell
    if tool.is_file_tool:
        _examine_file_tool(call, tool)
    elif not needs_an_answer and (approval := policy.tool_approval(call.part, *call.argv)):
        call.findings.append(approval)
    elif policy.is_judged(tool.name):
        call.flag(rules.UNKNOWN, tool.name)
    else:
        call.flag(rules.OTHER_TOOL, tool.name)
    if tool.is_powershell and tool.command:
        powershell_commands.examine(call, tool.command)


def _examine_file_tool(call: Call, tool: ToolCall) -> None:
    given = tool.path or ""
    if not given or not is_ordinary(given) or given != given.strip():
        call.flag(rules.UNKNOWN_VALUE, "the path")
    if given.strip() and set(given).isdisjoint(values.RESERVED):
        _examine_path(call, os.path.expanduser(given.strip()), tool)  # The client trims it.
    if not call.findings:
        call.flag(rules.OTHER_TOOL, tool.name)


def _examine_path(call: Call, path: str, tool: ToolCall) -> None:
    if tool.name in READING_TOOLS:
        call.flag(rules.READ, tool.name)
    for spelling in _spellings(call, path):
        if tool.name in ("Read", "Grep"):
            access.read(call, spelling)
        elif tool.name != "Glob":
            writes.write(call, spelling)
    if tool.name == "Grep":
        _examine_grep(call, path, tool)


def _spellings(call: Call, path: str) -> list[str]:
    """The client drops `..` before it follows links, and the system does so after."""
    if ".." in path and values.is_known(call.cwd):
        return [path, os.path.normpath(os.path.join(call.cwd, path))]
    return [path]


def _examine_grep(call: Call, path: str, tool: ToolCall) -> None:
    """The client runs ripgrep, hidden files included."""
    written = tool.file_glob[:MAX_GLOBS]
    names = fold(written).replace(",", " ").split()
    if any(protected.is_secret(name.strip("*{}")) for name in names if name[0] != "!"):
        call.flag(rules.SECRET if tool.shows_matches else rules.USE_SECRET, written)
    if not tool.shows_matches:
        call.reflag(rules.SECRET, rules.USE_SECRET)  # It lists names, or counts.
        return
    from bellhop.guard.programs import search  # The other tools need no table.

    globs = written.split() if "{" in written else written.replace(",", " ").split()
    options = ["--hidden", *(f"--glob={glob}" for glob in globs)]
    if tool.file_type:
        options.append(f"--type={tool.file_type}")
    for spelling in _spellings(call, path):
        call.args = [*options, "-e", tool.pattern, "--", spelling]
        search.grep(call)
