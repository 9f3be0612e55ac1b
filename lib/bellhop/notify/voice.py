"""Speaks through `say`, or espeak-ng on Linux."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from bellhop.base import log, programs, state
from bellhop.base.errors import BellhopError
from bellhop.notify.alert import Alert

TIMEOUT = 30
# How each engine reads text from stdin, takes a rate, and lists its voices.
ENGINES = {"say": (["-f", "-"], "-r", ["-v", "?"]), "espeak-ng": (["--stdin"], "-s", ["--voices"])}


class Voice(NamedTuple):
    name: str
    language: str


def engine() -> str:
    for program in ENGINES:
        if programs.available(program):
            return program
    raise BellhopError(
        "speech needs `say` (macOS) or espeak-ng. On Linux, install the package espeak-ng."
    )


def phrase(alert: Alert, phrases: dict[str, str]) -> str:
    values = {"{project}": alert.project, "{detail}": alert.detail}
    own = phrases.get(alert.kind)
    return (
        re.sub(r"\{project}|\{detail}", lambda field: values[field[0]], own)
        if own
        else alert.headline
    )


def speak(words: str, settings: dict[str, Any], cancel: Callable[[], bool] = lambda: False) -> str:
    """Waits for other sessions to finish speaking. Returns the voice used, which is empty for the system's."""
    program, name = engine(), str(settings["name"])
    from_stdin, rate_flag, _ = ENGINES[program]
    argv = [
        program,
        *from_stdin,
        *([rate_flag, f"{settings['rate']:.0f}"] if settings["rate"] else []),
    ]
    words = re.sub(r"\[(?=\[)", "[ ", words)  # Both engines obey what follows `[[`.
    with state.turn("voice"):
        if cancel():
            return name
        result = programs.run(
            [*argv, *(["-v", name] if name else [])], TIMEOUT, stdin=words, cancel=cancel
        )
        if name and result.code not in (0, programs.CANCELLED, programs.TIMED_OUT):
            log.debug("alert", f"{program} could not speak as {name}, so the system's voice speaks")
            name, result = "", programs.run(argv, TIMEOUT, stdin=words, cancel=cancel)
    if result.code not in (0, programs.CANCELLED):
        raise BellhopError(f"{program} failed: {result.err.strip() or f'exit code {result.code}'}")
    return name


def installed() -> list[Voice]:
    program = engine()
    result = programs.run([program, *ENGINES[program][2]], TIMEOUT)
    if result.code:
        raise BellhopError(f"{program} could not list its voices: {result.err.strip()}")
    return list(
        dict.fromkeys(parse_say(result.out) if program == "say" else parse_espeak(result.out))
    )


def parse_say(listing: str) -> list[Voice]:
    """A name can hold spaces and brackets, and a long one leaves a single space before the locale."""
    rows = (row.partition("#")[0].rsplit(maxsplit=1) for row in listing.splitlines())
    return [Voice(*row) for row in rows if len(row) == 2]


def parse_espeak(listing: str) -> list[Voice]:
    """`-v` takes the code in the second column. The fourth spells out the language."""
    rows = (row.split() for row in listing.splitlines()[1:])
    return [Voice(row[1], row[3].replace("_", " ").strip()) for row in rows if len(row) > 3]
