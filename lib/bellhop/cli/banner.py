"""`bellhop banner` and `bellhop try banner`."""

import json
import sys
from typing import Annotated

import typer

from bellhop.base.errors import BellhopError
from bellhop.cli.options import AsJson
from bellhop.notify import banner, mute
from bellhop.notify.alert import SAMPLE
from bellhop.notify.settings import AlertSettings

app = typer.Typer()
try_app = typer.Typer()

REMEDIES = {
    "terminal": (
        "allow notifications for your terminal, in the system's settings and in its own. Some\n"
        "terminals show them only while in the background: try `sleep 5; bellhop try banner` and\n"
        "switch away. In tmux, set `allow-passthrough all`. Or run `bellhop banner desktop`."
    ),
    "osascript": (
        'open Script Editor, run `display notification "hello"` there once, and allow its\n'
        "notifications in System Settings > Notifications. macOS counts these banners as Script\n"
        "Editor's. A Focus mode hides them too."
    ),
    "notify-send": (
        "check that Do Not Disturb is off, and that your desktop runs a notification service."
    ),
}
TWICE = (
    "Claude Code can send a banner of its own too. "
    "To get only one, disable Local notifications in /config."
)


@app.command("banner")
def choose(
    method: Annotated[
        str | None, typer.Argument(help="on, off, terminal or desktop. `on` picks the best.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show or choose how banners arrive.

    Example: bellhop banner desktop
    """
    if method:
        AlertSettings.save(banner="auto" if method == "on" else method)
    method = AlertSettings.load().banner
    through = sender(method)
    if as_json:
        print(json.dumps({"banner": method, "through": through, "muted_until": mute.until()}))
    elif method == "off":
        print("Banners are off.")
    elif through == "terminal":
        print("Banners are on, through the terminal.")
    elif through:
        print(f"Banners are on, through {through}.")
    else:
        print("Banners are set to the desktop, but none can be used here.")


def sender(method: str) -> str | None:
    if method == "off":
        return None
    return "terminal" if banner.prefers_terminal(method) else banner.desktop_program()


@try_app.command("banner")
def send_sample() -> None:
    """Send a sample banner."""
    method = AlertSettings.load().banner
    by_terminal = banner.prefers_terminal(method)
    if by_terminal and sys.stdout.isatty():
        print(banner.for_own_terminal(banner.sequence(SAMPLE)), end="")
        print(f"Sent a sample to the terminal. If no banner appeared:\n{REMEDIES['terminal']}")
    elif by_terminal and not banner.desktop_program():
        raise BellhopError(
            "banners go through the terminal here. Run this in your own terminal, with no pipe."
        )
    else:
        program = banner.show_on_desktop(SAMPLE)
        print(f"Sent a sample through {program}. If no banner appeared:\n{REMEDIES[program]}")
    if method == "off":
        print("Banners are off for alerts. `bellhop banner on` turns them on.")
    elif banner.terminal_osc():
        print(TWICE)
