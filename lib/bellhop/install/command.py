"""The `bellhop` command in ~/.local/bin: a few lines of shell that start the installed runtime."""

import os
import shlex
from pathlib import Path

from bellhop.base import files, paths, programs
from bellhop.install import runtime

MARK = "#!/bin/sh\n# Written by `bellhop install`, and removed by `bellhop uninstall`.\n"


def path() -> Path:
    return Path(paths.home(), ".local/bin/bellhop")


def script() -> str:
    missing = shlex.quote(f"bellhop: the runtime is missing. {runtime.REINSTALL}")
    return f"""{_head()}
# The runtime of the config folder in use comes first, for those who keep several.
for root in "${{CLAUDE_CONFIG_DIR:-$HOME/.claude}}/hooks/bellhop/runtime" "$installed"; do
  [ -x "$root/.venv/bin/python" ] && exec "$root/bin/bellhop" "$@"
done
echo {missing} >&2
exit 1
"""


def needs_writing() -> bool:
    """A command that pip, uv or a stranger put there is left alone, as is a folder of root's."""
    is_free = not path().exists() or _stored().startswith(MARK)
    is_writable = os.access(next(filter(Path.exists, path().parents)), os.W_OK)
    return is_free and is_writable and _stored() != script()


def belongs_to_this_install() -> bool:
    return _stored().startswith(_head())


def install() -> None:
    if not path().exists():
        # A dead link, left by a tool that is gone, must not be written through.
        path().unlink(missing_ok=True)
    files.write(str(path()), script(), 0o755)


def advice() -> str | None:
    """What it takes for `bellhop` to work when typed, unless it does already."""
    if programs.available("bellhop"):
        return None
    line = 'export PATH="$HOME/.local/bin:$PATH"'
    if not path().exists():
        line = "alias bellhop=" + shlex.quote(shlex.quote(str(runtime.link() / "bin/bellhop")))
    return f"Add this line to ~/.zshrc or ~/.bashrc: {line}"


def _head() -> str:
    return f"{MARK}installed={shlex.quote(str(runtime.link()))}\n"


def _stored() -> str:
    return path().read_text("utf-8", errors="replace") if path().is_file() else ""
