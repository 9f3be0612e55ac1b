"""Finds and ends the hooks that open sessions still have running from the installed runtime.

The CI band, an open dialog or a waiting alert would outlive an uninstall, and write state.
"""

import os
import re
import signal
import time
from contextlib import suppress

from bellhop.base import programs
from bellhop.install import runtime

GRACE_SECONDS = 3
POLL_SECONDS = 0.05


def hooks() -> list[int]:
    """This user's processes that are the runtime's Python, apart from the `bellhop` command."""
    listing = programs.run(["ps", "-ww", "-U", str(os.getuid()), "-o", "pid=,args="], timeout=10)
    folder = runtime.link().parent
    folders = "|".join(re.escape(str(spelling)) for spelling in {folder, folder.resolve()})
    root = rf"(?:{folders})/runtime(?:s/\w+)?"
    is_hook = re.compile(
        rf"{root}/\.venv/bin/python "
        # On macOS, Python takes another name as it starts, and is known only by its arguments.
        rf"|/.*/Python -I (?:-m bellhop\.\S+ )?{root}/"
        r"|/.*/Python -I -m bellhop\.statusline\."
    )
    found = []
    for line in listing.out.splitlines():
        pid, _, command = line.strip().partition(" ")
        command = re.sub("/+", "/", command.strip()).replace("/bin/../", "/")
        if is_hook.match(command) and not re.search(r"/bin/bellhop( |$)", command):
            found.append(int(pid))
    return [pid for pid in found if pid != os.getpid()]


def stop_hooks() -> None:
    """Asks them to end, which lets a dialog close its window, and then insists."""
    for request in (signal.SIGTERM, signal.SIGKILL):
        for pid in hooks():
            with suppress(OSError):
                os.kill(pid, request)
        deadline = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < deadline:
            if not hooks():
                return
            time.sleep(POLL_SECONDS)
