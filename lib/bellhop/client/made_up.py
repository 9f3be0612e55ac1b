"""Tool calls that nobody made, for trying the guard on them."""

from bellhop.client.event import COMMAND_TOOLS, PATH_FIELDS, ToolCall

FIELD_FOR_TOOL = {"WebFetch": "url", "WebSearch": "query"}
KNOWN_TOOLS = (*COMMAND_TOOLS, *PATH_FIELDS, *FIELD_FOR_TOOL)


def call_of(tool: str, subject: str) -> ToolCall:
    """A call of `tool` about a command, a path or an address. A Grep shows every line."""
    if tool in COMMAND_TOOLS:
        return ToolCall(tool, {"command": subject})
    if tool == "Grep":
        return ToolCall(tool, {"path": subject, "pattern": ".", "output_mode": "content"})
    if tool in PATH_FIELDS:
        return ToolCall.on_path(tool, subject)
    if tool in FIELD_FOR_TOOL:
        return ToolCall(tool, {FIELD_FOR_TOOL[tool]: subject})
    return ToolCall(tool, {})
