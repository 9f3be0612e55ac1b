"""The parts of `bellhop slack setup --answers`: the app to make, and a check that it works."""

import json
import re
from typing import Any

from bellhop.base.errors import BellhopError
from bellhop.slack import answering, api, messages
from bellhop.slack.credential import Login

# Each method that answers use, and the scope that it takes.
SCOPES = {
    "chat.postMessage": "chat:write",
    "conversations.open": "im:write",
    "conversations.replies": "im:history",
    "reactions.add": "reactions:write",
    "reactions.get": "reactions:read",
}
MANIFEST = {
    "display_information": {"name": "Bellhop"},
    "features": {
        "bot_user": {"display_name": "Bellhop"},
        # Without these, Slack does not let the user reply to the app.
        "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
    },
    "oauth_config": {"scopes": {"bot": sorted(SCOPES.values())}},
}
GREETING = (
    "Bellhop will ask you here when Claude needs you and you are away. "
    "Answer with a reaction, or in the message's thread."
)


def instructions() -> str:
    return f"""\
From now on, once you are away, calls, questions and plans will be sent to Slack, with their
secrets masked. Whoever can use your Slack account can then approve them.

1. At https://api.slack.com/apps, create an app of your own from this manifest:

{json.dumps(MANIFEST, indent=2)}

2. Install it to your workspace, and copy its Bot User OAuth Token, which starts with xoxb-.
3. In Slack, open your profile and choose Copy member ID from its menu."""


def require_bot(login: Login) -> None:
    if not answering.is_bot(login):
        raise BellhopError("answers need a bot token, which starts with xoxb-. Nothing was saved.")


def connect(login: Login, member_id: str) -> Login:
    """Tries each method once, and returns the credential that takes this member's answers."""
    member = member_id.strip().upper()
    require_bot(login)
    if not re.fullmatch(r"[UW][A-Z0-9]+", member):
        raise BellhopError(
            "a member ID looks like U012AB3CD. In Slack, open your profile and choose "
            "Copy member ID from its menu. Nothing was saved."
        )
    if _try(login, "auth.test").get("user_id") == member:
        raise BellhopError("that is the app's own member ID. Give yours. Nothing was saved.")
    channel = str(_try(login, "conversations.open", users=member).get("channel", {}).get("id"))
    ts = _try(login, "chat.postMessage", channel=channel, **messages.compose(GREETING)).get("ts")
    _try(login, "reactions.add", channel=channel, timestamp=ts, name="wave")
    _try(login, "reactions.get", channel=channel, timestamp=ts)
    _try(login, "conversations.replies", channel=channel, ts=ts)
    return login._replace(channel=login.channel or channel, answers_from=member, answers_in=channel)


def _try(login: Login, method: str, **arguments: Any) -> dict[str, Any]:
    try:
        return api.call(login, method, **arguments)
    except api.CallFailed as failure:
        problem = str(failure)
        if failure.error == "missing_scope" and method in SCOPES:
            problem = f"the app lacks the scope {SCOPES[method]}. Add it, and reinstall the app."
        if failure.error == "user_not_found":
            problem = "the app's workspace has no member with that ID."
        raise BellhopError(f"{problem} Nothing was saved.") from None
