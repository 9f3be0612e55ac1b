"""How much of a command is read before giving up.

Past a limit, the call is never approved, but what is left of it is still looked at, briefly. A
catastrophe beside a part that is too large must still be blocked.
"""

import time

MAX_BYTES = 256 * 1024
MAX_DEPTH = 50
MAX_CPU_SECONDS = 1.0  # After this, each part may take only a few more steps.
LAST_CPU_SECONDS = 1.5  # After this, only the last part is looked at.
STEPS_FOR_A_PART = 100
TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"
TOO_SLOW = f"it takes more than {MAX_CPU_SECONDS:g} s to follow"


class PastLimit(Exception):
    pass


class Budget:
    """The depth and processor time of one command. Enter it for each level of nesting."""

    def __init__(self) -> None:
        self.depth = 0
        self.passed = ""  # The first limit that made something go unread.
        self._steps = 0
        self._processor_start = time.process_time()
        self._clock_start = time.monotonic()

    def note(self, limit: str) -> None:
        self.passed = self.passed or limit

    def spent(self) -> bool:
        return self._has_used(MAX_CPU_SECONDS)

    def exhausted(self) -> bool:
        """Whether to skip what comes next. If so, that is noted."""
        if not self._has_used(LAST_CPU_SECONDS):
            return False
        self.note(TOO_SLOW)
        return True

    def is_too_deep(self) -> bool:
        """Whether to skip the next level. If so, that is noted."""
        if self.depth <= MAX_DEPTH:
            return False
        self.note(TOO_DEEP)
        return True

    def start_part(self) -> None:
        self._steps = 0

    def check(self) -> None:
        """Counts one step of a part, and raises if there is no time for it."""
        self._steps += 1
        if self._steps > STEPS_FOR_A_PART and self.spent():
            raise PastLimit(TOO_SLOW)

    def _has_used(self, seconds: float) -> bool:
        if time.monotonic() - self._clock_start < seconds:  # This clock is much quicker to read.
            return False
        return time.process_time() - self._processor_start > seconds

    def __enter__(self) -> None:
        if self.depth > MAX_DEPTH:
            raise PastLimit(TOO_DEEP)
        self.depth += 1

    def __exit__(self, *_: object) -> None:
        self.depth -= 1
