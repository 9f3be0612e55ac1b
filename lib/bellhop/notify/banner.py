"""Shows a banner, through the terminal's own notifications or the desktop's."""

import html
import json
import os

from bellhop.base import programs
from bellhop.base.errors import BellhopError
from bellhop.notify.alert import Alert
from bellhop.presence.probes import over_ssh

TIMEOUT = 10
BELL = "\a"
# Which escape sequence each terminal knows, by the name that it gives in TERM_PROGRAM, TERM or LC_TERMINAL.
OSC = {
    **dict.fromkeys(("iTerm.app", "iTerm2", "WezTerm", "wezterm"), 9),
    **dict.fromkeys(("ghostty", "xterm-ghostty", "WarpTerminal"), 777),
    **dict.fromkeys(("kitty", "xterm-kitty"), 99),
}
SCRIPT = os.path.join(os.path.dirname(__file__), "banner.js")


def terminal_osc() -> int | None:
    # LC_TERMINAL crosses SSH and tmux, but it is also inherited by an editor that was started from that terminal.
    program = os.environ.get("TERM_PROGRAM", "tmux")
    names = (
        [os.environ.get("TERM", ""), os.environ.get("LC_TERMINAL", "")]
        if program == "tmux"
        else [program]
    )
    return next((OSC[name] for name in names if name in OSC), None)


def desktop_program() -> str | None:
    """None over SSH, where this machine's desktop is not the user's."""
    return (
        None if over_ssh() else next(filter(programs.available, ("osascript", "notify-send")), None)
    )


def prefers_terminal(method: str) -> bool:
    if method != "auto":
        return method == "terminal"
    # By default tmux passes no notification on to the terminal.
    return not desktop_program() or bool(terminal_osc() and not os.environ.get("TMUX"))


def sequence(alert: Alert) -> str:
    title, body = alert.headline, alert.detail
    match terminal_osc():
        case 777:
            return f"\x1b]777;notify;{title.replace(';', ',')};{body.replace(';', ',')}{BELL}"
        case 99:
            return f"\x1b]99;;{title}{f': {body}' if body else ''}{BELL}"
        case (
            known
        ):  # It starts with a word, since a digit would make it a command. Any terminal can ring its bell.
            ring = BELL if not known or os.environ.get("TMUX") else ""
            return f"\x1b]9;Claude: {title}{f'. {body}' if body else ''}{BELL}{ring}"


def show_on_desktop(alert: Alert) -> str:
    """Returns the program that took it. Neither program can tell whether the banner appeared."""
    match program := desktop_program():
        case "osascript":
            argv = [
                program,
                "-l",
                "JavaScript",
                SCRIPT,
                json.dumps({"title": alert.headline, "body": alert.detail}),
            ]
        case "notify-send":  # It reads markup and backslash escapes in the body.
            body = html.escape(alert.detail, quote=False).replace("\\", "\\\\")
            argv = [program, "--app-name=Claude Code", "--", alert.headline, body]
        case _:
            where = (
                "over SSH"
                if over_ssh()
                else "without osascript or notify-send (the package libnotify-bin)"
            )
            raise BellhopError(f"the desktop cannot show a banner {where}.")
    result = programs.run(argv, TIMEOUT)
    if result.code:
        raise BellhopError(f"{program} failed: {result.err.strip() or f'exit code {result.code}'}")
    return program


def for_own_terminal(escapes: str) -> str:
    """Wraps a sequence for tmux to pass on, as the client does with a hook's."""
    if not os.environ.get("TMUX"):
        return escapes
    return "\x1bPtmux;" + escapes.replace("\x1b", "\x1b\x1b") + "\x1b\\" + BELL
