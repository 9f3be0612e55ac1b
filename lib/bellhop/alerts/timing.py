"""What the client is doing while the hook runs, which decides how long the hook may stay."""

from bellhop.alerts.events import is_request
from bellhop.client.event import Event


def is_subagents_request(event: Event) -> bool:
    """The client draws a background subagent's prompt only after its hooks have ended."""
    return is_request(event) and bool(event.agent_id)


def holds_up_claude(event: Event) -> bool:
    """Whether the client waits for this hook."""
    if is_request(event):
        return is_subagents_request(event)
    return event.name != "Notification"


def is_mid_turn(event: Event) -> bool:
    """Whether Claude has more work to do as soon as this hook ends."""
    return event.name == "PermissionDenied" or is_subagents_request(event)
