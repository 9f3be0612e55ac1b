"""Reads and changes the plugins that Claude Code has, through `claude plugin`."""

import json
import os
from typing import Any, NamedTuple

from bellhop.base import paths
from bellhop.base.errors import BellhopError
from bellhop.client import process, settings

MARKETPLACE = "bellhop"


class Plugin(NamedTuple):
    version: str
    enabled: bool
    errors: list[str]


def installed(project: str | None = None) -> dict[str, Plugin]:
    """Bellhop's plugins that are installed for the user or for `project`, by name."""
    found = {}
    for entry in _list(project=project):
        name, _, marketplace = entry["id"].partition("@")
        if marketplace == MARKETPLACE and (entry["scope"] == "user" or entry["enabled"]):
            found[name] = Plugin(entry["version"], entry["enabled"], entry.get("errors", []))
    return found


def marketplace_location() -> str | None:
    for entry in _list("marketplace"):
        if entry["name"] == MARKETPLACE:
            return str(entry["installLocation"])
    return None


def marketplace_is_declared() -> bool:
    """Whether the user's settings name it. This needs no client."""
    declared = settings.read_user().get("extraKnownMarketplaces")
    return isinstance(declared, dict) and MARKETPLACE in declared


def plugin_cache() -> str:
    """Where the client keeps its copies of Bellhop's plugins."""
    return os.path.join(paths.claude_dir(), "plugins/cache", MARKETPLACE)


def add_marketplace(folder: str) -> None:
    _run("marketplace", "add", folder)


def remove_marketplace() -> None:
    """Its plugins go with it. So do the two settings that the client would leave empty."""
    _run("marketplace", "remove", MARKETPLACE)
    stored = settings.read_user()
    emptied = [key for key in ("enabledPlugins", "extraKnownMarketplaces") if stored.get(key) == {}]
    if emptied:
        settings.write_user({key: value for key, value in stored.items() if key not in emptied})


def change_plugin(verb: str, name: str) -> None:
    _run(verb, f"{name}@{MARKETPLACE}", "--scope", "user")


def _run(*words: str, project: str | None = None) -> str:
    done = process.run(["plugin", *words], timeout=60, project=project)
    if done.code:
        cause = (done.err or done.out).strip()[-500:]
        raise BellhopError(f"`claude plugin {' '.join(words)}` failed: {cause}")
    return done.out


def _list(*words: str, project: str | None = None) -> list[dict[str, Any]]:
    # A client that has never had a plugin writes its own files when asked, and a dry run must not.
    if not process.find() or not os.path.isdir(os.path.join(paths.claude_dir(), "plugins")):
        return []
    try:
        return list(json.loads(_run(*words, "list", "--json", project=project)))
    except ValueError:
        advice = "Claude Code did not list its plugins as JSON. Run `claude update`."
        raise BellhopError(advice) from None
