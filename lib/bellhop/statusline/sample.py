"""A made-up session, for previews."""

from typing import Any

from bellhop.base import paths
from bellhop.base.ci_summary import CiSummary
from bellhop.client import status
from bellhop.client.event import Event
from bellhop.statusline import line
from bellhop.statusline.facts import LineFacts
from bellhop.statusline.git_state import GitReading, GitState
from bellhop.statusline.settings import StatusLineSettings


class SampleFacts(LineFacts):
    def checkout(self) -> GitState:
        checkout = GitState(self.status.folder, "fix-login")
        checkout.changed, checkout.ahead = 3, 1
        return checkout

    def ci(self) -> CiSummary:
        return CiSummary(128, "passed")

    def saved_prompts(self) -> int:
        return 37

    def last_message(self) -> str:
        return "Add a test for the expired session"


def preview(values: dict[str, Any], cells: int, colour: bool) -> str:
    """The line with these `values` for its settings, over the defaults."""
    settings = StatusLineSettings(**values)
    event = Event(status.sample_fields(f"{paths.home()}/work/shop"))
    facts = SampleFacts(status.StatusInput(event), GitReading(""), settings.folder)
    return line.draw(facts, settings, cells, colour)
