"""Speaks through `say`, or espeak-ng on Linux."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bellhop.base import config, log, programs, state
from bellhop.base.errors import BellhopError
from bellhop.notify.alert import Alert
from bellhop.notify.settings import VoiceSettings

TIMEOUT = 30


class SpeechOptions(NamedTuple):
    read_input: list[str]
    set_rate: str
    list_voices: list[str]


ENGINES = {
    "say": SpeechOptions(["-f", "-"], "-r", ["-v", "?"]),
    "espeak-ng": SpeechOptions(["--stdin"], "-s", ["--voices"]),
}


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
    if not (own := phrases.get(alert.kind)):
        return alert.headline
    values = {"{project}": alert.name, "{detail}": alert.detail}
    return re.sub(r"\{project}|\{detail}", lambda field: values[field[0]], own)


def speak(words: str, settings: VoiceSettings, cancel: Callable[[], bool] = lambda: False) -> str:
    """Waits for other sessions to finish speaking. Returns the voice, or "" for the system's."""
    program, name = engine(), settings.name
    argv = [program, *ENGINES[program].read_input]
    if settings.rate:
        argv += [ENGINES[program].set_rate, f"{settings.rate:.0f}"]
    words = re.sub(r"\[(?=\[)", "[ ", words)  # Both engines obey what follows `[[`.
    with state.lock_if_possible("voice"):
        if cancel():
            return name
        chosen = ["-v", name] if name else []
        result = programs.run([*argv, *chosen], TIMEOUT, stdin=words, cancel=cancel)
        if name and result.code not in (0, programs.CANCELLED, programs.TIMED_OUT):
            log.debug("alert", f"{program} could not speak as {name}, so the system's voice speaks")
            name, result = "", programs.run(argv, TIMEOUT, stdin=words, cancel=cancel)
    if result.code not in (0, programs.CANCELLED):
        raise BellhopError(f"{program} failed: {result.err.strip() or f'exit code {result.code}'}")
    return name


def installed() -> list[Voice]:
    program = engine()
    result = programs.run([program, *ENGINES[program].list_voices], TIMEOUT)
    if result.code:
        raise BellhopError(f"{program} could not list its voices: {result.err.strip()}")
    parse = _parse_say if program == "say" else _parse_espeak
    return list(dict.fromkeys(parse(result.out)))


def find(typed: str) -> str:
    """An installed voice's whole name. Many Macs list Samantha as `Samantha (English (US))`."""
    voices, wanted = installed(), typed.strip().casefold()
    for each in voices:
        if each.name.casefold() == wanted:
            return each.name
    close = [each for each in voices if each.name.casefold().startswith(f"{wanted} (")]
    if not close:
        names = [each.name.partition(" (")[0] for each in voices]
        raise BellhopError(f"{config.unknown('voice', typed, names)} See `bellhop voice list`.")
    if len({each.language for each in close}) > 1:
        choices = ", ".join(f'"{each.name}"' for each in close)
        raise BellhopError(f"{typed} speaks several languages. Choose from: {choices}.")
    return close[0].name


def _parse_say(listing: str) -> list[Voice]:
    """A name can hold spaces and brackets, and a long one leaves one space before the locale."""
    rows = (row.partition("#")[0].rsplit(maxsplit=1) for row in listing.splitlines())
    return [Voice(*row) for row in rows if len(row) == 2]


def _parse_espeak(listing: str) -> list[Voice]:
    """`-v` takes the code in the second column. The fourth spells out the language."""
    rows = (row.split() for row in listing.splitlines()[1:])
    return [Voice(row[1], row[3].replace("_", " ").strip()) for row in rows if len(row) > 3]
