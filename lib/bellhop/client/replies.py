"""What a hook can tell the client. Replies of different kinds can be joined with `|`."""

from bellhop.base.hints import Any

Reply = dict[str, Any]


def tool_decision(decision: str, reason: str) -> Reply:
    """For PreToolUse: allow, ask or deny."""
    return _specific("PreToolUse", permissionDecision=decision, permissionDecisionReason=reason)


def allow_request(
    updated_input: dict[str, Any] | None = None, updated_permissions: list[Any] | None = None
) -> Reply:
    """For PermissionRequest. The client ignores it for a question or a plan without its input."""
    decision: dict[str, Any] = {"behavior": "allow"}
    if updated_input is not None:
        decision["updatedInput"] = updated_input
    if updated_permissions:
        decision["updatedPermissions"] = updated_permissions
    return _specific("PermissionRequest", decision=decision)


def deny_request(message: str, interrupt: bool = False) -> Reply:
    """For PermissionRequest. Claude reads `message`, and `interrupt` also ends its turn."""
    decision: dict[str, Any] = {"behavior": "deny", "message": message}
    if interrupt:
        decision["interrupt"] = True
    return _specific("PermissionRequest", decision=decision)


def answer_questions(asked: dict[str, Any], answers: dict[str, str]) -> Reply:
    """For the PermissionRequest of a question: `asked` is its input, and `answers` by question."""
    return allow_request(asked | {"answers": answers})


def tell_claude(event_name: str, context: str) -> Reply:
    """Adds text to what the model sees. On Stop, that sends Claude back to work."""
    return _specific(event_name, additionalContext=context)


def tell_user(message: str) -> Reply:
    """Shows a line in the terminal. The client shows none from a PermissionRequest."""
    return {"systemMessage": message}


def write_to_terminal(sequence: str) -> Reply:
    """Has the client send an escape sequence to its terminal."""
    return {"terminalSequence": sequence}


def decision_in(reply: Reply) -> str:
    """allow, ask or deny, from a reply to either permission event; or pass, if it has none."""
    output = reply.get("hookSpecificOutput", {})
    return str(
        output.get("permissionDecision") or output.get("decision", {}).get("behavior", "pass")
    )


def reason_in(reply: Reply) -> str:
    """The reason that was given with a decision."""
    output = reply.get("hookSpecificOutput", {})
    return str(
        output.get("permissionDecisionReason") or output.get("decision", {}).get("message", "")
    )


def message_in(reply: Reply) -> str:
    """The line that a reply shows to the user."""
    return str(reply.get("systemMessage", ""))


def sequence_in(reply: Reply) -> str:
    """The escape sequence that a reply sends to the terminal."""
    return str(reply.get("terminalSequence", ""))


def _specific(event_name: str, **fields: object) -> Reply:
    return {"hookSpecificOutput": {"hookEventName": event_name, **fields}}
