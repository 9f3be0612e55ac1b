"""What an alert is. Its text is masked and safe to show from the moment that it is made."""

from typing import NamedTuple

from bellhop.notify.kinds import HEADLINES, PROMPTS


class Alert(NamedTuple):
    kind: str  # A key of HEADLINES.
    name: str  # The session's, or the project's for a CI run.
    detail: str = ""  # From a command or the conversation, so Slack does not get it by default.
    session: str = ""
    cause: str = ""  # Alerts that share a cause are raised once.
    at: float = 0.0  # When it happened.
    after_short_turn: bool = False
    held_until: float = 0.0  # Background work may yet report back until then.

    @property
    def headline(self) -> str:
        return HEADLINES[self.kind].format(project=self.name)

    @property
    def is_prompt(self) -> bool:
        return self.kind in PROMPTS


SAMPLE = Alert("finished", "A sample project", "This is a sample alert from Bellhop.")
