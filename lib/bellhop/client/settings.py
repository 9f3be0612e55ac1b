"""Claude Code's own settings files. One that cannot be read raises, since it may hold a rule."""

import os

from bellhop.base import files, paths, repository
from bellhop.base.hints import Any
from bellhop.client.event import list_field

PROJECT_FILES = (".claude/settings.json", ".claude/settings.local.json")
# With any of these on, the client runs none of Bellhop's hooks, or none of its mods.
HOOK_SWITCHES = ("disableAllHooks", "allowManagedHooksOnly")
MOD_SWITCHES = ("disableAllHooks", "allowManagedModsOnly")


def user_file() -> str:
    return os.path.join(paths.claude_dir(), "settings.json")


def project_files(*folders: str) -> list[str]:
    """The settings of each of `folders`, of its repository, and of a worktree's main checkout."""
    projects = []
    for folder in filter(None, folders):
        if root := repository.root(folder):
            projects += [repository.main_checkout(root), root]
        projects.append(folder)
    return [
        os.path.join(project, name) for project in dict.fromkeys(projects) for name in PROJECT_FILES
    ]


def managed_files() -> list[str]:
    """The files in which an administrator sets rules."""
    found = [os.path.join(paths.claude_dir(), "remote-settings.json")]
    for folder in paths.MANAGED_FOLDERS:
        found.append(os.path.join(folder, "managed-settings.json"))
        parts = os.path.join(folder, "managed-settings.d")
        if os.access(parts, os.R_OK) and os.path.isdir(parts):
            names = sorted(name for name in os.listdir(parts) if name.endswith(".json"))
            found += [os.path.join(parts, name) for name in names]
    return found


def all_files(*folders: str) -> list[str]:
    """Every file that may apply to a session in `folders`, the weakest first. Few of them exist."""
    return [user_file(), *project_files(*folders), *managed_files()]


def read_user() -> dict[str, Any]:
    return files.read_json(user_file())


def write_user(settings: dict[str, Any]) -> None:
    """Replaces the user's settings, and keeps the file's permissions."""
    try:
        mode = os.stat(user_file()).st_mode & 0o777
    except FileNotFoundError:
        mode = 0o600
    files.write_json(user_file(), settings, mode)


def file_that_turns_on(switch: str, folder: str) -> str | None:
    """The file that makes a setting true for a session in `folder`, if it is true there."""
    for path in reversed(all_files(folder)):
        stored = files.read_json(path)
        if switch in stored:
            return path if stored[switch] is True else None
    return None


def is_plugin_off(name: str) -> bool:
    """Whether the user has installed plugins of Bellhop's, and this one is not enabled."""
    listed = read_user().get("enabledPlugins")
    if not isinstance(listed, dict) or not any(key.endswith("@bellhop") for key in listed):
        return False
    return not listed.get(f"{name}@bellhop")


def permission_list(path: str, name: str) -> list[str]:
    """One file's `allow`, `ask` or `deny` rules, or its `additionalDirectories`."""
    items = list_field(files.read_json(path), "permissions", name)
    return [item for item in items if isinstance(item, str)]


def ask_and_deny_rules(*folders: str) -> list[str]:
    """Every rule that holds a call back in a session in `folders`."""
    return [
        rule
        for path in all_files(*folders)
        for kind in ("ask", "deny")
        for rule in permission_list(path, kind)
    ]


def additional_directories(path: str) -> list[str]:
    """The folders that one file adds to the project, as they are written there."""
    return permission_list(path, "additionalDirectories")
