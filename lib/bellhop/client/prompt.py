"""Notices that a prompt was answered in the terminal, of which the client tells a hook nothing."""

import os
import time
from typing import Any

from bellhop.base import processes
from bellhop.base.errors import suppress
from bellhop.client import process, sessions, transcript
from bellhop.client.event import SUBJECT_FIELDS, Event, ToolCall, list_field

LOOK_BACK_BYTES = 1024 * 1024
# The client sends all of these with a prompt, and a person who pipes in a call types none.
CLIENT_FIELDS = {"session_id", "hook_event_name", "permission_mode", "permission_suggestions"}


def is_prompt(event: Event) -> bool:
    """Whether this is a well-formed PermissionRequest. One piped in by hand need not say so."""
    call = event.call
    if not call.is_valid or event.raw.get("hook_event_name") not in ("PermissionRequest", None):
        return False
    return call.is_mcp or all(isinstance(call.input.get(key) or "", str) for key in SUBJECT_FIELDS)


def is_by_hand(event: Event) -> bool:
    """Whether a person piped this call in to try a hook, so that no client acts on the answer."""
    return CLIENT_FIELDS.isdisjoint(event.raw)


def has_scheduled_prompts(event: Event) -> bool:
    """On Stop: whether the session has set itself a timer, as `/loop` does."""
    return bool(list_field(event.raw, "session_crons"))


def was_typed_after(event: Event, moment: float) -> bool:
    """On UserPromptSubmit: whether a person sent this message, and did so after `moment`.

    A scheduled prompt looks the same as a typed one. Only the client's status tells them apart.
    """
    if event.is_task_report or process.is_headless():
        return False
    session = sessions.own()
    return not session.status_since or session.prompted_at > moment


class TerminalPrompt:
    """The terminal's side of one prompt. Make it early: only what happens later counts."""

    def __init__(self, event: Event, started: float) -> None:
        self.event = event
        self.started = started
        self.asked_at = started  # Unlike `started`, this never moves.
        self.parent = os.getppid()
        self.seen_waiting = False
        self.calls: dict[str, ToolCall] = {}  # Those in the transcript that have no result yet.
        self.path = event.transcript_path
        if event.agent_id:
            session_folder = self.path.removesuffix(".jsonl")
            self.path = f"{session_folder}/subagents/agent-{event.agent_id}.jsonl"
        self.position = 0
        with suppress(OSError, ValueError):
            self.position = max(os.path.getsize(self.path) - LOOK_BACK_BYTES, 0)
        self._transcript_moved_on()
        self._status_moved_on()

    def is_answered(self) -> bool:
        """Starts no program, so it can be asked often. It may say yes only once."""
        if not self.event.session_id:
            return False
        return self._status_moved_on() or self._transcript_moved_on()

    def is_orphaned(self) -> bool:
        """Whether the client, or whatever else started this hook, has ended."""
        if not self.event.session_id:
            return False
        client = process.client_pid()
        return os.getppid() != self.parent or bool(client and not processes.is_running(client))

    def forget_status(self) -> None:
        """The client has one status for all its prompts. Call this when another one moves it."""
        self.seen_waiting = False
        self.started = time.time() + 1

    def _status_moved_on(self) -> bool:
        """The quick sign."""
        if self.event.agent_id:
            return False  # A subagent's prompt is not drawn yet, so the status is about another.
        session = sessions.own()
        self.seen_waiting |= session.is_waiting
        if session.is_waiting or not session.status_since:
            return False
        came_and_went = bool(self.event.call.name) and session.status_since > self.started
        return self.seen_waiting or came_and_went

    def _transcript_moved_on(self) -> bool:
        """The sure sign, but an allowed call has no result until it has finished."""
        message_is_queued = False
        results = []
        for line in self._new_lines():
            match line:
                case {"type": "queue-operation", "operation": "enqueue"}:
                    message_is_queued = True
                case {"message": {"content": list(blocks)}}:
                    is_earlier = 0 < transcript.made_at(line) < self.asked_at
                    results += self._note_calls(blocks, is_earlier)
        if message_is_queued and self.event.name == "Stop":
            return True
        return bool(results) and self._take_results(results)

    def _note_calls(self, blocks: list[Any], is_earlier: bool) -> list[str]:
        """Keeps track of the calls in `blocks`, and returns the ids of the new results."""
        results = []
        for block in blocks:
            match block:
                case {"type": "tool_use", "id": str(call_id)}:
                    self.calls[call_id] = ToolCall(block.get("name"), block.get("input"))
                case {"type": "tool_result", "tool_use_id": str(call_id)} if is_earlier:
                    self.calls.pop(call_id, None)  # Such as the same call, denied just before.
                case {"type": "tool_result"}:
                    results.append(str(block.get("tool_use_id")))
        return results

    def _take_results(self, results: list[str]) -> bool:
        """Forgets the finished calls, and returns whether this prompt's may be among them."""
        # The client writes in batches, so an earlier call's result can arrive along with our call.
        other_calls = self.calls.keys() - self._candidates()
        for call_id in results:
            self.calls.pop(call_id, None)
        return not other_calls.issuperset(results)

    def _candidates(self) -> list[str]:
        """The calls that the prompt may be about. It has no id, and its input may be tidied."""
        asked = self.event.call
        same_tool = [key for key, call in self.calls.items() if asked.name in (call.name, "")]
        same_subject = [key for key in same_tool if self.calls[key].subject == asked.subject]
        return same_subject or same_tool

    def _new_lines(self) -> list[dict[str, Any]]:
        try:
            if os.path.getsize(self.path) == self.position:
                return []
            with open(self.path, "rb") as file:
                file.seek(self.position)
                whole, newline, _ = file.read().rpartition(b"\n")
        except (OSError, ValueError):
            return []
        self.position += len(whole + newline)
        lines = whole.split(b"\n")
        return [transcript.parse(each) for each in lines if b'"tool_' in each or b'"enq' in each]
