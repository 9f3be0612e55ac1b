"""Makes Bellhop's line the client's status line, which a plugin cannot do, and takes it out."""

import os
import shlex
from contextlib import suppress
from pathlib import Path

from bellhop.base import files, paths
from bellhop.client import status_setting

INSTALLED_SCRIPT = "runtime/bin/statusline"
REFRESH_SECONDS = 30  # Without it, git and CI would stand still while the session is idle.


def default_command() -> str:
    """The installed script, or this checkout's when nothing is installed."""
    installed = paths.bellhop_file(INSTALLED_SCRIPT)
    in_checkout = Path(__file__).resolve().parents[3] / "bin/statusline"
    if in_checkout.exists() and not os.path.exists(installed):
        return shlex.quote(str(in_checkout))
    return shlex.quote(installed)


def current() -> str | None:
    """The command of the status line that is set now, whoever set it."""
    return status_setting.command_of(status_setting.read())


def is_ours() -> bool:
    command = current()
    if command is None:
        return False
    known = (default_command(), files.read_json(_record_file()).get("command"))
    return command in known or _is_an_installed_script(command)


def install(command: str, replace: bool = False) -> bool:
    """Sets the shell text `command`, and returns True, unless another line is set and must stay."""
    before = status_setting.read()
    record = files.read_json(_record_file())
    entry = status_setting.new_entry(command, REFRESH_SECONDS)
    if is_ours() or current() == command:
        # The user may have changed the padding or the interval.
        entry = status_setting.with_command(before, command)
    elif current() is None:
        record = {}
    elif replace:
        record = {"replaced": before}
    else:
        return False
    # The record comes first, so that an interruption loses nothing.
    files.write_json(_record_file(), record | {"command": command})
    status_setting.write(entry)
    return True


def uninstall() -> bool:
    """Brings back the line that Bellhop's replaced. Returns whether Bellhop's was set."""
    if not is_ours():
        return False
    status_setting.write(files.read_json(_record_file()).get("replaced") or None)
    Path(_record_file()).unlink(missing_ok=True)
    return True


def _is_an_installed_script(command: str) -> bool:
    """Another config folder's runtime counts, but not a line of the user's own that calls it."""
    with suppress(ValueError):
        match shlex.split(command):
            case [path] if path.endswith(f"/bellhop/{INSTALLED_SCRIPT}"):
                return command == shlex.quote(path)
    return False


def _record_file() -> str:
    """Holds the replaced line, so it is not under state/, which may be deleted at any time."""
    return paths.bellhop_file("statusline.json")
