"""`bellhop sessions` and `bellhop next`."""

import json
import shutil
import sys
import time
from typing import NamedTuple

import typer

from bellhop.base import durations, text
from bellhop.cli.options import AsJson
from bellhop.client import notifications, sessions
from bellhop.client.sessions import Session
from bellhop.prompts import ledger
from bellhop.prompts.ledger import LedgerEntry
from bellhop.sessions import jump, name

app = typer.Typer()

STATUSES = ("waiting", "idle", "working")  # In the order of the list.
NARROWEST_WANTS = 20


class ListedSession(NamedTuple):
    name: str
    status: str
    wants: str
    seconds: int  # For how long it has had this status.
    terminal: str
    folder: str
    session_id: str
    pid: int


@app.command("sessions")
def list_sessions(as_json: AsJson = False) -> None:
    """List the running sessions, with those that wait for you first.

    Example: bellhop sessions --json
    """
    listed = running()
    if as_json:
        print(json.dumps([session._asdict() for session in listed]))
    elif listed:
        print("\n".join(table(listed)))
    else:
        print("No session is running.")


@app.command("next")
def go_to_next() -> None:
    """Go to the session that has waited longest.

    Example: bellhop next
    """
    waiting = [session for session in running() if session.status == "waiting"]
    if not waiting:
        print("No session is waiting.")
        return
    first = waiting[0]
    print(f"{first.name} has waited {durations.show_roughly(first.seconds)}: {first.wants}")
    if first.terminal == jump.NO_TERMINAL:
        print("It has no terminal. `claude agents` opens a background session.")
    else:
        print(text.visible(f"It is in {first.terminal}. {jump.to_process(first.pid)}").strip())
    if len(waiting) > 1:
        print(f"{len(waiting) - 1} more waiting.")


def running() -> list[ListedSession]:
    """Those that wait come first, and among equals, the one that has been so for longest."""
    prompts = ledger.waiting()
    found = sorted(sessions.running(), key=lambda session: session.status_since)
    listed = [_listed(session, prompts) for session in found]
    return sorted(listed, key=lambda each: (STATUSES.index(each.status), -each.seconds))


def table(listed: list[ListedSession]) -> list[str]:
    """What a session wants comes last, and is cut to fit a terminal."""
    rows = [["SESSION", "STATUS", "FOR", "WHERE"]]
    for each in listed:
        rows.append([each.name, each.status, durations.show_roughly(each.seconds), each.terminal])
    widths = [max(map(text.width, column)) + 2 for column in zip(*rows, strict=True)]
    room = max(shutil.get_terminal_size().columns - sum(widths), NARROWEST_WANTS)

    lines = []
    for row, wants in zip(rows, ["WANTS", *(each.wants for each in listed)], strict=True):
        shown = text.clip(wants, room) if sys.stdout.isatty() else wants
        lines.append(("".join(map(text.pad, row, widths)) + shown).rstrip())
    return lines


def _listed(session: Session, prompts: list[LedgerEntry]) -> ListedSession:
    # A subagent's prompt can wait in a dialog or in Slack while its client says that it is busy.
    own = [prompt for prompt in prompts if prompt.client == session.pid]
    status, wants, since = "idle", "", session.status_since
    if own and not notifications.waits_without_request(session):
        status, wants, since = "waiting", own[0].wants, own[0].since
    elif session.is_waiting:
        status, wants = "waiting", text.one_line(session.waiting_for)
    elif session.is_busy:
        status = "working"
    return ListedSession(
        name=name.of_session(session),
        status=status,
        wants=wants,
        seconds=max(int(time.time() - since), 0) if since else 0,
        terminal=jump.describe(session.pid) if session.has_terminal else jump.NO_TERMINAL,
        folder=session.folder,
        session_id=session.id,
        pid=session.pid,
    )
