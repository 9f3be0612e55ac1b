"""Finds the scripts of package.json, and has them examined."""

import os

from bellhop.base import fast_json
from bellhop.base.hints import Iterator
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit import task_bodies
from bellhop.guard.rulekit.call import Call

# Each file that defines scripts, and the key that holds them.
MANIFESTS = {
    "package.json": "scripts",
    "composer.json": "scripts",
    "deno.json": "tasks",
    "deno.jsonc": "tasks",
}
GROUPING_FOLDERS = ("packages", "apps", "libs", "services")
MAX_CHILDREN = 500
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def folders_above(call: Call) -> Iterator[str]:
    """The call's folder and those that hold it, as far as the project goes."""
    path = call.cwd
    while (place := call.locate(path)) and place.zone == PROJECT:
        yield place.real
        path = os.path.dirname(place.real)


def nearest(call: Call, manifest: str = "package.json") -> str:
    """The folder whose scripts the call would run."""
    for folder in folders_above(call):
        if os.path.isfile(f"{folder}/{manifest}"):
            return folder
    return call.cwd


def scripts(folder: str, manifest: str = "package.json") -> dict[str, object]:
    """A folder's scripts by name. It has none if its manifest is missing or broken."""
    file = f"{folder}/{manifest}"
    if not os.path.isfile(file) or not os.access(file, os.R_OK):
        return {}
    with open(file, "rb") as opened:
        written = opened.read().removeprefix(BYTE_ORDER_MARK)
    if manifest.startswith("deno"):
        written = b"".join(line for line in written.splitlines() if line.strip()[:2] != b"//")
    defined = fast_json.load_object(written).get(MANIFESTS[manifest])
    return defined if isinstance(defined, dict) else {}


def examine(
    call: Call, name: str, in_workspaces: bool = False, manifest: str = "package.json"
) -> bool:
    """Examines a script with its pre and post scripts. True if it was read, and is all routine."""
    folders = [nearest(call, manifest)]
    if in_workspaces:
        folders += _workspaces(call)
    results = []
    for folder in dict.fromkeys(folders):
        defined = scripts(folder, manifest)
        if name in defined:
            results.append(_examine_in(call, name, folder, defined))
    # Workspaces may lie deeper than those that were found.
    return bool(results) and all(results) and not in_workspaces


def _examine_in(call: Call, name: str, folder: str, defined: dict[str, object]) -> bool:
    texts = []
    keys = [f"pre{name}", name, f"post{name}"]
    for key in keys:  # It grows on the way.
        for text in _texts(defined.get(key, [])):
            other = text.removeprefix("@").partition(" ")[0]
            if not text.startswith("@") or other not in defined:
                texts.append(text)
            elif other not in keys:
                keys.append(other)
    return task_bodies.examine(call, name, texts, folder)


def _texts(script: object) -> list[str]:
    """A script is a text. Composer's may be a list of them, and Deno's an object.

    A text such as @lint stands for another script, as it does to Composer.
    """
    if isinstance(script, list):
        return [str(text) for text in script]
    if isinstance(script, dict):
        needed = [f"@{name}" for name in _texts(script.get("dependencies", []))]
        return [*needed, str(script.get("command", ""))]
    return [str(script)]


def _workspaces(call: Call) -> list[str]:
    """Packages sit one or two folders down, as in `web` and `packages/web`, or in a group."""
    found = []
    for top in {nearest(call), call.context.places.root or call.cwd}:
        for child in _children(call, top):
            found += [child, *_children(call, child)[:MAX_CHILDREN]]
    groups = [folder for folder in found if _is_group(folder)]
    return found + [child for group in groups for child in _children(call, group)[:MAX_CHILDREN]]


def _is_group(folder: str) -> bool:
    """Whether it is like `packages/shared`, with no manifest of its own."""
    is_among_packages = os.path.basename(os.path.dirname(folder)) in GROUPING_FOLDERS
    return is_among_packages and not os.path.isfile(f"{folder}/package.json")


def _children(call: Call, folder: str) -> list[str]:
    call.context.budget.check()
    if not os.path.isdir(folder) or not os.access(folder, os.R_OK):
        return []
    return [
        entry.path
        for entry in os.scandir(folder)
        if entry.is_dir() and entry.name != "node_modules" and not entry.name.startswith(".")
    ]
