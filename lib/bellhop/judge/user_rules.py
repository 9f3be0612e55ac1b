"""The ask and deny rules in Claude Code's settings files."""

import os
import re

from bellhop.base import files, hook, paths
from bellhop.base.hook import Event

FILE_TOOLS = ("Read", "Edit", "Write")


def load(event: Event) -> list[str]:
    """A file that cannot be read raises, since it may hold a rule."""
    found = []
    for path in _settings_files(event):
        permissions = files.read_json(path).get("permissions")
        for kind in ("ask", "deny"):
            if isinstance(permissions, dict) and isinstance(rules := permissions.get(kind), list):
                found += [rule for rule in rules if isinstance(rule, str)]
    return found


def may_match(rule: str, tool: str, call: str) -> bool:
    """Errs towards yes, so as not to copy the client's matching: each word of the rule is somewhere in the call."""
    name, _, pattern = rule.partition("(")
    if tool != "Bash":
        return tool.startswith(name.partition("*")[0])
    if name != "Bash" and not (pattern and name in FILE_TOOLS):
        return False
    # A word that touches a wildcard may be part of a longer one.
    words = re.findall(r"(\*?)(\w+)(?=(\*?))", pattern)
    edge = {"*": "", "": r"\b"}
    return all(re.search(edge[before] + word + edge[after], call, re.IGNORECASE) for before, word, after in words)


def _settings_files(event: Event) -> list[str]:
    found = [os.path.join(paths.claude_dir(), name) for name in ("settings.json", "remote-settings.json")]
    for folder in {hook.project_dir(event), str(event.get("cwd"))}:
        found += [os.path.join(folder, ".claude", name) for name in ("settings.json", "settings.local.json")]
    return found + paths.managed_settings()
