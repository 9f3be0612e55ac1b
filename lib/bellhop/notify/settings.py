from typing import Any, NamedTuple

from bellhop.base import config, log
from bellhop.base.config import Section, Setting
from bellhop.base.errors import BellhopError
from bellhop.notify.alert import HEADLINES
from bellhop.slack import credential
from bellhop.slack.settings import SLACK

CHANNELS = ("banner", "voice", "slack")
BANNER_METHODS = ("auto", "terminal", "desktop", "off")
SLOWEST, FASTEST = 80, 450
LONGEST_PATIENCE = 500  # The client ends a hook after 600 s.


def channels(when: str) -> Setting:
    return Setting(list(CHANNELS), f"The channels that tell you when {when}.", CHANNELS)


def check_phrases(phrases: dict[str, Any]) -> str | None:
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


ALERTS = Section(
    "alerts",
    {
        "permission": channels("Claude needs permission"),
        "question": channels("Claude has a question"),
        "plan": channels("Claude has a plan to review"),
        "finished": channels("a turn has finished"),
        "failed": channels("a turn stops on an API error"),
        "idle": channels("Claude has waited a minute after a turn that raised no alert"),
        "denied": channels("auto mode refuses a call"),
        "ci_passed": channels("a CI run of yours passes"),
        "ci_failed": channels("a CI run of yours fails"),
        "banner": Setting(
            "auto",
            "Who shows banners. `auto` is the terminal where it can, and otherwise the desktop.",
            BANNER_METHODS,
        ),
        "short_turn_seconds": Setting(10, 'A turn shorter than this raises no "finished" alert.'),
        "unanswered_seconds": Setting(
            30,
            "A prompt left this long alerts even when the terminal is in front, since you may be in another tab.",
            check=lambda seconds: (
                f"use at most {LONGEST_PATIENCE}." if seconds > LONGEST_PATIENCE else None
            ),
        ),
    },
)
VOICE = Section(
    "voice",
    {
        "enabled": Setting(False, "Whether alerts are spoken."),
        "name": Setting("", "A voice from `bellhop voice list`. Empty is the system's voice."),
        "rate": Setting(
            0,
            f"Words a minute, from {SLOWEST} to {FASTEST}. 0 is the voice's own rate.",
            check=lambda rate: (
                None
                if not rate or SLOWEST <= rate <= FASTEST
                else f"use {SLOWEST} to {FASTEST}, or 0."
            ),
        ),
        "phrases": Setting(
            {},
            "Your own words by event, which may hold {project} and {detail}.",
            check=check_phrases,
        ),
    },
)


class Settings(NamedTuple):
    alerts: dict[str, Any]
    voice: dict[str, Any]
    slack: dict[str, Any]

    def channels(self, kind: str) -> list[str]:
        """The channels that are on, and chosen for this kind of alert."""
        is_on = {
            "banner": self.alerts["banner"] != "off",
            "voice": self.voice["enabled"],
            "slack": credential.exists(),
        }
        return [channel for channel in CHANNELS if is_on[channel] and channel in self.alerts[kind]]


def load() -> Settings:
    return Settings(config.load(ALERTS), config.load(VOICE), config.load(SLACK))


def load_or_banners() -> Settings:
    """A slip in the file must not leave Claude waiting unannounced, nor speak or post against the user's wish."""
    try:
        return load()
    except BellhopError as error:
        log.debug("alert", str(error))
        banners = {kind: ["banner"] for kind in HEADLINES}
        return Settings(
            config.defaults(ALERTS) | banners, config.defaults(VOICE), config.defaults(SLACK)
        )
