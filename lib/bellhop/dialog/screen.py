"""Shows the windows of one prompt, each for only as long as the prompt needs an answer."""

import math
import os
import time

from bellhop.base import programs
from bellhop.dialog import macos, wording, zenity
from bellhop.dialog.manners import Manners
from bellhop.dialog.windows import Answer, BackEnd, Buttons, Closed, Document, Entry, Menu, Window
from bellhop.presence import probes

HASTY_SECONDS = 2.5
# In another locale, zenity refuses any argument that is not ASCII.
UTF_8 = {"LC_ALL": "C.UTF-8"}


def find_back_end() -> BackEnd | None:
    if probes.over_ssh():
        return None
    if programs.available("osascript"):
        return macos
    if programs.available("zenity") and (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return zenity
    return None


class Screen:
    """Every method raises Closed if its window goes without an answer."""

    def __init__(self, back_end: BackEnd, project: str, seconds: float, manners: Manners | None = None) -> None:
        self.back_end, self.seconds, self.manners = back_end, seconds, manners
        self.title = f"Claude Code: {wording.line(project, 60)}"
        self.hasty = False

    def press(self, text: str, *labels: str, cancel: str) -> str:
        if (label := self._show(Buttons(text, labels, cancel))) not in labels:
            raise Closed(f"no button is labelled {label!r}")
        return str(label)

    def pick(self, text: str, choices: dict[str, str], multiple: bool = False) -> list[str]:
        """The chosen keys of `choices`, which gives each label its description. Cancelling raises Closed."""
        opened = time.monotonic()
        positions = self._show(Menu(*wording.menu(text, choices), multiple))
        self.hasty |= time.monotonic() - opened < HASTY_SECONDS
        chosen = [label for index, label in enumerate(choices) if isinstance(positions, list) and index in positions]
        if not chosen:
            raise Closed
        return chosen

    def confirm_if_hasty(self, text: str, label: str) -> None:
        """Keys meant for another window can choose from a list, so an answer that came at once is checked."""
        if self.hasty and self.press(text, "Cancel", label, cancel="Cancel") != label:
            raise Closed

    def enter(self, text: str, submit: str) -> str | None:
        typed = self._show(Entry(text, submit))
        return typed.strip() if isinstance(typed, str) else None

    def read(self, text: str) -> None:
        self._show(Document(text))

    def _show(self, window: Window) -> Answer:
        if self._must_close():
            raise Closed
        argv, stdin = self.back_end.command(window, self.title, math.ceil(self.seconds))
        env = UTF_8 if self.back_end is zenity else {}
        result = programs.run(argv, self.seconds, stdin=stdin, cwd="/", env=env, cancel=self._must_close)
        if result.code in (programs.CANCELLED, programs.TIMED_OUT):
            raise Closed
        if self.manners:
            self.manners.note_answer()
        return self.back_end.answer(window, result)

    def _must_close(self) -> bool:
        return bool(self.manners and not self.manners.is_wanted())


def go_to_terminal() -> None:
    """Brings the client's terminal forward, as far as this desktop allows."""
    commands = []
    if pane := os.environ.get("TMUX_PANE"):
        commands.append(["tmux", "select-window", "-t", pane, ";", "select-pane", "-t", pane])
    if application := os.environ.get("__CFBundleIdentifier"):  # noqa: SIM112 (macOS spells it so)
        commands.append(["open", "-b", application])
    elif window := os.environ.get("WINDOWID"):
        commands.append(["xdotool", "windowactivate", window])
    for argv in commands:
        if programs.available(argv[0]):
            programs.run(argv, timeout=2)
