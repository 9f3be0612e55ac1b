"""What the client says about a tool call that has ended."""

from bellhop.client.event import Event, field

AFTER_EVENTS = ("PostToolUse", "PostToolUseFailure")


def is_after_call(event: Event) -> bool:
    return event.name in AFTER_EVENTS


def went_to_background(event: Event) -> bool:
    """Whether the command still runs. A slow one can be moved there after it has started."""
    return bool(field(event.raw, "tool_response", "backgroundTaskId"))
