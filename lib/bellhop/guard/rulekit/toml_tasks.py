"""Finds the tasks that mise and Python's project managers keep in TOML files."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import plain_toml, task_files
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.task_files import Task, as_list, as_table

MISE_FILES = "mise.toml .mise.toml mise.local.toml .mise.local.toml .config/mise.toml"
MISE_FOLDERS = ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks")
# For each program, its files and the tables in them that hold tasks. A * is any key.
SOURCES = {
    "mise": (MISE_FILES, "tasks"),
    "poe": ("pyproject.toml poe_tasks.toml", "tool.poe.tasks tasks"),
    "pdm": ("pyproject.toml", "tool.pdm.scripts"),
    "rye": ("pyproject.toml", "tool.rye.scripts"),
    "hatch": ("pyproject.toml hatch.toml", "tool.hatch.envs.*.scripts envs.*.scripts"),
    "pixi": ("pyproject.toml pixi.toml", "tool.pixi.tasks tasks feature.*.tasks"),
    "pipenv": ("Pipfile", "scripts"),
}
STEP_KEYS = ("run", "cmd", "shell", "sequence", "parallel", "composite", "chain", "ref")
NEED_KEYS = ("depends", "depends_post", "depends-on", "depends_on", "deps", "task", "tasks")


def examine(call: Call, name: str) -> None:
    """Examines a task of the call's program, if the project defines one of that name."""
    if call.name not in SOURCES:
        return
    names, keys = SOURCES[call.name]
    defined: dict[str, Task] = {}
    for file in task_files.find(call, names):
        content = _load(call, file, name)
        for key in keys.split():
            for table in _tables_at(content, key.split(".")):
                _add_tasks(defined, table, os.path.dirname(file).removesuffix("/.config"))
    task_files.examine(call, defined, name)
    if call.name == "mise":
        _examine_script_file(call, name)


def _load(call: Call, file: str, name: str) -> dict[str, object]:
    text = task_files.read(call, file)
    if name not in text:
        return {}
    try:
        return plain_toml.load(text)
    except ValueError:
        call.flag(rules.UNKNOWN, f"{os.path.basename(file)}, which cannot be checked,")
        return {}


def _tables_at(content: dict[str, object], keys: list[str]) -> list[dict[str, object]]:
    tables = [content]
    for key in keys:
        tables = [
            as_table(value)
            for table in tables
            for name, value in table.items()
            if key in ("*", name)
        ]
    return tables


def _add_tasks(defined: dict[str, Task], table: dict[str, object], folder: str) -> None:
    for name, written in table.items():
        settings = as_table(written)
        inside = str(settings.get("dir") or settings.get("cwd") or ".")
        known = {"config_root": folder, "cwd": folder, "env.HOME": "${HOME}"}
        task = defined.setdefault(
            name, Task(os.path.join(folder, task_files.fill_in(inside, known)))
        )
        _add_steps(task, written, known)
        task.needs += [hook for hook in (f"pre_{name}", f"post_{name}") if hook in table]
        for alias in as_list(settings.get("alias")):
            defined[str(alias)] = task


def _add_steps(task: Task, written: object, known: dict[str, str]) -> None:
    """A step is a text, a list of steps, or a table. A text may be a command or another task."""
    if isinstance(written, str):
        task.commands.append(task_files.fill_in(written.removeprefix("- "), known))
        task.needs += written.split()[:1]
    elif isinstance(written, list):
        for step in written:
            _add_steps(task, step, known)
    for key, value in as_table(written).items():
        if key == "cmd" and isinstance(value, list):  # The words of one command.
            _add_steps(task, " ".join(map(str, value)), known)
        elif key in STEP_KEYS:
            _add_steps(task, value, known)
        elif key in NEED_KEYS:
            task.needs += [str(as_table(need).get("task", need)) for need in as_list(value)]


def _examine_script_file(call: Call, name: str) -> None:
    """A task of mise's may be a script in one of its folders."""
    paths = [f"{folder}/{name.replace(':', '/')}" for folder in MISE_FOLDERS]
    for file in task_files.find(call, " ".join(paths)):
        text = task_files.read(call, file)
        if text.partition("\n")[0].endswith("sh"):
            task = Task(call.context.places.root or call.cwd)
            task.commands = [text]
            task_files.examine(call, {name: task}, name)
