"""Every section of config.json."""

import importlib
import pkgutil
from importlib.util import find_spec

import bellhop
from bellhop.base import config
from bellhop.base.config import Section


def sections() -> list[Section]:
    """Every Section that a feature's `settings` module holds."""
    names = [
        f"bellhop.{found.name}.settings"
        for found in pkgutil.iter_modules(bellhop.__path__)
        if found.ispkg
    ]
    modules = [importlib.import_module(name) for name in names if find_spec(name)]
    found = {
        item.name: item
        for module in modules
        for item in vars(module).values()
        if isinstance(item, Section)
    }
    found |= {kind.section.name: kind.section for kind in config.Settings.__subclasses__()}
    return [found[name] for name in config.SECTIONS if name in found]
