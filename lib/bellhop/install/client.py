"""Asks Claude Code about its plugins, and changes them, through `claude plugin`."""

import json
import os
from typing import Any, NamedTuple

from bellhop.base import files, paths, programs
from bellhop.base.errors import BellhopError

MARKETPLACE = "bellhop"
NO_PROJECT = "/"  # From here, the client neither reads nor changes a project's settings.


class Plugin(NamedTuple):
    version: str
    enabled: bool
    errors: list[str]


def is_present() -> bool:
    return programs.available("claude")


def settings_file() -> str:
    return os.path.join(paths.claude_dir(), "settings.json")


def plugins(project: str = NO_PROJECT) -> dict[str, Plugin]:
    """Bellhop's plugins that are installed for the user or for `project`, by name."""
    return {
        entry["id"].removesuffix(f"@{MARKETPLACE}"): Plugin(entry["version"], entry["enabled"], entry.get("errors", []))
        for entry in _list(project=project)
        if entry["id"].endswith(f"@{MARKETPLACE}") and (entry["scope"] == "user" or entry["enabled"])
    }


def marketplace_location() -> str | None:
    return next((entry["installLocation"] for entry in _list("marketplace") if entry["name"] == MARKETPLACE), None)


def change_plugin(verb: str, name: str) -> None:
    run(verb, f"{name}@{MARKETPLACE}", "--scope", "user")


def remove_marketplace() -> None:
    """Its plugins go with it. So do the two objects that the client would leave empty in the settings."""
    run("marketplace", "remove", MARKETPLACE)
    settings = files.read_json(settings_file())
    if emptied := [key for key in ("enabledPlugins", "extraKnownMarketplaces") if settings.get(key) == {}]:
        kept = {key: value for key, value in settings.items() if key not in emptied}
        files.write_json(settings_file(), kept, os.stat(settings_file()).st_mode & 0o777)


def run(*words: str, project: str = NO_PROJECT) -> str:
    done = programs.run(["claude", "plugin", *words], timeout=60, cwd=project, env=_config_dir())
    if done.code:
        raise BellhopError(f"`claude plugin {' '.join(words)}` failed: {(done.err or done.out).strip()[-500:]}")
    return done.out


def _config_dir() -> dict[str, str]:
    """In full, since the client runs in another folder."""
    return {"CLAUDE_CONFIG_DIR": paths.claude_dir()} if os.environ.get("CLAUDE_CONFIG_DIR") else {}


def _list(*words: str, project: str = NO_PROJECT) -> list[dict[str, Any]]:
    # A client that has never had a plugin would write its own files on being asked, and a dry run must not.
    if not is_present() or not os.path.isdir(os.path.join(paths.claude_dir(), "plugins")):
        return []
    try:
        return list(json.loads(run(*words, "list", "--json", project=project)))
    except ValueError:
        raise BellhopError("Claude Code did not list its plugins as JSON. Run `claude update`.") from None
