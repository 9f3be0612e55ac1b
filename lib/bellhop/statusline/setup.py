"""Sets the status line in Claude Code's `settings.json`, which a plugin cannot do, and takes it out again."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from bellhop.base import files, paths

KEY = "statusLine"
INSTALLED_SCRIPT = "runtime/bin/statusline"
REFRESH_SECONDS = (
    30  # Without it, git and CI would stand still on the line while the session is idle.
)


def default_command() -> str:
    """The installed script, or this checkout's when nothing is installed."""
    installed = paths.bellhop_file(INSTALLED_SCRIPT)
    in_checkout = Path(__file__).resolve().parents[3] / "bin/statusline"
    return shlex.quote(
        str(in_checkout) if in_checkout.exists() and not os.path.exists(installed) else installed
    )


def current() -> str | None:
    """The command of the status line that is set now, whoever set it."""
    entry = files.read_json(_settings_file()).get(KEY)
    if not entry:
        return None
    return str(entry.get("command", entry) if isinstance(entry, dict) else entry)


def is_ours() -> bool:
    command = current()
    if command is None:
        return False
    known = (default_command(), files.read_json(_record_file()).get("command"))
    # Another config folder's runtime counts, but not a line of the user's own that calls Bellhop's.
    with suppress(ValueError):
        match shlex.split(command):
            case [path] if path.endswith(f"/bellhop/{INSTALLED_SCRIPT}") and command == shlex.quote(
                path
            ):
                return True
    return command in known


def install(command: str, replace: bool = False) -> bool:
    """Returns whether the line is now Bellhop's. `command` is shell text. Another line stays unless `replace`."""
    settings = files.read_json(_settings_file())
    record = files.read_json(_record_file())
    entry = {"type": "command", "command": command, "refreshInterval": REFRESH_SECONDS}
    if is_ours() or current() == command:
        entry = settings[KEY] | {
            "command": command
        }  # The user may have changed the padding or the interval.
    elif current() is None:
        record = {}
    elif replace:
        record = {"replaced": settings[KEY]}
    else:
        return False
    files.write_json(
        _record_file(), record | {"command": command}
    )  # First, so that an interruption loses nothing.
    if settings.get(KEY) != entry:
        _save(settings | {KEY: entry})
    return True


def uninstall() -> bool:
    """Returns whether Bellhop's line was there to remove. The line that it replaced comes back."""
    if not is_ours():
        return False
    settings = files.read_json(_settings_file())
    if replaced := files.read_json(_record_file()).get("replaced"):
        settings[KEY] = replaced
    else:
        del settings[KEY]
    _save(settings)
    Path(_record_file()).unlink(missing_ok=True)
    return True


def _save(settings: dict[str, Any]) -> None:
    file = _settings_file()
    files.write_json(
        file, settings, os.stat(file).st_mode & 0o777 if os.path.exists(file) else 0o600
    )


def _settings_file() -> str:
    return os.path.join(paths.claude_dir(), "settings.json")


def _record_file() -> str:
    """Holds the replaced line, so it is not under state/, which may be deleted at any time."""
    return paths.bellhop_file("statusline.json")
