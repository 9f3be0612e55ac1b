"""The entry in the user's `settings.json` that names the status line's command."""

from bellhop.base.hints import Any
from bellhop.client import settings

KEY = "statusLine"


def read() -> Any:
    """The entry as it is stored, or None."""
    return settings.read_user().get(KEY)


def write(entry: Any) -> None:
    """Stores an entry, or with None removes it. No other key changes."""
    stored = settings.read_user()
    if stored.get(KEY) == entry:
        return
    if entry is None:
        del stored[KEY]
    else:
        stored[KEY] = entry
    settings.write_user(stored)


def command_of(entry: Any) -> str | None:
    """The entry's shell text. An entry of a shape that we do not know is given whole."""
    if not entry:
        return None
    if isinstance(entry, dict):
        return str(entry.get("command", entry))
    return str(entry)


def new_entry(command: str, refresh_seconds: int) -> dict[str, Any]:
    return {"type": "command", "command": command, "refreshInterval": refresh_seconds}


def with_command(entry: dict[str, Any], command: str) -> dict[str, Any]:
    return entry | {"command": command}
