"""Notices that a prompt was answered in the terminal, of which the client tells a running hook nothing."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bellhop.base import hook, paths, transcript
from bellhop.base.hook import Event, Reply

LOOK_BACK_BYTES = 1024 * 1024

_signals: list[int] = []


def until_signalled(handle: Callable[[Event], Reply | None]) -> Callable[[Event], Reply | None]:
    """Makes a signal close the hook's prompt. Exiting at once could leave behind a program that was just starting."""

    def handle_politely(event: Event) -> Reply | None:
        for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(ending, lambda number, _: _signals.append(number))
        return handle(event)

    return handle_politely


def is_prompt(event: Event) -> bool:
    """Whether this is a well-formed PermissionRequest. A call piped in by hand need not name its event."""
    tool, given = event.get("tool_name"), event.get("tool_input")
    if not (isinstance(tool, str) and isinstance(given, dict)):
        return False
    well_formed = tool.startswith("mcp__") or all(isinstance(given.get(key) or "", str) for key in hook.SUBJECTS)
    return well_formed and event.get("hook_event_name", "PermissionRequest") == "PermissionRequest"


class Prompt:
    """Make it as soon as the hook starts, in the process that will ask: only what happens later counts."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.parent = os.getppid()
        self.started = time.time()
        self.seen_waiting = False
        self.answered = False
        self.calls: dict[str, Event] = {}  # The tool calls in the transcript that have no result yet.
        self.path = str(event.get("transcript_path"))
        if agent := event.get("agent_id"):
            self.path = f"{self.path.removesuffix('.jsonl')}/subagents/agent-{agent}.jsonl"
        self.position = 0
        with suppress(OSError, ValueError):
            self.position = max(os.path.getsize(self.path) - LOOK_BACK_BYTES, 0)
        self._transcript_moved_on()
        self._status_moved_on()

    def is_open(self) -> bool:
        """Starts no program, so it can be asked many times a second. A call piped in by hand stays open."""
        if self.event.get("session_id") and not self.answered:
            self.answered = self._client_is_gone() or self._status_moved_on() or self._transcript_moved_on()
        return not (self.answered or _signals)

    def _client_is_gone(self) -> bool:
        try:
            os.kill(int(os.environ.get("CLAUDE_PID", self.parent)), 0)
        except ProcessLookupError:
            return True
        except (OSError, ValueError):
            pass
        return os.getppid() != self.parent

    def _status_moved_on(self) -> bool:
        """The quick sign, but from a file that is internal to the client and may be missing."""
        if self.event.get("agent_id"):
            return False  # The client has not drawn a subagent's prompt yet, so the status is about another.
        path = os.path.join(paths.claude_dir(), "sessions", f"{os.environ.get('CLAUDE_PID')}.json")
        session: dict[str, Any] = {}
        with suppress(OSError), open(path, "rb") as file:
            session = transcript.parse(file.read())
        match session:
            case {"status": "waiting"}:
                self.seen_waiting = True
            case {"status": "busy" | "idle"} if self.seen_waiting:
                return True
            case {"status": "busy" | "idle", "statusUpdatedAt": int(milliseconds)}:
                # The prompt came and went between two looks.
                return "tool_name" in self.event and milliseconds > self.started * 1000
        return False

    def _transcript_moved_on(self) -> bool:
        """The sure sign, but an allowed call has no result until it has finished."""
        moved_on, results = False, []
        for line in self._new_lines():
            match line:
                case {"type": "queue-operation", "operation": "enqueue"}:
                    moved_on |= self.event.get("hook_event_name") == "Stop"
                case {"message": {"content": list(blocks)}}:
                    results += self._note(blocks)
        # The client writes in batches, so the result of the call before ours can arrive together with ours.
        ours = set(candidates(self.event, self.calls)) if results else set()
        for call_id in results:
            moved_on |= self.calls.pop(call_id, None) is None or call_id in ours
        return moved_on

    def _note(self, blocks: list[Any]) -> list[str]:
        """Keeps track of the calls in `blocks`, and returns the ids of the results."""
        results = []
        for block in blocks:
            match block:
                case {"type": "tool_use", "id": str(call_id)}:
                    self.calls[call_id] = {"tool_name": block.get("name"), "tool_input": block.get("input")}
                case {"type": "tool_result"}:
                    results.append(str(block.get("tool_use_id")))
        return results

    def _new_lines(self) -> list[dict[str, Any]]:
        try:
            with open(self.path, "rb") as file:
                file.seek(self.position)
                whole, newline, _ = file.read().rpartition(b"\n")
        except (OSError, ValueError):
            return []
        self.position += len(whole + newline)
        return [transcript.parse(line) for line in whole.split(b"\n") if b'"tool_' in line or b'"enqueue"' in line]


def candidates(event: Event, calls: dict[str, Event]) -> list[str]:
    """The calls that `event` may be about. It carries no id, and the client may have tidied its input."""
    same_tool = [key for key, call in calls.items() if event.get("tool_name") in (call["tool_name"], None)]
    asked = hook.describe_call(event)
    return [key for key in same_tool if hook.describe_call(calls[key]) == asked] or same_tool
