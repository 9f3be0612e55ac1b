"""Works out every value that a path in a program can have, or else fails the proof."""

import ast
import os
from itertools import product

from bellhop.base.hints import Callable
from bellhop.guard.inline_python.bindings import Bindings, NotProven

MAX_VALUES = 200
MAX_STEPS = 2000  # It also ends a definition that rests on itself.
MAX_LENGTH = 4096


class PathValue(str):
    """The text of a `pathlib.Path`, tidied as that class does it."""

    @classmethod
    def of(cls, *parts: str) -> "PathValue":
        joined = os.path.join("", *parts)
        kept = "/".join(part for part in joined.split("/") if part not in ("", "."))
        return cls("/" * joined.startswith("/") + kept or ".")


class KnownValues:
    """`argv` is the program's, and `glob` gives what a pattern matches."""

    def __init__(
        self, bindings: Bindings, argv: list[str], home: str, glob: Callable[[str], list[str]]
    ) -> None:
        self.bindings = bindings
        self.argv = argv
        self.home = home
        self.glob = glob
        self.steps = 0

    def of(self, node: ast.AST) -> list[str]:
        self._count_step()
        found = self._of(node)
        if len(found) > MAX_VALUES or any(len(value) > MAX_LENGTH for value in found):
            raise NotProven
        return found

    def _of(self, node: ast.AST) -> list[str]:
        match node:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.Name(id=name) if name in self.bindings.stores:
                return self._of_name(name)
            case ast.Subscript(value=whole, slice=ast.Constant(value=int(index))):
                return self._argv(whole)[index : index + 1]
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return self._combine(_concatenate, [left, right])
            case ast.BinOp(left=left, op=ast.Div(), right=right):
                return self._combine(PathValue.of, [left, right])
            case ast.JoinedStr(values=parts):
                return self._combine(_concatenate, parts)
            case ast.FormattedValue(value=inner, conversion=-1, format_spec=None):
                return self.of(inner)
            case ast.Call(keywords=[]):
                return self._of_call(node)
        raise NotProven

    def _of_name(self, name: str) -> list[str]:
        found = []
        for store in self.bindings.stores[name]:
            match self.bindings.parents[store]:
                case ast.Assign(value=value):
                    found += self.of(value)
                case ast.For(iter=items) | ast.comprehension(iter=items):
                    found += self._items(items)
                case _:
                    raise NotProven
        return found

    def _of_call(self, call: ast.Call) -> list[str]:
        match self.bindings.dotted(call.func), call.func:
            case "pathlib.Path", _:
                return self._combine(PathValue.of, call.args)
            case "os.path.join", _:
                return self._combine(_join, call.args)
            case "os.path.expanduser", _:
                return self._combine(self._expand_user, call.args[:1])
            case _, ast.Attribute(value=owner, attr="home") if self.bindings.dotted(owner):
                return [PathValue.of(self.home)]
        raise NotProven

    def _items(self, node: ast.AST) -> list[str]:
        """What a loop over `node` yields."""
        self._count_step()
        match node:
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return [value for item in items for value in self.of(item)]
            case ast.Name(id=name):
                return self._items(self._only_looped_over(name))
            case ast.Subscript(
                value=whole, slice=ast.Slice(lower=ast.Constant(value=1), step=None)
            ):
                return self._argv(whole)[1:]
            case ast.Call(func=ast.Name(id="sorted"), args=[inner], keywords=[]):
                return self._sorted_items(inner)
            case ast.Call(func=function, args=[pattern], keywords=[]):
                return self._matches(function, pattern)
        raise NotProven

    def _sorted_items(self, inner: ast.AST) -> list[str]:
        if "sorted" in self.bindings.stores:
            raise NotProven
        return self._items(inner)

    def _matches(self, function: ast.AST, pattern: ast.AST) -> list[str]:
        if self.bindings.dotted(function) not in ("glob.glob", "glob.iglob"):
            raise NotProven
        return [path for text in self.of(pattern) for path in self.glob(text)]

    def _only_looped_over(self, name: str) -> ast.AST:
        """The one value of a list's name. Any use but a loop could add to the list."""
        parents = self.bindings.parents
        for load in self.bindings.loads[name]:
            if getattr(parents[load], "iter", None) is not load:
                raise NotProven
        match [parents[store] for store in self.bindings.stores.get(name, [])]:
            case [ast.Assign(targets=[_], value=value)]:
                return value
        raise NotProven

    def _argv(self, node: ast.AST) -> list[str]:
        if self.bindings.dotted(node) != "sys.argv":
            raise NotProven
        return self.argv

    def _combine(self, function: Callable[..., str], nodes: list[ast.expr]) -> list[str]:
        found = []
        for parts in product(*map(self.of, nodes)):
            self._count_step()
            found.append(function(*parts))
        return found

    def _expand_user(self, path: str = "") -> str:
        if path.startswith("~/"):
            return self.home + path[1:]
        if path.startswith("~"):
            raise NotProven
        return _concatenate(path)

    def _count_step(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise NotProven


def _concatenate(*parts: str) -> str:
    return "".join(["", *parts])


def _join(*parts: str) -> str:
    return _concatenate(os.path.join("", *parts))
