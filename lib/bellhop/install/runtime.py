"""The runtime: a copy of Bellhop and its libraries, in the shape of a checkout.

Its folder is named by a hash of its contents. Hooks reach it through a link, which moves only once
the new folder is whole and has been seen to start.
"""

import compileall
import hashlib
import os
import re
import shutil
import sysconfig
from pathlib import Path

from bellhop.base import paths, programs
from bellhop.base.errors import BellhopError
from bellhop.base.files import write
from bellhop.install import interpreter, locator, source
from bellhop.install.source import Files

SITE_PACKAGES = sysconfig.get_path("purelib", "venv", vars={"base": ".venv"})
VERSION_FILE = "lib/bellhop/__init__.py"
INTERPRETER = "lib/interpreter"  # Another Python needs another runtime, so its path is hashed too.
REINSTALL = (
    "Run `make install` in Bellhop's checkout, or `bellhop install` from its pip or uv package."
)


def link() -> Path:
    return Path(paths.bellhop_file("runtime"))


def store() -> Path:
    return Path(paths.bellhop_file("runtimes"))


def is_running() -> bool:
    """Whether this process is the installed runtime, and so has nothing newer to install."""
    return link().resolve() == source.ROOT


def installed_version() -> str | None:
    """The release of the runtime that is there now. It is read, since it may not start."""
    try:
        found = re.search(rb'__version__ = "([\w.+-]+)"', (link() / VERSION_FILE).read_bytes())
    except OSError:
        return None
    return found[1].decode() if found else None


def contents() -> Files:
    libraries = source.libraries() | {locator.NAME: locator.text("../../../../lib")}
    return {
        **source.code(),
        **source.marketplace(),
        **{f"{SITE_PACKAGES}/{name}": data for name, data in libraries.items()},
        INTERPRETER: os.fsencode(interpreter.lasting_path()),
    }


def fingerprint(files: Files) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(b"%b\0%d\0%b" % (os.fsencode(name), len(data), data))
    return digest.hexdigest()[:12]


def is_whole(folder: Path) -> bool:
    """Whether the folder still holds what its name says, and its Python is still there."""
    files = source.read(folder, "bin", "lib", ".claude-plugin", "plugins", ".venv/lib")
    return fingerprint(files) == folder.name and all(
        (folder / ".venv" / name).exists() for name in ("bin/python", "pyvenv.cfg")
    )


def is_current(files: Files) -> bool:
    active = link().resolve()
    return active.name == fingerprint(files) and is_whole(active)


def install(files: Files) -> None:
    folder, previous = store() / fingerprint(files), link().resolve()
    if not is_whole(folder):
        _build(folder, files)
    started = programs.run([str(folder / "bin/bellhop"), "--version"], timeout=60)
    if started.code:
        problem = "The new runtime does not start, so nothing was switched to it."
        raise BellhopError(f"{problem}\n{started.err[-500:]}")
    _point_at(folder)
    _keep_out_of_git()
    kept = (folder.resolve(), previous)  # Open sessions may still use the previous one.
    for old in store().iterdir():
        if old.is_dir() and old.resolve() not in kept:
            shutil.rmtree(old, ignore_errors=True)


def _keep_out_of_git() -> None:
    """People put ~/.claude under git. Of Bellhop's files, only settings and policy belong there."""
    file = paths.bellhop_file(".gitignore")
    if not os.path.lexists(file):
        write(file, "*\n!config.json\n!policy.md\n")


def _build(folder: Path, files: Files) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(0o700, parents=True)
    _make_environment(folder / ".venv", os.fsdecode(files[INTERPRETER]))
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch(source.mode(data))
        (folder / name).write_bytes(data)
    # The libraries compile as they are first used. Most of their modules never are.
    compileall.compile_dir(folder / "lib", quiet=2)


def _make_environment(folder: Path, python: str) -> None:
    """Makes a virtual environment by hand, because `venv` would link to Python's passing path."""
    (folder / "bin").mkdir(parents=True)
    (folder / "bin/python").symlink_to(python)
    lines = f"home = {os.path.dirname(python)}\ninclude-system-site-packages = false\n"
    (folder / "pyvenv.cfg").write_text(lines, "utf-8")


def _point_at(folder: Path) -> None:
    draft = store() / "next"
    draft.unlink(missing_ok=True)
    draft.symlink_to(folder.relative_to(link().parent))
    if link().is_dir() and not link().is_symlink():
        shutil.rmtree(link())  # A backup tool turned the link into a copy.
    draft.replace(link())
