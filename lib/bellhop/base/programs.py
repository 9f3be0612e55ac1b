"""The one doorway to outside programs: an argument list, a time limit and a cleaned environment."""

import os
import shutil
import signal
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NamedTuple

from bellhop.base import environment, log

TIMED_OUT, CANCELLED, MISSING = 124, 125, 127
POLL_SECONDS = 0.1


class Result(NamedTuple):
    code: int
    out: str = ""
    err: str = ""


Wait = Callable[[float], Result | None]


def available(program: str) -> bool:
    return shutil.which(program) is not None


def run(
    argv: Sequence[str],
    timeout: float,
    *,
    stdin: str = "",
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Result:
    """Runs a program to its end, its time limit, or until `cancel` holds. It never raises."""
    deadline = time.monotonic() + timeout
    try:
        with _start(list(argv), stdin, cwd, environment.cleaned(argv[0]) | dict(env or {})) as wait:
            while (result := wait(POLL_SECONDS)) is None:
                if cancel and cancel():
                    return Result(CANCELLED)
                if time.monotonic() > deadline:
                    log.debug("programs", f"{argv[0]} was stopped after {timeout:g} s")
                    return Result(TIMED_OUT, err=f"{argv[0]} did not finish in {timeout:g} s")
            return result
    except OSError as error:
        return Result(MISSING, err=f"{argv[0]} could not start: {error}")


@contextmanager
def start_with_sh(
    argv: list[str], stdin: str, cwd: str | None, env: dict[str, str]
) -> Iterator[Wait]:
    import threading

    import sh  # Slow to import, and many hooks end without starting a program.

    finished = threading.Event()
    try:
        process = sh.Command(argv[0])(
            *argv[1:],
            _in=[stdin.encode(errors="replace")],
            _cwd=cwd,
            _env=env,
            _tty_out=False,  # Given a terminal, gh colours its JSON.
            _ok_code=list(range(-64, 256)),
            _bg=True,
            _bg_exc=False,
            _new_group=True,
        )
    except (sh.CommandNotFound, sh.ForkException) as error:
        raise OSError(
            "not found" if isinstance(error, sh.CommandNotFound) else str(error).split("\n")[-2]
        ) from None

    def reap() -> None:
        # Left to itself, sh sleeps for a second if the output ends just before the program does.
        try:
            process.wait()
        finally:
            finished.set()

    threading.Thread(target=reap, daemon=True).start()

    def wait(seconds: float) -> Result | None:
        if not finished.wait(seconds):
            return None
        return Result(
            process.exit_code,
            process.stdout.decode(errors="replace"),
            process.stderr.decode(errors="replace"),
        )

    try:
        yield wait
    finally:
        if not finished.is_set():
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            finished.wait(1)


# Tests swap this for `subprocess`, which pytest-subprocess can see.
_start: Callable[[list[str], str, str | None, dict[str, str]], AbstractContextManager[Wait]] = (
    start_with_sh
)
