"""Goes through every node of a program, and fails the proof at the first that is not allowed."""

import ast
import builtins

from bellhop.guard.inline_python import allowed
from bellhop.guard.inline_python.bindings import Bindings, NotProven, is_listed
from bellhop.guard.inline_python.known_values import KnownValues

READING_MODES = {"r", "rb", "rt", "br", "tr"}
TEXT_OPTIONS = {"encoding", "errors", "newline"}
OUTPUT_STREAMS = ("sys.stdout", "sys.stderr")
SITE_BUILTINS = ("help", "license", "credits", "copyright")


class Checker:
    """After `check`, `paths` has each file that the program can open."""

    def __init__(self, bindings: Bindings, values: KnownValues) -> None:
        self.bindings = bindings
        self.parents = bindings.parents
        self.values = values
        self.paths: list[str] = []

    def check(self, tree: ast.AST) -> None:
        for node in ast.walk(tree):
            require(type(node).__name__ in allowed.NODES)
            if isinstance(node, ast.Attribute):
                require(isinstance(node.ctx, ast.Load))
            if dotted := self.bindings.dotted(node):
                self._check_imported(node, dotted)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                self._check_name(node.id)
            elif isinstance(node, ast.Attribute):
                self._check_attribute(node)

    def _check_name(self, name: str) -> None:
        # A variable that is not set yet falls back to the builtin of its name.
        is_builtin = hasattr(builtins, name) or name in SITE_BUILTINS
        require(name in allowed.BUILTINS or (name in self.bindings.stores and not is_builtin))

    def _check_imported(self, node: ast.AST, dotted: str) -> None:
        require(is_listed(dotted))
        parent = self.parents[node]
        if dotted in allowed.MODULES:
            require(isinstance(parent, ast.Attribute))  # A module is never a value.
        elif dotted == "sys.argv":
            is_read = isinstance(parent, ast.Subscript) and isinstance(parent.ctx, ast.Load)
            require(is_read or self._is_argument_of(node, "len"))
        elif dotted == "SyntaxError":  # Raised by hand, it shows a line of any file.
            require(isinstance(parent, ast.ExceptHandler))
        elif dotted == "pathlib.Path" and isinstance(parent, ast.Attribute):
            require(parent.attr in ("home", "cwd"))
        elif dotted in allowed.RESTRICTED:
            self._check_restricted_call(self._call_of(node), dotted)

    def _check_restricted_call(self, call: ast.Call, dotted: str) -> None:
        if dotted == "type":
            require(len(call.args) == 1 and self._is_only_shown(call))  # A class makes objects.
        elif dotted == "ast.parse":
            require(not call.keywords)
            self._open(call.args[1:2])  # A syntax error shows a line of the file that is named.
        elif dotted != "pathlib.Path":
            self._check_mode(call, call.args[1:])
            self._open(call.args[:1])

    def _check_attribute(self, node: ast.Attribute) -> None:
        owner = self.bindings.dotted(node.value)
        if node.attr in ("read_text", "read_bytes"):
            self._open([node.value])
        elif node.attr == "open":
            call = self._call_of(node)
            self._check_mode(call, call.args)
            self._open([node.value])
        elif node.attr in ("replace", "copy"):
            self._check_takes_no_target(self._call_of(node))
        elif node.attr == "format":
            require(isinstance(node.value, ast.Constant) and _has_plain_fields(node.value.value))
        elif node.attr == "write":
            require(owner in OUTPUT_STREAMS)
        else:
            require(node.attr in allowed.ATTRIBUTES or owner == "pathlib.Path")

    def _check_takes_no_target(self, call: ast.Call) -> None:
        """With one argument, `replace` renames a path and `copy` copies one."""
        require(len(call.args) != 1 and all(word.arg != "target" for word in call.keywords))

    def _check_mode(self, call: ast.Call, after_path: list[ast.expr]) -> None:
        require(len(after_path) <= 1)
        require(all(word.arg in {"mode", *TEXT_OPTIONS} for word in call.keywords))
        for mode in after_path + [word.value for word in call.keywords if word.arg == "mode"]:
            require(isinstance(mode, ast.Constant) and mode.value in READING_MODES)

    def _open(self, paths: list[ast.expr]) -> None:
        for path in paths:
            self.paths += self.values.of(path)

    def _call_of(self, node: ast.AST) -> ast.Call:
        """The call of `node`, with each argument written out. A value would escape checks."""
        call = self.parents[node]
        if not isinstance(call, ast.Call) or call.func is not node:
            raise NotProven
        require(not any(isinstance(argument, ast.Starred) for argument in call.args))
        require(all(word.arg for word in call.keywords))
        return call

    def _is_only_shown(self, node: ast.AST) -> bool:
        parent = self.parents[node]
        if isinstance(parent, ast.Attribute):
            return parent.attr == "__name__"
        is_text = self._is_argument_of(node, "print") or self._is_argument_of(node, "str")
        return is_text or isinstance(parent, ast.FormattedValue | ast.Compare)

    def _is_argument_of(self, node: ast.AST, builtin: str) -> bool:
        match self.parents[node]:
            case ast.Call(func=ast.Name(id=name)):
                return name == builtin and name not in self.bindings.stores
        return False


def require(is_proven: bool) -> None:
    if not is_proven:
        raise NotProven


def _has_plain_fields(layout: object) -> bool:
    """A field such as `{0.__globals__}` reaches any attribute."""
    if not isinstance(layout, str):
        return False
    names = [field.partition("}")[0].partition(":")[0] for field in layout.split("{")[1:]]
    return not any("." in name or "[" in name for name in names)
