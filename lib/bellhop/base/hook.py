"""Runs a hook: an event on stdin, a reply on stdout. A failure never approves and never jams."""

import gc
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from bellhop.base import log, paths, state, text
from bellhop.base.errors import BellhopError
from bellhop.base.hints import Any, NoReturn

Event = dict[str, Any]
Reply = dict[str, Any]

INPUT_LIMIT = 64 * 1024 * 1024
# Hooks make paths of these fields, and resolving a path takes time by the square of its length.
NAMES = ("cwd", "session_id", "session", "prompt_id", "agent_id", "transcript_path", "tool_name")
NAME_LIMIT = 4096
MESSAGE_LIMIT = 2000
SUBJECTS = ("command", "file_path", "notebook_path", "url", "query", "pattern", "plan")


def run(name: str, handle: Callable[[Event], Reply | str | None]) -> NoReturn:
    """Prints what `handle` returns, a dict as JSON, and always exits 0."""
    try:
        if reply := answer(name, handle, sys.stdin.buffer.read(INPUT_LIMIT)):
            printed = reply if isinstance(reply, str) else json.dumps(reply)
            with suppress(BrokenPipeError):
                sys.stdout.buffer.write(printed.encode(errors="replace") + b"\n")
                sys.stdout.flush()
    except Exception:
        log.error(name)
    finally:
        os._exit(0)  # An orderly shutdown of the interpreter would take a tenth of the whole run.


def answer(
    name: str, handle: Callable[[Event], Reply | str | None], data: bytes
) -> Reply | str | None:
    try:
        event = _parse(data)
    except (ValueError, RecursionError, MemoryError) as error:
        log.debug(
            name, f"the input is not an event, as JSON of at most {INPUT_LIMIT >> 20} MB: {error}"
        )
        return None
    try:
        return handle(event)
    except BellhopError as error:
        log.debug(name, str(error))
        return tell_once(event, str(error))
    except Exception:
        log.error(name)
        return tell_once(
            event,
            f"the {name} hook failed. See {paths.hooks_file('debug.log')}, or run `bellhop doctor`.",
        )


def _parse(data: bytes) -> Event:
    gc.disable()  # JSON has no cycles, and looking for them among millions of values takes seconds.
    try:
        event = json.loads(data)
        gc.freeze()
    finally:
        gc.enable()
    if not isinstance(event, dict):
        raise ValueError("it is not an object")
    for key in NAMES:
        if isinstance(value := event.get(key), str | list | dict) and len(value) > NAME_LIMIT:
            raise ValueError(f"its {key} is longer than {NAME_LIMIT}")
    return event


def tell_once(event: Event, message: str) -> Reply:
    """A reply that shows `message` to the user, or an empty one if this session has seen it."""
    message = text.visible(text.shorten(message, MESSAGE_LIMIT))
    # The client shows no message from a PermissionRequest, so that does not count as telling.
    if (
        isinstance(session := event.get("session_id"), str)
        and event.get("hook_event_name") != "PermissionRequest"
    ):
        told = state.read(f"told-{session}")
        if message in told:
            return {}
        with suppress(OSError):
            state.write(f"told-{session}", told | {message: True})
    return {"systemMessage": f"Bellhop: {message}"}


def project_dir(event: Event) -> str:
    try:
        return os.environ.get("CLAUDE_PROJECT_DIR") or str(event.get("cwd") or os.getcwd())
    except FileNotFoundError:
        return "/"  # The working directory is deleted, and the root is nobody's project.


def project_name(event: Event) -> str:
    return os.path.basename(project_dir(event).rstrip("/")) or "/"


def describe_call(event: Event) -> str:
    """The part of a tool's input that tells a person what the call is about. It is not masked."""
    tool_input = event.get("tool_input")
    if isinstance(tool_input, dict) and not str(event.get("tool_name")).startswith("mcp__"):
        for key in SUBJECTS:
            if isinstance(subject := tool_input.get(key), str):
                return subject
    return json.dumps(tool_input, ensure_ascii=False)


def is_headless() -> bool:
    """Whether the client runs under `claude -p`, where nobody is there to answer."""
    return os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "0"
