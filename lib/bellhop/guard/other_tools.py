"""Every tool but Bash: the paths of the file tools, and the user's rules for the rest."""

import os

from bellhop.base.hints import Any
from bellhop.guard import rules
from bellhop.guard.paths import protected
from bellhop.guard.rulekit import access, writes
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

PATH_KEYS = {
    **dict.fromkeys(("Read", "Write", "Edit", "MultiEdit"), "file_path"),
    **dict.fromkeys(("Grep", "Glob"), "path"),
    "NotebookEdit": "notebook_path",
}
NEED_AN_ANSWER = ("AskUserQuestion", "ExitPlanMode")


def examine(call: Call, tool_input: dict[str, Any]) -> None:
    tool, subject = call.argv
    policy = call.context.policy
    if objection := policy.objection(call.part, tool, subject):
        call.findings.append(objection)
    elif tool in PATH_KEYS:
        _file_tool(call, tool, tool_input)
    elif tool not in NEED_AN_ANSWER and (approval := policy.approval(call.part, tool, subject)):
        call.findings.append(approval)
    elif policy.is_judged(tool):
        call.flag(rules.UNKNOWN, tool)
    else:
        call.flag(rules.OTHER_TOOL, tool)


def _file_tool(call: Call, tool: str, tool_input: dict[str, Any]) -> None:
    path = tool_input.get(PATH_KEYS[tool]) or ("." if tool in ("Grep", "Glob") else None)
    if not isinstance(path, str) or not path.isprintable() or path != path.strip():
        call.flag(rules.UNKNOWN_VALUE, "the path")
        return
    path = os.path.expanduser(path)
    if tool in ("Read", "Grep", "Glob"):
        call.flag(rules.READ, tool)
    # The client drops `..` before it follows links, and the system does so after.
    for spelling in {
        path,
        os.path.normpath(os.path.join(call.cwd, path)) if values.is_known(call.cwd) else path,
    }:
        if tool in ("Read", "Grep"):
            access.read(call, spelling)
        elif tool != "Glob":
            writes.write(call, spelling)
    if tool == "Grep":
        _grep(call, path, tool_input)
    if not call.findings:
        call.flag(rules.OTHER_TOOL, tool)


def _grep(call: Call, path: str, tool_input: dict[str, Any]) -> None:
    """The client runs ripgrep, hidden files included."""
    from bellhop.guard.programs import search

    globs = str(tool_input.get("glob") or "")[:1000]
    if any(
        protected.is_secret(name.strip("*{}"))
        for name in globs.lower().replace(",", " ").split()
        if name[0] != "!"
    ):
        call.flag(rules.SECRET, globs)
    if tool_input.get("output_mode") == "content":
        names = globs.split() if "{" in globs else globs.replace(",", " ").split()
        call.args = [
            "--hidden",
            *(f"--glob={name}" for name in names),
            "-e",
            str(tool_input.get("pattern")),
            "--",
            path,
        ]
        call.args[:0] = [f"--type={tool_input['type']}"] if tool_input.get("type") else []
        search.grep(call)
