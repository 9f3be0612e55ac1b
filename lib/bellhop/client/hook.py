"""Runs a hook: an event on stdin, a reply on stdout. A failure never approves and never jams."""

import gc
import os
import sys

from bellhop.base import fast_json, log, paths, state, text
from bellhop.base.errors import BellhopError, suppress
from bellhop.base.hints import Callable, NoReturn
from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.client.replies import Reply

Handler = Callable[[Event], Reply | str | None]

INPUT_LIMIT = 64 * 1024 * 1024
# Hooks make paths of these fields, and resolving a path takes time by the square of its length.
NAME_FIELDS = (
    "cwd",
    "session_id",
    "session",
    "prompt_id",
    "agent_id",
    "transcript_path",
    "tool_name",
    "tool_use_id",
)
NAME_LIMIT = 4096
MESSAGE_LIMIT = 2000


def run(name: str, handle: Handler) -> NoReturn:
    """Prints what `handle` returns, a dict as JSON, and always exits 0."""
    try:
        if reply := answer(name, handle, sys.stdin.buffer.read(INPUT_LIMIT)):
            printed = reply if isinstance(reply, str) else fast_json.dumps(reply)
            with suppress(BrokenPipeError):
                sys.stdout.buffer.write(printed.encode(errors="replace") + b"\n")
                sys.stdout.flush()
    except Exception:
        log.error(name)
    finally:
        os._exit(0)  # An orderly shutdown of the interpreter would take a tenth of the whole run.


def answer(name: str, handle: Handler, data: bytes) -> Reply | str | None:
    """What `handle` makes of the event in `data`. A failure is logged, and the user is told."""
    try:
        event = _parse(data)
    except (ValueError, RecursionError, MemoryError) as error:
        limit = INPUT_LIMIT >> 20
        log.debug(name, f"the input is not an event, as JSON of at most {limit} MB: {error}")
        return None
    try:
        return handle(event)
    except BellhopError as error:
        log.debug(name, str(error))
        return tell_once(event, str(error))
    except Exception:
        log.error(name)
        advice = f"See {paths.hooks_file('debug.log')}, or run `bellhop doctor`."
        return tell_once(event, f"the {name} hook failed. {advice}")


def tell_once(event: Event, message: str) -> Reply:
    """A reply that shows `message` to the user, or an empty one if this session has seen it."""
    message = text.masked_start(message, MESSAGE_LIMIT)
    message = text.visible(text.shorten(message, MESSAGE_LIMIT))
    # The client shows no message from a PermissionRequest, so that does not count as telling.
    if event.session_id and event.name != "PermissionRequest":
        record = f"told-{event.session_id}"
        told = state.read(record)
        if message in told:
            return {}
        state.try_write(record, told | {message: True})
    return replies.tell_user(f"Bellhop: {message}")


def _parse(data: bytes) -> Event:
    gc.disable()  # JSON has no cycles, and looking for them among millions of values takes seconds.
    try:
        raw = fast_json.loads(data)
        gc.freeze()
    finally:
        gc.enable()
    if not isinstance(raw, dict):
        raise ValueError("it is not an object")
    for key in NAME_FIELDS:
        value = raw.get(key)
        if isinstance(value, str | list | dict) and len(value) > NAME_LIMIT:
            raise ValueError(f"its {key} is longer than {NAME_LIMIT}")
    return Event(raw)
