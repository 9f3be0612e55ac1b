"""Reads the config files that git applies to a checkout, without starting git."""

import os

from bellhop.base import repository
from bellhop.guard.paths import contents

MAX_FILES = 20
CREDENTIAL_SETTINGS = ("token", "pass", "password", "secret", "extraheader")


def settings(checkout: str, home: str) -> list[tuple[str, str]]:
    """Each line as a lower-case name and a value. Every include counts, whatever its condition."""
    user_folder = os.environ.get("XDG_CONFIG_HOME") or os.path.join(home, ".config")
    files = [
        os.environ.get("GIT_CONFIG_GLOBAL") or os.path.join(home, ".gitconfig"),
        os.path.join(user_folder, "git/config"),
        os.path.join(repository.common_dir(checkout), "config"),
        os.path.join(repository.git_dir(checkout), "config.worktree"),
    ]
    found = []
    for file in files:  # Includes are added while it runs.
        for name, value in settings_in(file):
            found.append((name, value))
            if name == "path" and len(files) < MAX_FILES:
                files.append(os.path.join(os.path.dirname(file), os.path.expanduser(value)))
    return found


def settings_in(file: str) -> list[tuple[str, str]]:
    text = (contents.head(file) or "").replace("\0", "")
    return [_setting(line) for line in text.splitlines()]


def holds_credential(found: list[tuple[str, str]]) -> bool:
    return any(_is_credential(name, value) for name, value in found)


def values(checkout: str, home: str, name: str) -> list[str]:
    """Every value of the settings called `name`, in any section."""
    return [value for key, value in settings(checkout, home) if key == name]


def _is_credential(name: str, value: str) -> bool:
    if name.endswith(CREDENTIAL_SETTINGS) and value.lower() not in ("", "true", "false"):
        return not name.endswith("askpass")
    if "password=" in value and "password=$" not in value:  # In a credential helper.
        return True
    return contents.has_token(value) or contents.has_any_login(value)


def _setting(line: str) -> tuple[str, str]:
    """A section's heading, which may hold a URL, is a value with no name."""
    name, equals, value = line.partition("=")
    if not equals:
        return "", line
    value = value.partition(" #")[0].partition(" ;")[0]
    return name.rpartition("]")[2].strip().lower(), value.strip().strip('"')
