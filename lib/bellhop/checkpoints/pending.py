"""Ties a tool call's checkpoint to the event that comes when the call has ended."""

import os

from bellhop.base import state, text
from bellhop.base.errors import suppress
from bellhop.checkpoints import finish, record, store
from bellhop.checkpoints.finish import Losses
from bellhop.checkpoints.record import Checkpoint
from bellhop.client import replies, results
from bellhop.client.event import Event
from bellhop.client.replies import Reply

NAMES_SHOWN = 3


def expect_end(event: Event, checkpoint: Checkpoint) -> None:
    with state.lock_if_possible("checkpoints"):
        waiting = _waiting(event)
        waiting[_key(event)] = [checkpoint.id, event.agent_id, event.prompt_id]
        state.try_write(_name(event), waiting)


def handle_end(event: Event) -> Reply:
    """Finishes the call's checkpoint, and tells the user if work was lost."""
    with state.lock_if_possible("checkpoints"):
        waiting = _waiting(event)
        name, *_ = waiting.pop(_key(event), [""])
        if waiting:
            state.try_write(_name(event), waiting)
        else:
            with suppress(OSError):
                state.remove(_name(event))  # Without this file, `launch` starts no Python.
    checkpoint = record.load(name)
    if not checkpoint or checkpoint.is_finished:
        return {}
    if results.went_to_background(event):
        checkpoint.is_background = True
        checkpoint.save()
        return {}
    losses = finish.finish(checkpoint, event.duration)
    if not losses.paths and not losses.stashes:
        return {}
    lost = text.one_line(_describe(losses, checkpoint.project))
    advice = f"`bellhop undo {checkpoint.id}` brings it back."
    return replies.tell_user(f"Bellhop: that command {lost}. {advice}")


def _describe(losses: Losses, project: str) -> str:
    if not losses.paths:
        return "dropped a stash" if losses.stashes == 1 else f"dropped {losses.stashes} stashes"
    names = ", ".join(path.removeprefix(project + "/") for path in losses.paths[:NAMES_SHOWN])
    if len(losses.paths) > NAMES_SHOWN:
        names += f" and {len(losses.paths) - NAMES_SHOWN:,} more"
    return f"removed uncommitted work ({names})"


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
