"""Whether the user has said, with `bellhop away`, that nobody will answer.

The status line asks on every draw, so this imports nothing slow.
"""

import time

from bellhop.base import state

RECORD = "away"  # The plugin looks for this file, to start no Python while there is none.
NO_END = float("inf")


class Away:
    def __init__(self, since: float, until: float = NO_END) -> None:
        self.since = since
        self.until = until

    def describe(self) -> str:
        if self.until == NO_END:
            return "until you are back"
        return time.strftime("until %a %H:%M", time.localtime(self.until))


def current() -> Away | None:
    away = stored()
    if away and time.time() < away.until:
        return away
    return None


def stored() -> Away | None:
    """The absence that nobody has ended yet, even if its time has run out."""
    match state.read(RECORD):
        case {"since": float(since), "until": None}:
            return Away(since)
        case {"since": float(since), "until": float(until)} if 0 < until < 1e11:
            return Away(since, until)
    return None


def begin(away: Away) -> None:
    until = None if away.until == NO_END else away.until
    state.write(RECORD, {"since": away.since, "until": until})


def end() -> None:
    state.remove(RECORD)
