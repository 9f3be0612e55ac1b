"""Shows the windows of one prompt, each for only as long as the prompt needs an answer."""

import math
import os
import time

from bellhop.base import programs
from bellhop.dialog import fitting, macos, zenity
from bellhop.dialog.fitting import MenuRow
from bellhop.dialog.timing import Timing, hold_off
from bellhop.dialog.windows import (
    BackEnd,
    Buttons,
    Closed,
    Document,
    Menu,
    Response,
    TextEntry,
    Window,
    Withdrawn,
)
from bellhop.presence import probes
from bellhop.prompts import showing
from bellhop.sessions import jump

HASTY_SECONDS = 2.5
# In another locale, zenity refuses any argument that is not ASCII.
UTF_8 = {"LC_ALL": "C.UTF-8"}


def find_back_end() -> BackEnd | None:
    if probes.over_ssh():
        return None
    if programs.available("osascript"):
        return macos
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if has_display and programs.available("zenity"):
        return zenity
    return None


class Screen:
    """Every method raises Closed if its window goes without an answer."""

    def __init__(
        self, back_end: BackEnd, session: str, seconds: float, timing: Timing | None = None
    ) -> None:
        self.back_end = back_end
        self.title = f"Claude Code: {showing.line(session, 60)}"
        self.seconds = seconds
        self.timing = timing  # A sample has none.
        self.was_hasty = False

    def press(self, text: str, *labels: str, cancel: str) -> str:
        """The label of the button that was pressed."""
        label = self._show(Buttons(text, labels, cancel))
        if label not in labels:
            raise Closed(f"no button is labelled {label!r}")
        return str(label)

    def pick(self, text: str, choices: list[MenuRow], multiple: bool = False) -> list[int]:
        """The positions that were chosen from a list. Cancelling it raises Closed."""
        opened = time.monotonic()
        given = self._show(Menu(*fitting.menu(text, choices), multiple))
        self.was_hasty |= time.monotonic() - opened < HASTY_SECONDS
        if not isinstance(given, list):
            raise Closed
        if not (positions := [each for each in range(len(choices)) if each in given]):
            raise Closed
        return positions

    def pick_label(self, text: str, choices: list[MenuRow]) -> str:
        return choices[self.pick(text, choices)[0]].label

    def confirm_if_hasty(self, text: str, label: str) -> None:
        """Checks a choice that came at once: keys meant for another window may have made it."""
        if self.was_hasty and self.press(text, "Cancel", label, cancel="Cancel") != label:
            raise Closed

    def enter(self, text: str, submit: str) -> str | None:
        """What was typed, or None if the field was cancelled."""
        typed = self._show(TextEntry(text, submit))
        return typed.strip() if isinstance(typed, str) else None

    def read(self, text: str) -> None:
        self._show(Document(showing.reveal(text.expandtabs(4))))

    def go_to_terminal(self) -> None:
        if self.timing:
            hold_off()
        jump.to_own_terminal()

    def _show(self, window: Window) -> Response:
        if self._must_close():
            raise Withdrawn
        argv, stdin = self.back_end.command(window, self.title, math.ceil(self.seconds))
        env = UTF_8 if self.back_end is zenity else {}
        result = programs.run(
            argv, self.seconds, stdin=stdin, cwd="/", env=env, cancel=self._must_close
        )
        if result.code == programs.CANCELLED:
            raise Withdrawn
        if result.code == programs.TIMED_OUT:
            raise Closed
        if self.timing:
            self.timing.note_response()
        return self.back_end.response(window, result)

    def _must_close(self) -> bool:
        return bool(self.timing and not self.timing.may_stay())
