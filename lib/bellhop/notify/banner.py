"""Shows a banner, through the terminal's own notifications or the desktop's."""

import html
import json
import os

from bellhop.base import programs
from bellhop.base.errors import BellhopError
from bellhop.client import process
from bellhop.notify.alert import Alert
from bellhop.presence import probes, terminal

TIMEOUT = 10
BELL = "\a"
# The escape sequence that each terminal knows, by its TERM_PROGRAM, TERM or LC_TERMINAL.
OSC = {
    "iTerm.app": 9,
    "iTerm2": 9,
    "WezTerm": 9,
    "wezterm": 9,
    "ghostty": 777,
    "xterm-ghostty": 777,
    "WarpTerminal": 777,
    "kitty": 99,
    "xterm-kitty": 99,
}
# Set by the programs that stand between the client and the terminal, and drop its notifications.
# tmux can be told to pass them on, but by default it does not.
GO_BETWEENS = ("TMUX", "ZELLIJ", "STY", "NVIM", "INSIDE_EMACS")
SCRIPT = os.path.join(os.path.dirname(__file__), "banner.js")


def terminal_osc() -> int | None:
    variables = probes.terminal_variables()
    program = variables.get("TERM_PROGRAM", "tmux")
    if program != "tmux":
        return OSC.get(program)
    # LC_TERMINAL crosses SSH and tmux, but an editor started from that terminal inherits it too.
    return OSC.get(variables.get("TERM", "")) or OSC.get(variables.get("LC_TERMINAL", ""))


def desktop_program() -> str | None:
    """None over SSH, where this machine's desktop is not the user's."""
    if not probes.over_ssh():
        for program in ("osascript", "notify-send"):
            if programs.available(program):
                return program
    return None


def reaches_terminal() -> bool:
    """Whether a sequence is known to arrive at a terminal that makes a banner of it."""
    return not any(map(os.environ.get, GO_BETWEENS)) and terminal_osc() is not None


def prefers_terminal(method: str) -> bool:
    if method != "auto":
        return method == "terminal"
    return reaches_terminal() or not desktop_program()


def sequence(alert: Alert) -> str:
    """The terminal's notification. Where that may show nothing, the bell rings too."""
    parts = [part for part in (alert.headline, alert.detail) if part]
    match terminal_osc():
        case 777:
            body = f"777;notify;{alert.headline.replace(';', ',')};{alert.detail.replace(';', ',')}"
        case 99:
            body = f"99;;{': '.join(parts)}"
        case _:  # It starts with a word, since a digit would make it a command.
            body = f"9;Claude: {'. '.join(parts)}"
    ring = "" if reaches_terminal() else BELL
    return f"\x1b]{body}{BELL}{ring}"


def for_own_terminal(escapes: str) -> str:
    """Wraps a sequence for tmux to pass on, as the client does with a hook's."""
    if not os.environ.get("TMUX"):
        return escapes
    return "\x1bPtmux;" + escapes.replace("\x1b", "\x1b\x1b") + "\x1b\\" + BELL


def write_to_clients_terminal(alert: Alert) -> bool:
    """For an alert that comes after its hook has ended. Returns whether it was written."""
    client = process.client_pid()
    if not (client and (tty := terminal.tty_of(client))):
        return False
    try:
        # One write, so that it cannot mingle with what the client draws.
        with open(os.open(tty, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK), "wb", 0) as device:
            return bool(device.write(for_own_terminal(sequence(alert)).encode()))
    except OSError:
        return False


def show_on_desktop(alert: Alert) -> str:
    """Returns the program that took it. Neither program can tell whether the banner appeared."""
    match program := desktop_program():
        case "osascript":
            words = json.dumps({"title": alert.headline, "body": alert.detail})
            argv = [program, "-l", "JavaScript", SCRIPT, words]
        case "notify-send":  # It reads markup and backslash escapes in the body.
            body = html.escape(alert.detail, quote=False).replace("\\", "\\\\")
            argv = [program, "--app-name=Claude Code", "--", alert.headline, body]
        case _ if probes.over_ssh():
            raise BellhopError("the desktop cannot show a banner over SSH.")
        case _:
            raise BellhopError(
                "the desktop cannot show a banner without osascript or notify-send "
                "(the package libnotify-bin)."
            )
    result = programs.run(argv, TIMEOUT)
    if result.code:
        raise BellhopError(f"{program} failed: {result.err.strip() or f'exit code {result.code}'}")
    return program
