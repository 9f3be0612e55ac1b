"""Where things live. Paths are strings, because importing pathlib would slow every hook."""

import os

MANAGED_FOLDERS = ("/Library/Application Support/ClaudeCode", "/etc/claude-code")


def home() -> str:
    return os.path.expanduser("~")


def claude_dir() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude"))


def hooks_file(name: str) -> str:
    return os.path.join(claude_dir(), "hooks", name)


def bellhop_file(name: str) -> str:
    return hooks_file(os.path.join("bellhop", name))


def state_file(name: str) -> str:
    return bellhop_file(os.path.join("state", name))
