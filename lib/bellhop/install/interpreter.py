"""Finds a path to this Python that is still there after Python's next patch upgrade."""

import os
import re
import sys

NAME = f"python{sys.version_info.major}.{sys.version_info.minor}"
# Homebrew deletes Cellar/python@3.13/3.13.1 when it upgrades, and moves the link opt/python@3.13.
IN_CELLAR = re.compile(r"/Cellar/([^/]+)/[^/]+/")


def lasting_path() -> str:
    real = os.path.realpath(sys.executable)
    by_prefix = os.path.join(sys.base_prefix, "bin", NAME)
    for path in (IN_CELLAR.sub(r"/opt/\1/", real), by_prefix):
        # The prefix may run through a link that an installer keeps up to date, as uv's does.
        if path != real and os.path.realpath(path) == real and not IN_CELLAR.search(path):
            return path
    return real
