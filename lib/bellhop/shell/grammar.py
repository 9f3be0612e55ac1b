"""tree-sitter-bash, loaded quickly and given a time limit."""

import sys
from functools import cache
from importlib.machinery import ExtensionFileLoader, PathFinder

from tree_sitter import Language, Node, Parser

from bellhop.shell.limits import Budget

CHUNK = 1024


@cache
def parser() -> Parser:
    """Loads the extension alone: its package imports importlib.resources, which takes longer than a whole decision."""
    package = PathFinder.find_spec("tree_sitter_bash", sys.path)
    binding = package and PathFinder.find_spec("tree_sitter_bash._binding", package.submodule_search_locations)
    if not binding or not isinstance(binding.loader, ExtensionFileLoader):
        raise ModuleNotFoundError("tree_sitter_bash is not installed")
    module = binding.loader.create_module(binding)
    binding.loader.exec_module(module)
    return Parser(Language(module.language()))


def tree(source: bytes, budget: Budget) -> Node:
    def read(offset: int, _point: object) -> bytes:
        # Some texts take the parser quadratic time, and ending its input is the way to stop it.
        return b"" if budget.spent() else source[offset : offset + CHUNK]

    root = (parser().parse(source) if len(source) <= CHUNK else parser().parse(read)).root_node
    budget.check()
    return root
