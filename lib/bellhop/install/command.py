"""The `bellhop` command in ~/.local/bin: a few lines of shell that start the installed runtime."""

import os
import shlex
from pathlib import Path

from bellhop.base import files, paths, programs
from bellhop.install import runtime

HEAD = "#!/bin/sh\n# Written by `bellhop install`, and removed by `bellhop uninstall`.\n"


def path() -> Path:
    return Path(paths.home(), ".local/bin/bellhop")


def script() -> str:
    missing = shlex.quote(f"bellhop: the runtime is missing. {runtime.REINSTALL}")
    return f"""{HEAD}installed={shlex.quote(str(runtime.link()))}
# The runtime of the config folder in use comes first, for those who keep several.
for root in "${{CLAUDE_CONFIG_DIR:-$HOME/.claude}}/hooks/bellhop/runtime" "$installed"; do
  [ -x "$root/.venv/bin/python" ] && exec "$root/bin/bellhop" "$@"
done
echo {missing} >&2
exit 1
"""


def is_current() -> bool:
    return _stored() == script()


def is_foreign() -> bool:
    """Whether pip, uv or a stranger has put a command there."""
    return path().exists() and not _stored().startswith(HEAD)


def install() -> None:
    if not path().exists():
        path().unlink(missing_ok=True)  # A dead link, left by a tool that is gone, must not be written through.
    files.write(str(path()), script(), 0o755)


def advice() -> str | None:
    """What stands between the user and typing `bellhop`."""
    if programs.available("bellhop") or str(path().parent) in os.get_exec_path():
        return None
    return 'Add this line to your shell\'s start-up file: export PATH="$HOME/.local/bin:$PATH"'


def _stored() -> str:
    return path().read_text("utf-8", errors="replace") if path().is_file() else ""
