"""Runs git for the guard, the checkpoints and the status line, which cannot wait for `sh` to load.

Starting and finishing are separate steps, so that the caller can do other work while git runs.
"""

import os
import select
import time

from bellhop.base import environment
from bellhop.base.errors import suppress
from bellhop.base.hints import Mapping, Sequence

# A file monitor is a daemon, or a program that the repository's config names. Start neither.
GIT = ("git", "--no-optional-locks", "-c", "core.fsmonitor=")
SIGKILL, SIGPIPE = 9, 13  # Importing `signal` would bring in `enum`.
MISSING = 127
CHUNK_BYTES = 1 << 16
DRAIN_SECONDS = 0.05  # Past the time limit, what git has already printed is still read.


class GitProcess:
    """git, started in `folder`. Call `finish` or `stop` once."""

    def __init__(
        self,
        folder: str,
        args: Sequence[str],
        *,
        stdin: bytes = b"",
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.code: int | None = None  # The exit code, once git has ended by itself.
        self.timed_out = False
        self.output = self.errors = b""
        self._unsent = memoryview(stdin)
        self._pid = 0
        its_input, self._input = os.pipe()
        self._output, its_output = os.pipe()
        self._errors, its_errors = os.pipe()
        self._open = {self._input, self._output, self._errors}
        streams = (its_input, its_output, its_errors)
        try:
            self._pid = os.posix_spawnp(
                "git",
                [*GIT, "-C", folder, *args],
                environment.cleaned("git") | dict(env or {}),
                file_actions=[(os.POSIX_SPAWN_DUP2, end, n) for n, end in enumerate(streams)],
                setpgroup=0,  # So that its own children can be stopped with it.
                setsigdef=[SIGPIPE],
            )
        except (OSError, ValueError) as error:
            self.code, self.errors = MISSING, os.fsencode(f"git could not start: {error}")
        for end in streams:
            os.close(end)
        os.set_blocking(self._input, False)
        self._send()

    def finish(self, seconds: float) -> bytes | None:
        """What git printed. None if it failed, or had to be stopped after `seconds` more."""
        if self._pid:
            self.timed_out = not self._collect(time.monotonic() + seconds)
        if self._pid and not self.timed_out:
            self.code = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
            self._pid = 0
        self.stop()
        return self.output if self.code == 0 else None

    def stop(self) -> None:
        """Ends git, if it still runs."""
        if self._pid:
            with suppress(OSError):
                os.killpg(self._pid, SIGKILL)
                os.waitpid(self._pid, 0)
            self._pid = 0
        for end in list(self._open):
            self._close(end)

    def _collect(self, deadline: float) -> bool:
        """Feeds git and reads from it. Returns whether its output ended in time."""
        received: dict[int, list[bytes]] = {self._output: [], self._errors: []}
        while reading := self._open - {self._input}:
            left = deadline - time.monotonic()
            writing = self._open & {self._input}
            readable, writable, _ = select.select(reading, writing, [], max(left, 0))
            if writable:
                self._send()
            for end in readable:
                received[end].append(chunk := os.read(end, CHUNK_BYTES))
                if not chunk:
                    self._close(end)
            if left <= 0 and (left < -DRAIN_SECONDS or not readable):
                return False
        self.output = b"".join(received[self._output])
        self.errors = b"".join(received[self._errors])
        return True

    def _send(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent[:CHUNK_BYTES]) :]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self._unsent = memoryview(b"")
        if not self._unsent:
            self._close(self._input)

    def _close(self, end: int) -> None:
        self._open.remove(end)
        os.close(end)


def start(
    folder: str, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None
) -> GitProcess:
    """Starts `git ARGS` in `folder`, and returns at once."""
    return GitProcess(folder, args, stdin=stdin, env=env)


def run(
    folder: str,
    *args: str,
    seconds: float,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
) -> bytes | None:
    """What `git ARGS` prints in `folder`. None if it fails, is missing or runs out of time."""
    return start(folder, *args, stdin=stdin, env=env).finish(seconds)
