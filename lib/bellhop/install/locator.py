"""Writes the small module by which a virtual environment finds Bellhop's `lib` folder.

The usual way is a `.pth` file. But iCloud marks those hidden in a synced folder, and Python then
skips them. `scripts/make-venv` runs this file; it must not import Bellhop.
"""

import os
import sysconfig

NAME = "bellhop.py"
TEXT = '''"""Gives way to the real package. See its install/locator.py."""

import os
import sys

sys.path.insert(0, os.path.normpath(os.path.join(os.path.dirname(__file__), {lib!r})))
del sys.modules[__name__]

import bellhop
'''


def text(lib: str) -> bytes:
    """The module, for a `lib` that is given in full or from site-packages."""
    return TEXT.format(lib=lib).encode()


if __name__ == "__main__":
    own_lib = os.path.realpath(os.path.join(os.path.dirname(__file__), "../.."))
    with open(os.path.join(sysconfig.get_path("purelib"), NAME), "wb") as module:
        module.write(text(own_lib))
