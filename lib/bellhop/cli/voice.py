"""`bellhop voice` and `bellhop try voice`."""

import json
from typing import Annotated, Any

import typer

from bellhop.base import config, text
from bellhop.base.errors import BellhopError
from bellhop.cli.options import AsJson
from bellhop.notify import voice
from bellhop.notify.alert import SAMPLE
from bellhop.notify.kinds import HEADLINES
from bellhop.notify.settings import FASTEST, SLOWEST, VoiceSettings

app = typer.Typer(name="voice")
try_app = typer.Typer()

Rate = Annotated[
    int | None,
    typer.Option(help=f"Words a minute, {SLOWEST} to {FASTEST}; 0 is the voice's own rate."),
]


@app.callback(invoke_without_command=True)
def show(context: typer.Context, as_json: AsJson = False) -> None:
    """Have alerts spoken, and choose the voice and its words.

    Example: bellhop voice on; bellhop voice set Samantha --rate 200
    """
    if not context.invoked_subcommand:
        settings = VoiceSettings.load()
        print(json.dumps(vars(settings)) if as_json else describe(settings))


@app.command()
def on() -> None:
    """Speak alerts."""
    voice.engine()
    VoiceSettings.save(enabled=True)
    print("Voice is on. Hear it with `bellhop try voice`.")


@app.command()
def off() -> None:
    """Stop speaking alerts."""
    VoiceSettings.save(enabled=False)
    print("Voice is off.")


@app.command("list")
def list_voices(
    matching: Annotated[
        str, typer.Argument(help="Part of a name or a language, such as en_GB.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """List the installed voices."""
    found = [each for each in voice.installed() if matching.casefold() in " ".join(each).casefold()]
    if as_json:
        print(json.dumps([each._asdict() for each in found]))
    else:
        print("\n".join(f"{each.name:32} {each.language}" for each in found) or "No voice matches.")


@app.command("set")
def choose(
    name: Annotated[
        str | None, typer.Argument(help="A name from `bellhop voice list`, or `system`.")
    ] = None,
    rate: Rate = None,
) -> None:
    """Choose the voice and its rate.

    Example: bellhop voice set "Eddy (English (UK))" --rate 210
    """
    if not (changes := checked(name, rate)):
        raise BellhopError("name a voice or a rate, as in `bellhop voice set Samantha --rate 200`.")
    VoiceSettings.save(**changes)
    print(describe(VoiceSettings.load()))


@app.command()
def phrase(
    event: Annotated[str, typer.Argument(help=f"One of: {', '.join(HEADLINES)}.")],
    words: Annotated[
        str, typer.Argument(help="May hold {project} and {detail}. Leave out for the default.")
    ] = "",
) -> None:
    """Choose what is said for an event.

    Example: bellhop voice phrase finished "{project} is ready for you"
    """
    phrases = VoiceSettings.load().phrases | {event: words or HEADLINES.get(event, "")}
    VoiceSettings.save(
        phrases={kind: said for kind, said in phrases.items() if said != HEADLINES.get(kind)}
    )
    print(f"{event}: {text.visible(phrases[event])}")


@app.command("try")
@try_app.command("voice")
def speak_sample(
    name: Annotated[str | None, typer.Argument(help="A voice to hear in place of yours.")] = None,
    rate: Rate = None,
) -> None:
    """Speak a sample. It changes no setting."""
    settings = VoiceSettings.load().replace(**checked(name, rate))
    used = voice.speak(voice.phrase(SAMPLE, settings.phrases), settings)
    if used != settings.name:
        print(f"{text.visible(settings.name)} is not installed, so the system's voice was used.")
    print(
        f"Sent a sample to {voice.engine()}. "
        "If you heard nothing, check the volume and the output device."
    )
    if not settings.enabled:
        print("Voice is off for alerts. `bellhop voice on` turns it on.")


def checked(name: str | None, rate: int | None) -> dict[str, Any]:
    """The settings that were given, as they are to be stored."""
    changes: dict[str, Any] = {}
    if rate is not None:
        if problem := config.fault(VoiceSettings.section, "rate", rate):
            raise BellhopError(problem)
        changes["rate"] = rate
    if name is not None:
        changes["name"] = "" if name.casefold() == "system" else voice.find(name)
    return changes


def describe(settings: VoiceSettings) -> str:
    switch = "on" if settings.enabled else "off"
    rate = f"{settings.rate} words a minute" if settings.rate else "its own rate"
    rows = [f"Voice is {switch}: {settings.name or 'the system voice'}, at {rate}."]
    rows += [f"  {kind:11} {words}" for kind, words in (HEADLINES | settings.phrases).items()]
    return "\n".join(map(text.visible, rows))
