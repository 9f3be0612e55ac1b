"""Puts off loading a package's modules until they are used.

The guard starts before every tool call, and most of its time goes on loading modules, of which one
call needs few. With this, imports can still stand at the top of each file:

    from package import module        loads it when something in it is first used
    from package.module import name   loads it at once, as always

`importlib.util.LazyLoader` does the same, but takes longer to import than it would save. This is
not safe for a package that several threads use.
"""

import os
import sys
from _frozen_importlib import ModuleSpec  # As in `importlib.machinery`, but loaded already.
from _frozen_importlib_external import SourceFileLoader

from bellhop.base.hints import ModuleType


class UnloadedModule(ModuleType):
    def __getattr__(self, name: str) -> object:
        self.__class__ = ModuleType  # type: ignore[assignment]
        SourceFileLoader(self.__name__, str(self.__file__)).exec_module(self)
        return getattr(self, name)


def load_modules_on_use(package_name: str) -> None:
    """Call it in a package's `__init__.py`, with `__name__`."""
    package = sys.modules[package_name]

    def find_module(name: str) -> ModuleType:
        file = f"{package.__path__[0]}/{name}.py"
        full_name = f"{package_name}.{name}"
        if full_name in sys.modules or not os.path.isfile(file):
            raise AttributeError(name)  # Python goes on to import it in the usual way.
        module = sys.modules[full_name] = UnloadedModule(full_name)
        module.__file__ = file
        module.__spec__ = ModuleSpec(full_name, SourceFileLoader(full_name, file), origin=file)
        setattr(package, name, module)
        return module

    vars(package)["__getattr__"] = find_module
