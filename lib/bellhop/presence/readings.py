"""Runs the small programs that tell where the user is, and as seldom as will do.

Several hooks watch each open prompt, for hours if need be. They share each answer through a state
file, so that together they take under a hundredth of a core.
"""

import re
import subprocess
import time
from collections.abc import Mapping, Sequence

from bellhop.base import environment, programs, state

TIMEOUT = 1
EAGER_SECONDS = 60  # After that, a few seconds more or less no longer matter to the user.
LATER_SLOWDOWN = 3


def output_of(argv: Sequence[str], env: Mapping[str, str] | None = None) -> str:
    """Empty on any failure. Through `sh`, starting the program would cost more than running it."""
    if not programs.available(argv[0]):
        return ""
    try:
        return subprocess.run(
            argv,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=environment.cleaned(argv[0]) | dict(env or {}),
            timeout=TIMEOUT,
            text=True,
            errors="replace",
        ).stdout
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return ""


class Readings:
    """Call `begin` before each look. Without that, every reading is new, and none is shared."""

    def __init__(self, session: str = "") -> None:
        self.name = f"presence-{session}"
        self.started = time.time()
        self.oldest = self.started  # No reading from before this is used.
        self.is_shared = False
        self.has_reused = False
        self.stored: dict[str, object] = {}  # By command: when it ran, and what was found.

    def begin(self, fresh: bool) -> None:
        self.is_shared, self.has_reused = True, False
        self.stored = state.read(self.name)
        if fresh:
            self.oldest = time.time()

    def find(
        self, pattern: str, argv: Sequence[str], lasts: float, env: Mapping[str, str] | None = None
    ) -> str:
        """The pattern's group in what a program prints, or printed in the last `lasts` seconds."""
        key, now = " ".join(argv), time.time()
        if now - self.started > EAGER_SECONDS:
            lasts *= LATER_SLOWDOWN
        match self.stored.get(key):
            case [float(at), str(found)] if max(self.oldest, now - lasts) < at <= now:
                self.has_reused = True
                return found
        match = re.search(pattern, output_of(argv, env))
        found = match[1] if match else ""
        if self.is_shared:
            self.stored = state.read(self.name) | {key: [now, found]}
            state.try_write(self.name, self.stored)
        return found
