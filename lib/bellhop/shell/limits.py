"""How much of a command is read before giving up."""

import time

MAX_BYTES = 256 * 1024
MAX_DEPTH = 50
MAX_CPU_SECONDS = 1.0


class PastLimit(Exception):
    pass


class Budget:
    """The depth and processor time of one command. Use it as a context for each level of nesting."""

    def __init__(self) -> None:
        self.depth = 0
        self.deadline = time.process_time() + MAX_CPU_SECONDS
        self.earliest = time.monotonic() + MAX_CPU_SECONDS  # This clock is much quicker to read.

    def spent(self) -> bool:
        return time.monotonic() > self.earliest and time.process_time() > self.deadline

    def check(self) -> None:
        if self.spent():
            raise PastLimit(f"it takes more than {MAX_CPU_SECONDS:g} s to follow")

    def __enter__(self) -> None:
        if self.depth > MAX_DEPTH:
            raise PastLimit(f"it is nested more than {MAX_DEPTH} levels deep")
        self.depth += 1

    def __exit__(self, *_: object) -> None:
        self.depth -= 1
