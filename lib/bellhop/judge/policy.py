"""The judge's policy: the user's own `policy.md`, or else the default beside this file."""

import os

from bellhop.base import files, paths
from bellhop.base.errors import BellhopError

DEFAULT = os.path.join(os.path.dirname(__file__), "policy.md")
LIMIT = 20_000


def path() -> str:
    return paths.bellhop_file("policy.md")


def load() -> str:
    """A copy that cannot be used raises. The default might allow what the user forbade."""
    own = files.read_text(path()).strip()
    if len(own) > LIMIT:
        raise BellhopError(f"{path()}: the policy is over {LIMIT:,} characters. Shorten it.")
    if "\0" in own:
        raise BellhopError(f"{path()}: this is not UTF-8 text. Save the file as UTF-8.")
    return own or files.read_text(DEFAULT).strip()
