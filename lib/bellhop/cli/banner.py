"""`bellhop banner` and `bellhop try banner`."""

import json
import sys
from typing import Annotated

import typer

from bellhop.base import config
from bellhop.base.errors import BellhopError
from bellhop.notify import banner, mute
from bellhop.notify.alert import SAMPLE
from bellhop.notify.settings import ALERTS

app = typer.Typer()
try_app = typer.Typer()

REMEDIES = {
    "terminal": (
        "allow notifications for your terminal, in the system's settings and in its own. Some terminals show\n"
        "them only while in the background: try `sleep 5; bellhop try banner` and switch away. In tmux, set\n"
        "`allow-passthrough all`. Or run `bellhop banner desktop`."
    ),
    "osascript": (
        'open Script Editor, run `display notification "hello"` there once, and allow its notifications in\n'
        "System Settings > Notifications. macOS counts these banners as Script Editor's. A Focus mode hides them too."
    ),
    "notify-send": "check that Do Not Disturb is off, and that your desktop runs a notification service.",
}
TWICE = "Claude Code can send a banner of its own too. To get only one, disable Local notifications in /config."


@app.command("banner")
def choose(
    method: Annotated[
        str | None, typer.Argument(help="on, off, terminal or desktop. `on` picks the best.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Show or choose how banners arrive.

    Example: bellhop banner desktop
    """
    if method:
        config.save(ALERTS, banner="auto" if method == "on" else method)
    method = config.load(ALERTS)["banner"]
    through = (
        None
        if method == "off"
        else "terminal"
        if banner.prefers_terminal(method)
        else banner.desktop_program()
    )
    if as_json:
        print(json.dumps({"banner": method, "through": through, "muted_until": mute.until()}))
    elif through:
        print(f"Banners are on, through {'the terminal' if through == 'terminal' else through}.")
    else:
        print(
            "Banners are off."
            if method == "off"
            else "Banners are set to the desktop, but none can be used here."
        )


@try_app.command("banner")
def send_sample() -> None:
    """Send a sample banner."""
    method = config.load(ALERTS)["banner"]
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
