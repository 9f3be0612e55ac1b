"""Finds every place where a program gives a name a value, in any scope and in any order."""

import ast
import builtins

from bellhop.guard.inline_python import allowed


class NotProven(Exception):
    """The program may do more than read."""


class Bindings:
    def __init__(self, tree: ast.AST) -> None:
        self.parents: dict[ast.AST, ast.AST] = {}
        self.imports: dict[str, str] = {}  # The dotted name that each imported name stands for.
        self.stores: dict[str, list[ast.AST]] = {}
        self.loads: dict[str, list[ast.Name]] = {}
        for node in ast.walk(tree):
            self.parents |= dict.fromkeys(ast.iter_child_nodes(node), node)
            self._note(node)
        if not self.stores.keys().isdisjoint(self.imports.keys() | allowed.RESTRICTED):
            raise NotProven

    def dotted(self, node: ast.AST) -> str:
        """The full name of a module, a member of one, or a restricted builtin. Otherwise empty."""
        if isinstance(node, ast.Name):
            return self.imports.get(node.id) or (node.id if node.id in allowed.RESTRICTED else "")
        if (
            isinstance(node, ast.Attribute)
            and (owner := self.dotted(node.value)) in allowed.MODULES
        ):
            return f"{owner}.{node.attr}"
        return ""

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                self.loads.setdefault(name, []).append(node)
            case ast.Name(id=name) | ast.arg(arg=name) | ast.FunctionDef(name=name):
                self._store(name, node)
            case ast.ExceptHandler(name=str(name)):
                self._store(name, node)
            case ast.Import():
                for alias in node.names:
                    self._import_module(alias)
            case ast.ImportFrom(module=str(module), level=0):
                for alias in node.names:
                    self._import(alias.asname or alias.name, f"{module}.{alias.name}")
            case ast.ImportFrom():
                raise NotProven

    def _store(self, name: str, node: ast.AST) -> None:
        if name.startswith("__"):
            raise NotProven
        self.stores.setdefault(name, []).append(node)

    def _import_module(self, alias: ast.alias) -> None:
        if alias.name not in allowed.MODULES:
            raise NotProven
        top = alias.name.partition(".")[0]
        self._import(alias.asname or top, alias.name if alias.asname else top)

    def _import(self, name: str, dotted: str) -> None:
        # Until the import has run, a builtin of that name would answer in its place.
        is_taken = name.startswith("__") or hasattr(builtins, name)
        if is_taken or not is_listed(dotted) or self.imports.setdefault(name, dotted) != dotted:
            raise NotProven


def is_listed(dotted: str) -> bool:
    module, _, member = dotted.rpartition(".")
    is_member = member in allowed.MODULES.get(module, ())
    return is_member or dotted in allowed.MODULES or dotted in allowed.RESTRICTED
