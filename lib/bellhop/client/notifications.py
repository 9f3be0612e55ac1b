"""What the client's Notification events, and its reasons for waiting, are about."""

from bellhop.client.event import Event
from bellhop.client.sessions import Session

PROMPT_LAG_SECONDS = 6  # A prompt's notification comes this long after the prompt.
TOPICS = {
    "permission_prompt": "prompt",  # Questions and plans too. It does not name the tool.
    "idle_prompt": "idle",
    "worker_permission_prompt": "permission",
    "elicitation_dialog": "question",
    "elicitation_url_dialog": "question",
    "agent_needs_input": "question",
}
# A PermissionRequest comes before these. None comes before, say, a sandbox's request for a host.
WAITS_WITH_A_REQUEST = ("permission prompt", "input needed")


def topic(event: Event) -> str:
    """prompt, idle, permission, question or waiting. Empty for any other notification."""
    if event.notification_type == "permission_prompt" and "sandboxed command" in event.message:
        return "waiting"  # It has a prompt's type, but no PermissionRequest comes before it.
    return TOPICS.get(event.notification_type, "")


def waits_without_request(session: Session) -> bool:
    """Whether the client waits for something that no PermissionRequest has announced."""
    if not (session.is_waiting and session.waiting_for):
        return False
    return session.waiting_for not in WAITS_WITH_A_REQUEST
