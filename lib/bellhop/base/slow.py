"""Modules of the standard library that are slow to load, and that most calls of a hook never use.

`from bellhop.base.slow import re` stands for `import re`, but loads it only when it is first used.
`re` alone would add a fifth to the guard's time.
"""

from bellhop.base.hints import TYPE_CHECKING

__all__ = ["difflib", "fcntl", "fnmatch", "hashlib", "json", "mmap", "re", "shlex", "unicodedata"]


class OnFirstUse:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> object:
        return getattr(__import__(self._module), name)


if TYPE_CHECKING:
    import difflib
    import fcntl
    import fnmatch
    import hashlib
    import json
    import mmap
    import re
    import shlex
    import unicodedata
else:
    globals().update({module: OnFirstUse(module) for module in __all__})
