"""Remembers which causes have raised an alert, so that each raises only one.

Where nothing can be stored, an alert may repeat, but it is not lost.
"""

import time

from bellhop.base import state

STATE = "alerts-claims"


def claim(cause: str, seconds: float) -> bool:
    """True for only one of the processes that ask about `cause` within `seconds`."""
    with state.lock_if_possible(STATE):
        claims = _claims()
        if cause in claims:
            return False
        state.try_write(STATE, claims | {cause: time.time() + seconds})
    return True


def is_claimed(cause: str) -> bool:
    return cause in _claims()


def _claims() -> dict[str, float]:
    now = time.time()
    stored = state.read(STATE).items()
    return {cause: until for cause, until in stored if isinstance(until, float) and until > now}
