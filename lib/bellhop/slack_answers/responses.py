"""Picks out what the one configured user has done to a message. Nobody else counts."""

import re
from typing import Any, NamedTuple

# Slack marks a message with one of these when an app posted it, even in a user's name.
APP_FIELDS = ("bot_id", "app_id", "bot_profile")
TYPED_SUBTYPES = (None, "thread_broadcast", "file_share")


class UserResponse(NamedTuple):
    reactions: set[str]
    replies: list[str]  # Oldest first.


def read(reactions: dict[str, Any], thread: dict[str, Any], user: str, ts: str) -> UserResponse:
    """From Slack's answers to `reactions.get` and `conversations.replies` for the message `ts`."""
    typed = [
        as_typed(each["text"]) for each in _listed(thread, "messages") if _counts(each, user, ts)
    ]
    tapped = {
        str(reaction.get("name"))
        for reaction in _listed(reactions.get("message"), "reactions")
        if isinstance(reaction.get("users"), list) and user in reaction["users"]
    }
    return UserResponse(tapped, [reply for reply in typed if reply])


def as_typed(text: str) -> str:
    """Undoes what Slack does to typed text: it wraps links, and escapes three characters."""
    unwrapped = re.sub(r"<([^<>|]*)(?:\|([^<>]*))?>", _link_as_typed, text)
    return unwrapped.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def is_word(reply: str, word: str) -> bool:
    """A phone adds a capital letter, and often a full stop."""
    return reply.casefold().strip(" .!`") == word


def _link_as_typed(link: re.Match[str]) -> str:
    """Slack makes `<http://a.com|a.com>` of `a.com`. Any other label would lose the address."""
    address, label = link[1], link[2] or link[1]
    if address in (label, f"http://{label}", f"https://{label}", f"mailto:{label}", f"tel:{label}"):
        return label
    return f"{label} ({address})"


def _counts(message: dict[str, Any], user: str, ts: str) -> bool:
    is_reply = message.get("thread_ts") == ts and message.get("ts") != ts
    is_typed = message.get("subtype") in TYPED_SUBTYPES and isinstance(message.get("text"), str)
    is_from_app = any(map(message.get, APP_FIELDS))
    if message.get("user") != user or not (is_reply and is_typed) or is_from_app:
        return False
    # An app that acts for the user can edit their reply, and Slack does not say that an app did.
    return not (message.get("edited") and is_word(as_typed(message["text"]), "yes"))


def _listed(value: object, key: str) -> list[dict[str, Any]]:
    items = value.get(key) if isinstance(value, dict) else None
    if not isinstance(items, list):
        return []
    return [item for item in items if isinstance(item, dict)]
