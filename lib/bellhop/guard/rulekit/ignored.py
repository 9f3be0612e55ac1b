"""What a repository's ignore files keep a search such as ripgrep's away from."""

import os

from bellhop.base import repository
from bellhop.guard.paths import contents

GIT_SECONDS = 1.0
OWN_FILES = (".ignore", ".rgignore")  # They can take back what git ignores.


def folder_names(top: str) -> list[str]:
    """Names that are surely ignored at any depth under `top`. A scan need not enter them."""
    root = repository.root(top)
    if not root or _is_overruled(top, root):
        return []
    text = contents.head(os.path.join(root, ".gitignore")) or ""
    lines = [line.rstrip("/") for line in text.splitlines()]
    taken_back = " ".join(line for line in lines if line.startswith("!"))
    return [line for line in lines if _is_plain_name(line, taken_back)]


def _is_plain_name(line: str, taken_back: str) -> bool:
    is_name = line.replace(".", "_").replace("-", "_").isidentifier()
    return is_name and line not in taken_back and "!*" not in taken_back


def among(files: list[str], top: str) -> set[str]:
    """Those of `files` that a search of `top` passes over. All are real paths."""
    from bellhop.base import git  # It runs only when a secret would otherwise be shown.

    root = repository.root(top)
    if not root:
        return set()
    own = [file for file in files if _has_say(root, os.path.dirname(file))]
    asked = b"".join(os.fsencode(path) + b"\0" for path in (top, *own))
    answer = git.run(
        root, "check-ignore", "--no-index", "-z", "--stdin", seconds=GIT_SECONDS, stdin=asked
    )
    ignored = {os.fsdecode(path) for path in (answer or b"").split(b"\0")}
    if top in ignored and top != root:
        return set()  # A folder that is named is searched, ignored or not.
    return ignored


def _has_say(root: str, folder: str) -> bool:
    """A repository's ignore files have no say in a nested one."""
    return repository.root(folder) == root and not _is_overruled(folder, root)


def _is_overruled(folder: str, root: str) -> bool:
    while folder.startswith(root) and folder != "/":
        if any("!" in (contents.head(os.path.join(folder, name)) or "") for name in OWN_FILES):
            return True
        folder = os.path.dirname(folder)
    return False
