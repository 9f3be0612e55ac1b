"""Reads Task's Taskfile.yml well enough to list the shell commands that a task would run."""

import os

from bellhop.guard.rulekit import plain_yaml, task_bodies, task_files
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.task_files import Task, as_list, as_table

USUAL_FILES = """
    Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml Taskfile.dist.yml Taskfile.dist.yaml
"""
MAX_DEPTH = 2  # Of files that include others.


def examine(call: Call, named_files: list[str], names: list[str]) -> None:
    """Examines the tasks with these names, or else the default one."""
    for file in named_files or task_files.find(call, USUAL_FILES)[:1]:
        folder = os.path.dirname(file)
        known = {
            ".ROOT_DIR": folder,
            ".TASKFILE_DIR": folder,
            ".USER_WORKING_DIR": call.cwd,
            ".HOME": call.context.places.home,
        }
        defined = _read(call, file, folder, "", known)
        for name in names or ["default"]:
            task_files.examine(call, defined, name)


def _read(
    call: Call, file: str, folder: str, prefix: str, known: dict[str, str]
) -> dict[str, Task]:
    content = as_table(plain_yaml.load(task_files.read(call, file)))
    known = _with_variables(known, content)
    defined = {}
    for name, written in as_table(content.get("tasks")).items():
        call.context.budget.check()
        task = _task(written, folder, prefix, known)
        for spelling in [name, *as_list(as_table(written).get("aliases"))]:
            defined[f"{prefix}{spelling}"] = task
    if prefix.count(":") >= MAX_DEPTH:
        return defined
    for name, written in as_table(content.get("includes")).items():
        settings = as_table(written)
        path = os.path.join(os.path.dirname(file), str(settings.get("taskfile", written)))
        if os.path.isdir(path):
            path += "/Taskfile.yml"
        inner_folder = os.path.join(folder, str(settings.get("dir", ".")))
        defined |= _read(call, path, inner_folder, f"{prefix}{name}:", known)
    return defined


def _with_variables(known: dict[str, str], owner: dict[str, object]) -> dict[str, str]:
    known = dict(known)
    for name, value in as_table(owner.get("vars")).items():
        if isinstance(value, str):
            known["." + name] = task_files.fill_in(value, known)
        else:
            known["." + name] = task_bodies.UNREAD
    return known


def _task(written: object, folder: str, prefix: str, known: dict[str, str]) -> Task:
    """A task is a command, a list of steps, or a table that holds them."""
    settings = as_table(written) or {"cmds": written}
    known = _with_variables(known, settings)
    task = Task(os.path.join(folder, task_files.fill_in(str(settings.get("dir", ".")), known)))
    needs = [as_table(step).get("task", step) for step in as_list(settings.get("deps"))]
    for key in ("preconditions", "status", "cmd", "cmds"):
        for step in as_list(settings.get(key)):
            step = as_table(step).get("defer", step)
            fields = as_table(step) or {"cmd": step}
            needs += as_list(fields.get("task"))
            commands = as_list(fields.get("cmd")) + as_list(fields.get("sh"))
            task.commands += [task_files.fill_in(str(text), known) for text in commands]
    task.needs = [_full_name(prefix, str(name)) for name in needs]
    return task


def _full_name(prefix: str, name: str) -> str:
    """A name that starts with a colon is one of the outermost file's."""
    if name.startswith(":"):
        return name[1:]
    return prefix + name
