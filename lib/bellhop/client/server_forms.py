"""The forms that an MCP server puts to the user. No PermissionRequest comes before one."""

from bellhop.client.event import Event, text_field
from bellhop.client.replies import Reply

EVENT = "Elicitation"


def is_asked(event: Event) -> bool:
    return event.name == EVENT


def describe(event: Event) -> str:
    """The server and its question. It is not masked."""
    return f"{text_field(event.raw, 'mcp_server_name')} asks: {event.message}"


def cancel() -> Reply:
    """Tells the server that the form was closed, and that the user made no choice."""
    return {"hookSpecificOutput": {"hookEventName": EVENT, "action": "cancel"}}
