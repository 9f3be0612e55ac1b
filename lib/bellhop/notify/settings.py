"""The settings of alerts and of the voice. Every turn's end reads them, so this stays light."""

from bellhop.base import config
from bellhop.base.config import Settings, setting
from bellhop.notify.kinds import HEADLINES

CHANNELS = ("banner", "voice", "command", "slack")
BANNER_METHODS = ("auto", "terminal", "desktop", "off")
SLOWEST, FASTEST = 80, 450
LONGEST_PATIENCE = 500  # The client ends a hook after 600 s.


def _channels(when: str) -> list[str]:
    return setting(list(CHANNELS), f"The channels that tell you when {when}.", CHANNELS)


def _check_patience(seconds: float) -> str | None:
    return f"use at most {LONGEST_PATIENCE}." if seconds > LONGEST_PATIENCE else None


def _check_rate(rate: float) -> str | None:
    if rate and not SLOWEST <= rate <= FASTEST:
        return f"use {SLOWEST} to {FASTEST}, or 0."
    return None


def _check_phrases(phrases: dict[str, object]) -> str | None:
    for kind, phrase in phrases.items():
        if kind not in HEADLINES:
            return (
                f"{config.unknown('event', kind, HEADLINES)} Choose from: {', '.join(HEADLINES)}."
            )
        if not isinstance(phrase, str) or not phrase.strip():
            return f"the phrase for {kind} must be some text."
        if "{" in phrase.replace("{project}", "").replace("{detail}", ""):
            return "a phrase can hold {project} and {detail}, and no other braces."
    return None


class AlertSettings(Settings, name="alerts"):
    permission = _channels("Claude needs permission")
    question = _channels("Claude has a question")
    plan = _channels("Claude has a plan to review")
    waiting = _channels("a session waits for you for any other cause")
    finished = _channels("a turn has finished")
    failed = _channels("a turn stops on an API error")
    idle = _channels("Claude has waited a minute after a turn that raised no alert")
    denied = _channels("auto mode refuses a call")
    ci_passed = _channels("a CI run of yours passes")
    ci_failed = _channels("a CI run of yours fails")
    banner = setting(
        "auto",
        "Who shows banners. `auto` is the terminal where it can, and otherwise the desktop.",
        BANNER_METHODS,
    )
    command = setting("", "A shell command of yours, which gets each alert as JSON on its input.")
    command_away_seconds = setting(0, "Your command runs once you have been away for this long.")
    short_turn_seconds = setting(10, 'A turn shorter than this raises no "finished" alert.')
    unanswered_seconds = setting(
        30,
        "A prompt left this long alerts even when the terminal is in front, since you may be in "
        "another tab.",
        check=_check_patience,
    )

    def chosen_for(self, kind: str) -> list[str]:
        chosen: list[str] = getattr(self, kind)
        return chosen


class VoiceSettings(Settings, name="voice"):
    enabled = setting(False, "Whether alerts are spoken.")
    name = setting("", "A voice from `bellhop voice list`. Empty is the system's voice.")
    rate = setting(
        0,
        f"Words a minute, from {SLOWEST} to {FASTEST}. 0 is the voice's own rate.",
        check=_check_rate,
    )
    phrases: dict[str, str] = setting(
        {}, "Your own words by event, which may hold {project} and {detail}.", check=_check_phrases
    )
