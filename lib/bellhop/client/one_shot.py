"""Puts one question to a model through the client, so that the user's own login serves."""

import json
import os
from collections.abc import Callable
from typing import Any, NamedTuple

from bellhop.base import fast_json
from bellhop.client import process
from bellhop.client.event import text_field

STATUS_SECONDS = 20
# The client keeps this from its hooks, and the others too when it is told to scrub.
ALWAYS_WITHHELD = ["CLAUDE_CODE_OAUTH_TOKEN"]
WITHHELD_WHEN_SCRUBBED = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"]


class ModelReply(NamedTuple):
    fields: object = None  # What the model gave for the schema. None after any failure.
    complaint: str = ""
    is_logged_out: bool = False


def ask_model(
    model: str,
    instructions: str,
    question: str,
    schema: dict[str, Any],
    timeout: float,
    cancel: Callable[[], bool] | None = None,
) -> ModelReply:
    """Runs with no tools, hooks, CLAUDE.md or transcript, and outside any project."""
    args = ["-p", "--safe-mode", "--model", model, "--tools", "", "--no-session-persistence"]
    args += ["--system-prompt", instructions]
    args += ["--output-format", "json", "--json-schema", json.dumps(schema)]
    result = process.run(args, timeout, stdin=question, cancel=cancel)
    printed = fast_json.load_object(result.out.encode())
    complaint = text_field(printed, "result") or result.err
    if result.code == 0 and not printed.get("is_error"):
        return ModelReply(printed.get("structured_output"), complaint)
    was_refused = printed.get("api_error_status") == 401 or "/login" in complaint
    return ModelReply(None, complaint, was_refused or printed.get("api_error") == "no_credential")


def withheld_from_hooks() -> list[str]:
    """The login variables that are set here, but that a hook would not get."""
    names = list(ALWAYS_WITHHELD)
    if os.environ.get("CLAUDE_CODE_SUBPROCESS_ENV_SCRUB", "0").lower() not in ("", "0", "false"):
        names += WITHHELD_WHEN_SCRUBBED
    return [name for name in names if os.environ.get(name)]


def hook_is_logged_out() -> bool:
    """Whether a client that a hook starts would find no login. It sends no request."""
    blanked = dict.fromkeys(withheld_from_hooks(), "")
    result = process.run(["auth", "status"], STATUS_SECONDS, env=blanked)
    return fast_json.load_object(result.out.encode()).get("loggedIn") is False
