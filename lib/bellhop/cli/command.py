"""`bellhop try command`."""

import time

import typer

from bellhop.base.errors import BellhopError
from bellhop.notify import command
from bellhop.notify.alert import SAMPLE
from bellhop.notify.settings import AlertSettings

try_app = typer.Typer()


@try_app.command("command")
def run_sample() -> None:
    """Run your own alert command with a sample alert."""
    own = AlertSettings.load().command
    if not own.strip():
        raise BellhopError("you have none. Set it with `bellhop config set alerts.command '...'`.")
    command.run(own, SAMPLE._replace(at=time.time()))
    print("Your command took a sample, and exited with 0.")
