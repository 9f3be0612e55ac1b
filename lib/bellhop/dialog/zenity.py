"""Windows on Linux. Each kind of zenity window reads its text differently, and so has its own escaping."""

import html
import textwrap

from bellhop.base.programs import Result
from bellhop.dialog.windows import Answer, Buttons, Closed, Document, Entry, Menu, Window

OK, CANCEL, TIMEOUT = 0, 1, 5
WIDTH = "--width=640"
COLUMNS = 80
LINE_PIXELS, ROW_PIXELS, FRAME_PIXELS = 20, 36, 130
MOST_PIXELS = 740  # Past this, a list scrolls.


def command(window: Window, title: str, seconds: int) -> tuple[list[str], str]:
    argv = ["zenity", f"--title={title}", f"--timeout={seconds}"]
    match window:
        case Buttons(text, labels, cancel):
            # One button must have the focus, so the cancel button does. An extra button prints its label.
            ok, *extras = (label for label in labels if label != cancel)
            argv += ["--question", "--no-markup", "--no-wrap", f"--text={_wrap(text)}", "--default-cancel"]
            argv += [f"--cancel-label={cancel}", f"--ok-label={ok}"]
            return [*argv, *(f"--extra-button={label}" for label in extras)], ""
        case Menu(text, rows, multiple):
            text = _wrap(text)
            argv += ["--list", "--checklist" if multiple else "--radiolist", "--hide-header", "--separator=,"]
            argv += ["--column=", "--column=Position", "--column=Choice", "--hide-column=2", "--print-column=2"]
            height = LINE_PIXELS * len(text.splitlines()) + ROW_PIXELS * len(rows) + FRAME_PIXELS
            argv += [WIDTH, f"--height={min(height, MOST_PIXELS)}"]
            argv.append("--text=" + html.escape(text, quote=False).replace("\\", "\\\\"))
            # The space keeps a row that starts with a dash from being read as an option.
            return argv + [cell for index, row in enumerate(rows) for cell in ("FALSE", str(index), f" {row}")], ""
        case Entry(text, submit):
            text = _wrap(text).replace("\\", "\\\\").replace("_", "__")
            return [*argv, "--entry", WIDTH, f"--text={text}", f"--ok-label={submit}"], ""
        case Document(text):
            return [*argv, "--text-info", WIDTH, "--height=600", "--font=Monospace 10", "--ok-label=Done"], text


def answer(window: Window, result: Result) -> Answer:
    if result.code not in (OK, CANCEL):
        raise Closed if result.code == TIMEOUT else Closed(result.err or f"zenity exited with {result.code}")
    if "open display" in result.err:
        raise Closed("zenity cannot open the display")
    printed = result.out.removesuffix("\n")
    match window:
        case Buttons(_, labels, cancel) if result.code == OK:
            return next(label for label in labels if label != cancel)
        case Buttons(_, _, cancel):
            return printed or cancel
        case Menu():
            return [int(position) for position in printed.split(",") if position.isdecimal() and result.code == OK]
        case Entry() if result.code == OK:
            return printed
    return None


def _wrap(text: str) -> str:
    """Left to itself, zenity widens a window past the edge of the screen for one long word."""
    return "\n".join(textwrap.fill(line, COLUMNS, break_on_hyphens=False) for line in text.split("\n"))
