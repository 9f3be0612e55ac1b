"""Finds the commands that tox.ini gives an environment."""

import os

from bellhop.guard.rulekit import task_bodies, task_files
from bellhop.guard.rulekit.call import Call

COMMAND_KEYS = ("commands_pre", "commands", "commands_post")


def examine(call: Call, names: list[str]) -> None:
    """Examines the environments with these names, or else those that run by default."""
    for file in task_files.find(call, "tox.ini"):
        settings = _settings(task_files.read(call, file))
        usual = settings.get(("tox", "envlist"), []) + settings.get(("tox", "env_list"), [])
        commands = []
        for name in " ".join(names or usual).replace(",", " ").split() or ["py"]:
            for key in COMMAND_KEYS:
                shared = settings.get(("testenv", key), [])
                commands += settings.get((f"testenv:{name}", key), shared)
        texts = [line.lstrip("-! ").replace("{toxinidir}", ".") for line in commands]
        task_bodies.examine(call, "tox", list(dict.fromkeys(texts)), os.path.dirname(file))


def _settings(text: str) -> dict[tuple[str, str], list[str]]:
    """The lines of each value, by section and key."""
    settings: dict[tuple[str, str], list[str]] = {}
    section = key = ""
    for line in text.replace("\\\n", " ").split("\n"):
        value = line
        if line.startswith("["):
            section, key, value = line.strip("[] "), "", ""
        elif line[:1].isalpha():
            key, _, value = line.partition("=")
        settings.setdefault((section, key.strip()), []).append(value.strip())
    return settings
