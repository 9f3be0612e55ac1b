"""tree-sitter-bash, loaded quickly and given a time limit."""

import sys
from functools import cache
from importlib.machinery import ExtensionFileLoader, PathFinder
from types import ModuleType

from bellhop.shell.limits import Budget

__all__ = ["Node", "tree"]

CHUNK = 1024


def _binding(name: str) -> ModuleType:
    """A package's extension alone. The two packages import more of the standard library than a decision can afford."""
    package = PathFinder.find_spec(name, sys.path)
    binding = package and PathFinder.find_spec(
        f"{name}._binding", package.submodule_search_locations
    )
    if not binding or not isinstance(binding.loader, ExtensionFileLoader):
        raise ModuleNotFoundError(f"{name} is not installed")
    module = binding.loader.create_module(binding)
    binding.loader.exec_module(module)
    return module


TYPE_CHECKING = False  # A type checker takes this name to be true.
if TYPE_CHECKING:
    from tree_sitter import Language, Node, Parser
else:
    _core = _binding("tree_sitter")
    Language, Node, Parser = _core.Language, _core.Node, _core.Parser


@cache
def parser() -> Parser:
    return Parser(Language(_binding("tree_sitter_bash").language()))


def tree(source: bytes, budget: Budget) -> Node:
    def read(offset: int, _point: object) -> bytes:
        # Some texts take the parser quadratic time, and ending its input is the way to stop it.
        return b"" if budget.spent() else source[offset : offset + CHUNK]

    root = (parser().parse(source) if len(source) <= CHUNK else parser().parse(read)).root_node
    budget.check()
    return root
