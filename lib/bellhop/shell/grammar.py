"""tree-sitter-bash, loaded quickly and given a time limit."""

import sys
from _frozen_importlib_external import ExtensionFileLoader, PathFinder

from bellhop.base.hints import TYPE_CHECKING, ModuleType
from bellhop.shell.limits import Budget

__all__ = ["CHUNK", "Node", "tree"]

CHUNK = 1024
# The parser takes one name from each of these as it loads, for queries, logging and line numbers.
# None is used here, and loading the real modules would add a third to a decision.
UNUSED = {"re": "compile", "enum": "IntEnum", "collections": "namedtuple"}


def _do_nothing(*arguments: object, **options: object) -> object:
    return _do_nothing  # What `namedtuple` returns is called in its turn.


def _stand_in(name: str) -> ModuleType:
    module = ModuleType(name)
    setattr(module, UNUSED[name], _do_nothing)
    return module


def _binding(name: str) -> ModuleType:
    """Loads a package's extension alone. The package itself imports more than a decision takes."""
    package = PathFinder.find_spec(name, sys.path)
    binding = package and PathFinder.find_spec(
        f"{name}._binding", package.submodule_search_locations
    )
    if not binding or not isinstance(binding.loader, ExtensionFileLoader):
        raise ModuleNotFoundError(f"{name} is not installed")
    stand_ins = {name: _stand_in(name) for name in UNUSED if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        module = binding.loader.create_module(binding)
        binding.loader.exec_module(module)
    finally:
        for name in stand_ins:
            del sys.modules[name]
    return module


if TYPE_CHECKING:
    from tree_sitter import Language, Node, Parser
else:
    _core = _binding("tree_sitter")
    Language, Node, Parser = _core.Language, _core.Node, _core.Parser


PARSER = Parser(Language(_binding("tree_sitter_bash").language()))


def tree(source: bytes, budget: Budget) -> Node:
    def read(offset: int, _point: object) -> bytes:
        # Some texts take the parser quadratic time, and ending its input is the way to stop it.
        return b"" if budget.spent() else source[offset : offset + CHUNK]

    if len(source) <= CHUNK:
        return PARSER.parse(source).root_node
    return PARSER.parse(read).root_node
