"""What segments draw from. Anything that costs time is a method, which only its segment calls."""

import os

from bellhop.base import ci_summary
from bellhop.base.ci_summary import CiSummary
from bellhop.base.errors import suppress
from bellhop.client import decisions, transcript
from bellhop.client.status import StatusInput
from bellhop.notify import mute
from bellhop.prompts import away
from bellhop.statusline import git_state
from bellhop.statusline.git_state import GitState

LONGEST_PATH = 4096


class LineFacts:
    def __init__(self, status: StatusInput, folder_style: str) -> None:
        self.status = status
        self.folder_style = folder_style
        self.folder = status.folder[:LONGEST_PATH]
        with suppress(OSError):  # The working directory may be deleted.
            self.folder = self.folder or os.getcwd()
        self._checkout: GitState | None = None

    def checkout(self) -> GitState | None:
        if self._checkout is None and self.folder:
            self._checkout = git_state.inspect(self.folder)
        return self._checkout

    def ci(self) -> CiSummary | None:
        if checkout := self.checkout():
            return ci_summary.read(checkout.root, checkout.head)
        return None

    def saved_prompts(self) -> int:
        return decisions.saved_prompts(self.status.session_id)

    def last_message(self) -> str:
        return transcript.last_typed(self.status.transcript_path)

    def away_until(self) -> float | None:
        """When `bellhop away` ends, which may be never, or None if the user is here."""
        absence = away.current()
        return absence.until if absence else None

    def muted_until(self) -> float | None:
        return mute.until()
