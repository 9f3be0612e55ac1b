"""One prompt, as one of its hooks sees it. The first answer wins, and the other hooks close.

The client starts a process for each hook, and gives the prompt no id. So the hooks find each other
in the ledger by a fingerprint of the call. A hook prints only an answer that it got itself: the
ledger can make it stay silent, but can never make it approve.
"""

import hashlib
import json
import os
import signal
import time
from itertools import islice
from typing import Literal, NamedTuple, Self

from bellhop.base import state
from bellhop.client import decisions, process, replies
from bellhop.client.event import Event
from bellhop.client.hook import Handler
from bellhop.client.prompt import TerminalPrompt
from bellhop.client.replies import Reply
from bellhop.prompts import ledger, summary
from bellhop.prompts.ledger import JOIN_SECONDS, LEFT, LedgerEntry

Role = Literal["judge", "dialog", "slack", "away", "alert"]

TICK_SECONDS = 0.5
JUDGE_TICK_SECONDS = 0.02  # A dialog waits for the judge, so this is part of its delay.
START_SECONDS = 5  # How long to wait for another hook that is expected to start.
STATUS_SETTLES_SECONDS = 3
FINGERPRINT_FIELDS = 2000  # A call with more is slow to hash.
# Who decided, as `permission.log` has it.
DECIDERS = {"judge": "judge", "dialog": "user", "slack": "user", "away": "away"}

_signals: list[int] = []


class Answer(NamedTuple):
    reply: Reply  # For the client.
    outcome: str  # For the user, such as "Allowed".


class Request:
    """Use it in a `with` block, so that the other hooks see when this one has finished."""

    def __init__(self, event: Event, role: Role, started: float | None = None) -> None:
        self.event = event
        self.role = role
        self.started = started or time.time()
        self.terminal = TerminalPrompt(event, self.started)
        self.entry = self._new_entry()
        # Of a Stop or a Notification, an alert only watches the terminal.
        self.is_shared = bool(event.call.name) or role != "alert"
        if self.is_shared:
            self._join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self.is_shared:
            with ledger.editing() as entries:
                entry = entries.get(self.entry.id, self.entry)
                entry.hooks[self.role] = LEFT
                entries[entry.id] = entry._replace(watched_until=time.time())

    @property
    def holds_terminal(self) -> bool:
        """Whether the terminal shows nothing new until this hook has ended."""
        return bool(self.event.agent_id) or self.event.name == "Stop"

    @property
    def was_cancelled(self) -> bool:
        """The client signals its hooks on Esc, on a plain No and when it exits."""
        return bool(_signals)

    def is_open(self) -> bool:
        """Whether the prompt still needs an answer. It starts no program."""
        if not self.entry.answered_by:
            self._refresh()
        if not self.entry.answered_by and self.terminal.is_answered():
            self._claim("terminal", "")
        return not (self.entry.answered_by or self.was_cancelled or self.terminal.is_orphaned())

    def pause(self, seconds: float) -> bool:
        """Sleeps, but only while the prompt is open. Returns whether it still is."""
        end = time.monotonic() + seconds
        while self.is_open():
            left = end - time.monotonic()
            if left <= 0:
                return True
            time.sleep(min(left, TICK_SECONDS))
        return False

    def is_with(self, role: Role) -> bool:
        """Whether that hook is at work on this prompt."""
        self._refresh()
        return self.entry.is_with(role)

    def has_joined(self, role: Role) -> bool:
        """Whether that hook has started, even if it has ended since."""
        return role in self.entry.hooks

    def wait_for_judge(self) -> str:
        """Returns once no judge is at work on the prompt, with what it has to tell the user."""
        is_expected = may_be_judged(self.event) and bool(state.read(_judge_record(self.event)))
        while self.is_open():
            is_starting = is_expected and not self.has_joined("judge")
            may_yet_start = is_starting and time.time() < self.started + START_SECONDS
            if not (may_yet_start or self.entry.is_with("judge")):
                break
            time.sleep(JUDGE_TICK_SECONDS)
        return self.entry.opinion

    def leave_opinion(self, opinion: str) -> None:
        """For a judge that does not answer: what a dialog or Slack should tell the user."""
        with ledger.editing() as entries:
            self.entry = entries.get(self.entry.id, self.entry)._replace(opinion=opinion)
            entries[self.entry.id] = self.entry

    def answer(self, answer: Answer, why: str) -> Reply | None:
        """Returns the reply to print, and logs the decision, unless another answer came first."""
        if not (self.is_open() and self._claim(self.role, answer.outcome)):
            return None
        if self.event.call.name:
            verdict = replies.decision_in(answer.reply)
            decisions.record(self.event, verdict, DECIDERS[self.role], why)
        return answer.reply

    def _new_entry(self) -> LedgerEntry:
        event = self.event
        return LedgerEntry(
            id=os.urandom(8).hex(),
            fingerprint=fingerprint(event, event.prompt_id, event.agent_id),
            session=event.session_id,
            client=process.client_pid() or 0,
            kind=summary.kind(event),
            wants=summary.wants(event),
            since=self.started,
            hooks={},
        )

    def _join(self) -> None:
        """Takes this role in the first recent entry for the same call that lacks it.

        A call that is made twice starts each hook twice, and so gets two entries.
        """
        with ledger.editing() as entries:
            for entry in entries.values():
                is_same_call = entry.fingerprint == self.entry.fingerprint
                is_recent = abs(entry.since - self.started) < JOIN_SECONDS
                if is_same_call and is_recent and self.role not in entry.hooks:
                    self.entry = entry
                    break
            self.entry.hooks[self.role] = os.getpid()
            entries[self.entry.id] = self.entry

    def _refresh(self) -> None:
        entries = ledger.read()
        self.entry = entries.pop(self.entry.id, self.entry)
        if any(map(self._has_just_moved_status, entries.values())):
            self.terminal.forget_status()

    def _has_just_moved_status(self, other: LedgerEntry) -> bool:
        """Whether a hook has just answered another prompt that was up beside this one."""
        if other.session != self.entry.session or other.answered_by in ("", "terminal"):
            return False
        # The hooks of two prompts that come together can start a moment apart.
        was_up_together = other.answered_at > self.entry.since - 1
        return was_up_together and time.time() < other.answered_at + STATUS_SETTLES_SECONDS

    def _claim(self, by: str, outcome: str) -> bool:
        """Records an answer, and returns whether it is the first."""
        if not self.is_shared:
            self.entry = self.entry._replace(answered_by=by)
            return True
        with ledger.editing() as entries:
            self.entry = entries.get(self.entry.id, self.entry)
            if self.entry.answered_by:
                return False
            self.entry = self.entry._replace(
                answered_by=by, answered_at=time.time(), outcome=outcome
            )
            entries[self.entry.id] = self.entry
        return True


def fingerprint(event: Event, *more: str) -> str:
    """The same for the same call in the same session."""
    fields = list(islice(event.call.input.items(), FINGERPRINT_FIELDS))
    named = json.dumps([event.session_id, event.call.name, fields, more])
    return hashlib.sha256(named.encode()).hexdigest()[:32]


def may_be_judged(event: Event) -> bool:
    """Whether the judge takes this kind of call at all. PowerShell is not one that it can read."""
    return event.call.is_shell or event.call.is_mcp


def announce_judge(event: Event) -> None:
    """Records that this session has a judge, so that a hook which starts first waits for it."""
    state.try_write(_judge_record(event), {"loaded": True})


def closing_on_signal(handle: Handler) -> Handler:
    """Makes a signal close the request, so that the hook can take down its window or message."""

    def handle_until_signalled(event: Event) -> Reply | str | None:
        for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(ending, lambda number, _: _signals.append(number))
        return handle(event)

    return handle_until_signalled


def _judge_record(event: Event) -> str:
    return f"judge-{event.session_id}-{process.client_pid()}"
