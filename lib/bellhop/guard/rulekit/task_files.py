"""What the readers of justfiles, Taskfiles and the like share: a task, and how it is followed."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import package_scripts, task_bodies
from bellhop.guard.rulekit.call import Call

MAX_BYTES = 512 * 1024


class Task:
    """The shell texts of one task, and the other tasks that it sets off."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.commands: list[str] = []
        self.needs: list[str] = []


def find(call: Call, names: str) -> list[str]:
    """The files with any of these names in the nearest folder that has one."""
    for folder in package_scripts.folders_above(call):
        files = [f"{folder}/{name}" for name in names.split()]
        if found := list(filter(os.path.isfile, files)):
            return found
    return []


def read(call: Call, file: str) -> str:
    """A file's text. One that is there and cannot be read is doubt."""
    call.context.budget.check()
    if not os.path.isfile(file):
        return ""
    if not os.access(file, os.R_OK) or os.path.getsize(file) > MAX_BYTES:
        call.flag(rules.UNKNOWN, f"{os.path.basename(file)}, which cannot be checked,")
        return ""
    with open(file, encoding="utf-8-sig", errors="replace") as opened:
        return opened.read()


def examine(call: Call, defined: dict[str, Task], name: str) -> None:
    """Examines a task, with all those that it leads to."""
    reached = [name]
    for current in reached:  # It grows on the way.
        call.context.budget.check()
        task = defined.get(current)
        if task is None:
            continue
        task_bodies.examine(call, name, task.commands, task.folder)
        for needed in dict.fromkeys(task.needs):
            reached += [other for other in _matching(defined, needed) if other not in reached]
    task_bodies.check_prerequisites(call, reached[1:])


def fill_in(text: str, known: dict[str, str]) -> str:
    """Puts in the value of each `{{name}}`. Any other template is a value that was not read."""
    filled, *pieces = text.split("{{")
    for piece in pieces:
        name, _, rest = piece.partition("}}")
        filled += known.get(name.strip(), task_bodies.UNREAD) + rest
        if len(filled) > MAX_BYTES:
            return task_bodies.UNREAD
    return filled


def _matching(defined: dict[str, Task], pattern: str) -> list[str]:
    """mise takes patterns such as lint:*."""
    start, star, _ = pattern.partition("*")
    if star:
        return [name for name in defined if name.startswith(start)]
    return [pattern] if pattern in defined else []


def as_table(value: object) -> dict[str, object]:
    """A part of a file that should be a table. Anything else is an empty one."""
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[object]:
    """A part of a file that may be missing, one item, or a list of them."""
    if isinstance(value, list):
        return value
    return [value] if value else []
