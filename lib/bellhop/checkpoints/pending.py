"""Ties a tool call's checkpoint to the event that comes when the call has ended."""

import os

from bellhop.base import state
from bellhop.base.errors import suppress
from bellhop.checkpoints import store
from bellhop.client.event import Event


def expect_end(event: Event, checkpoint_id: str) -> None:
    with state.lock_if_possible("checkpoints"):
        waiting = _waiting(event)
        waiting[_key(event)] = [checkpoint_id, event.agent_id, event.prompt_id]
        state.try_write(_name(event), waiting)


def end(event: Event) -> str:
    """The id of the checkpoint of a call that has ended. Empty if it has none."""
    with state.lock_if_possible("checkpoints"):
        waiting = _waiting(event)
        name, *_ = waiting.pop(_key(event), [""])
        if waiting:
            state.try_write(_name(event), waiting)
        else:
            with suppress(OSError):
                state.remove(_name(event))  # Without this file, `launch` starts no Python.
    return name


def _name(event: Event) -> str:
    return f"checkpoint-{event.session_id}"


def _key(event: Event) -> str:
    return event.call.id or store.hash_of([os.fsencode(ascii(event.call.subject))])


def _waiting(event: Event) -> dict[str, list[str]]:
    """The session's calls that have not ended. One from an earlier turn was refused."""
    waiting = {}
    for key, noted in state.read(_name(event)).items():
        match noted:
            case [str(), str(agent), str(prompt)]:
                is_stale = agent == event.agent_id and prompt != event.prompt_id
                if key == _key(event) or not is_stale:
                    waiting[key] = noted
    return waiting
