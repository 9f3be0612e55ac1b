"""Windows on Linux. Each kind of zenity window reads its text in its own way."""

import html
import textwrap

from bellhop.base.programs import Result
from bellhop.dialog.windows import Buttons, Closed, Document, Menu, Response, TextEntry, Window

OK, CANCEL, TIMEOUT = 0, 1, 5
WIDTH = "--width=640"
COLUMNS = 80
LINE_PIXELS, ROW_PIXELS, FRAME_PIXELS = 20, 36, 130
MOST_PIXELS = 740  # Past this, a list scrolls.


def command(window: Window, title: str, seconds: int) -> tuple[list[str], str]:
    argv = ["zenity", f"--title={title}", f"--timeout={seconds}"]
    match window:
        case Buttons():
            return argv + _buttons_arguments(window), ""
        case Menu():
            return argv + _menu_arguments(window), ""
        case TextEntry(text, submit):
            text = _wrap(text).replace("\\", "\\\\").replace("_", "__")
            return [*argv, "--entry", WIDTH, f"--text={text}", f"--ok-label={submit}"], ""
        case Document(text):
            argv += ["--text-info", WIDTH, "--height=600", "--font=Monospace 10", "--ok-label=Done"]
            return argv, text


def response(window: Window, result: Result) -> Response:
    _raise_if_unanswered(result)
    printed = result.out.removesuffix("\n")
    match window:
        case Buttons() if result.code == OK:
            return _other_labels(window)[0]
        case Buttons():
            return printed or window.cancel  # An extra button exits as Cancel does, but prints.
        case Menu() if result.code == OK:
            return [int(position) for position in printed.split(",") if position.isdecimal()]
        case TextEntry() if result.code == OK:
            return printed
    return None


def _buttons_arguments(window: Buttons) -> list[str]:
    ok, *extras = _other_labels(window)
    arguments = ["--question", "--no-markup", "--no-wrap", f"--text={_wrap(window.text)}"]
    # One button must have the focus, so the cancel button does.
    arguments += ["--default-cancel", f"--cancel-label={window.cancel}", f"--ok-label={ok}"]
    return arguments + [f"--extra-button={label}" for label in extras]


def _menu_arguments(window: Menu) -> list[str]:
    text = _wrap(window.text)
    height = LINE_PIXELS * len(text.splitlines()) + ROW_PIXELS * len(window.rows) + FRAME_PIXELS
    arguments = ["--list", "--checklist" if window.multiple else "--radiolist", "--hide-header"]
    arguments += ["--column=", "--column=Position", "--column=Choice", "--hide-column=2"]
    arguments += [
        "--print-column=2",
        "--separator=,",
        WIDTH,
        f"--height={min(height, MOST_PIXELS)}",
    ]
    arguments.append("--text=" + html.escape(text, quote=False).replace("\\", "\\\\"))
    for position, row in enumerate(window.rows):
        # The space keeps a row that starts with a dash from being read as an option.
        arguments += ["FALSE", str(position), f" {row}"]
    return arguments


def _other_labels(window: Buttons) -> list[str]:
    return [label for label in window.labels if label != window.cancel]


def _raise_if_unanswered(result: Result) -> None:
    if result.code == TIMEOUT:
        raise Closed
    if result.code not in (OK, CANCEL):
        raise Closed(result.err or f"zenity exited with {result.code}")
    if "open display" in result.err:
        raise Closed("zenity cannot open the display")


def _wrap(text: str) -> str:
    """Left to itself, zenity widens a window past the edge of the screen for one long word."""
    lines = text.split("\n")
    return "\n".join(textwrap.fill(line, COLUMNS, break_on_hyphens=False) for line in lines)
