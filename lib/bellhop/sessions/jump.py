"""Goes to a session's terminal: to its pane in tmux, and to its application.

Outside tmux it never picks a tab, since landing on the wrong one is worse than not moving.
"""

import os
import shlex

from bellhop.base import programs, text
from bellhop.base.errors import BellhopError
from bellhop.presence import terminal
from bellhop.presence.readings import output_of
from bellhop.presence.terminal import Variables

TIMEOUT = 2
NO_TERMINAL = "no terminal"
TERMINAL_NAMES = {"Apple_Terminal": "Terminal", "iTerm.app": "iTerm2", "vscode": "your editor"}


def describe(pid: int) -> str:
    """Where a process is, such as `tmux work:2.1` or `iTerm2, /dev/ttys003`."""
    variables = terminal.variables_of(pid)
    address = terminal.tmux_address(variables)
    if address and (pane := _ask_tmux(*address, "#{session_name}:#{window_index}.#{pane_index}")):
        return text.visible(f"tmux {pane}")
    if not (tty := terminal.tty_of(pid)):
        return NO_TERMINAL
    for name in ("TERM_PROGRAM", "LC_TERMINAL", "TERM"):
        if program := variables.get(name):
            return text.visible(f"{TERMINAL_NAMES.get(program, program)}, {tty}")
    return tty


def to_process(pid: int) -> str:
    """Returns what is left for the user to do, which is empty when they are there."""
    return _go(terminal.variables_of(pid))


def to_own_terminal() -> None:
    """From a hook: brings its client's terminal forward, as far as this desktop allows."""
    try:
        _go(os.environ)
    except BellhopError:
        _raise_window(os.environ)


def _go(variables: Variables) -> str:
    if address := terminal.tmux_address(variables):
        return _go_to_pane(*address)
    if _raise_window(variables):
        return "Its application is in front: choose the tab."
    return "It is not in tmux, so switch to it yourself."


def _go_to_pane(socket: str, pane: str) -> str:
    tmux = ["tmux", "-S", socket]
    selected = programs.run(
        [*tmux, "select-window", "-t", pane, ";", "select-pane", "-t", pane], TIMEOUT
    )
    if selected.code:
        raise BellhopError(f"tmux could not select the pane {pane}: {selected.err.strip()}")
    # From inside this server, the user's own client moves. From outside, one that already shows
    # the session is better than moving another.
    own = terminal.tmux_address(os.environ)
    if (own and own[0] == socket) or not _viewer(socket, pane):
        programs.run([*tmux, "switch-client", "-t", pane], TIMEOUT)
    if not (viewer := _viewer(socket, pane)):
        return f"No terminal shows it. Run: {shlex.join([*tmux, 'attach', '-t', pane])}"
    _raise_window(terminal.variables_of(viewer))
    return ""


def _viewer(socket: str, pane: str) -> int:
    """The process of the tmux client that shows the pane's session, or 0."""
    pid = _ask_tmux(socket, pane, "#{?session_attached,#{client_pid},}")
    return int(pid) if pid.isdecimal() else 0


def _ask_tmux(socket: str, pane: str, template: str) -> str:
    return output_of(["tmux", "-S", socket, "display-message", "-p", "-t", pane, template]).strip()


def _raise_window(variables: Variables) -> bool:
    if terminal.is_remote(variables):
        return False
    if application := variables.get(terminal.APPLICATION):
        argv = ["open", "-b", application]
    elif variables.get("WINDOWID", "").isdecimal():
        argv = ["xdotool", "windowactivate", variables["WINDOWID"]]
    else:
        return False
    return programs.available(argv[0]) and programs.run(argv, TIMEOUT).code == 0
