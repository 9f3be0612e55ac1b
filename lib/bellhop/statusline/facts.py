"""What segments draw from. Anything that costs time is a method, which only its segment calls."""

from bellhop.base import ci_summary
from bellhop.base.ci_summary import CiSummary
from bellhop.client import decisions, transcript
from bellhop.client.status import StatusInput
from bellhop.notify import mute
from bellhop.prompts import away
from bellhop.statusline.git_state import GitReading, GitState


class LineFacts:
    def __init__(self, status: StatusInput, git: GitReading, folder_style: str) -> None:
        self.status = status
        self.git = git
        self.folder_style = folder_style

    def checkout(self) -> GitState | None:
        return self.git.result()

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
