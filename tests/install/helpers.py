"""What the tests of installing share."""

import os
import shutil
from pathlib import Path

from tests.support import ROOT

BLOCKED = "chmod 777 scratch.txt"  # A catastrophe by the guard's rules, and harmless if it ran.
SOURCES = (".claude-plugin", "bin", "lib", "plugins", "scripts")
BUILD_FILES = (
    ".gitignore",
    "CHANGELOG.md",
    "LICENSE",
    "Makefile",
    "README.md",
    "constraints.txt",
    "pyproject.toml",
)


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def snapshot(folder):
    """Each file's contents and each link's target, without Python's caches."""
    paths = [path for path in folder.rglob("*") if "__pycache__" not in path.parts]
    return {
        str(path.relative_to(folder)): os.readlink(path)
        if path.is_symlink()
        else path.is_dir() or path.read_bytes()
        for path in paths
    }


def copy_checkout(folder):
    for name in SOURCES:
        shutil.copytree(
            ROOT / name, folder / name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in BUILD_FILES:
        shutil.copy(ROOT / name, folder)
    return folder
