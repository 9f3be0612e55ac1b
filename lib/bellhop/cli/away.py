"""`bellhop away` and `bellhop back`."""

from typing import Annotated

import typer

from bellhop.away import journal, report
from bellhop.base import durations, state
from bellhop.base.errors import BellhopError
from bellhop.client import sessions
from bellhop.prompts import ledger
from bellhop.prompts.away import NO_END
from bellhop.prompts.plugin import require_plugin
from bellhop.sessions import name
from bellhop.slack import answering

app = typer.Typer()

DurationArgument = Annotated[
    str, typer.Argument(help="Such as 45m or 2h. Without one, it lasts until you are back.")
]


@app.command(epilog="Examples:\n\nbellhop away\n\nbellhop away 2h")
def away(duration: DurationArgument = "") -> None:
    """Decline the prompts that need you, so that Claude goes on with other work."""
    require_plugin()
    stuck = _out_of_reach()  # Before the other prompts are declined, and their hooks end.
    absence = journal.leave(_seconds(duration))
    print(f"You are away {absence.describe()}. Nothing is approved for lack of an answer.")
    if answering.login():
        print("Prompts go to Slack, and are declined if you do not answer in ten minutes.")
    else:
        print("Prompts that need you are declined, and Claude is told to go on with other work.")
    print("`bellhop back` ends it, and so does sending a message in any session.")
    for session in stuck:
        print(f"Answer {session} before you go: Bellhop cannot decline what it is waiting for.")


@app.command()
def back() -> None:
    """End `bellhop away`, and show what happened meanwhile."""
    latest = journal.come_back()
    if latest.since and latest.ended:
        print(report.describe(latest))
        if waiting := [name.of_session(each) for each in sessions.running() if each.is_waiting]:
            print(f"\nWaiting for you now: {', '.join(waiting)}. `bellhop next` takes you there.")
    else:
        print("You were not away. `bellhop away` keeps sessions going while you are.")


def _out_of_reach() -> list[str]:
    """The sessions that wait with no hook to decline for them, as a subagent's prompt can."""
    reached = {prompt.client for prompt in ledger.read().values() if prompt.is_with("away")}
    return [
        name.of_session(session)
        for session in sessions.running()
        if session.is_waiting and session.pid not in reached
    ]


def _seconds(duration: str) -> float:
    if not duration:
        return NO_END
    seconds = durations.parse(duration)
    if not 0 < seconds <= state.KEEP_DAYS * durations.DAY:
        raise BellhopError(f"give a duration above 0, and of {state.KEEP_DAYS} days at most.")
    return seconds
