"""What a shell text says. These are plain classes, since a dataclass costs start-up time."""

from __future__ import annotations

PIPES = ("|", "|&")


class Piece:
    """Part of a word. Its kind is one of:

    text        `text` itself
    variable    the variable named by `text`
    derived     something made from the variable that `text` starts with, as in `${name%.js}`
    arithmetic  a sum on the variables named in `text`
    output      what `script` prints
    pipe        a file name that leads to or from `script`
    """

    def __init__(
        self, kind: str, text: str = "", quoted: bool = True, script: Script | None = None
    ) -> None:
        self.kind = kind
        self.text = text
        self.quoted = quoted
        self.script = script or []


class Statement:
    """A command, or a compound that holds `bodies`.

    Its kind is command, group, subshell, choice (`if` and `case`), while, for or function.
    """

    def __init__(self, kind: str = "command") -> None:
        self.kind = kind
        self.name = ""  # A function's name, or the variable of a `for`.
        self.negated = False
        self.assignments: list[tuple[str, Word]] = []
        self.words: list[Word] = []
        self.redirects: list[tuple[str, Word]] = []  # The word of a heredoc is its body.
        self.descriptors: dict[int, str] = {}  # By a redirect's index: the digit before it.
        self.bodies: list[Script] = []
        self.joiner = ""  # The operator that follows it.

    @property
    def is_empty(self) -> bool:
        return not (self.words or self.assignments or self.redirects or self.bodies)


Word = list[Piece]
Script = list[Statement]


def unquoted_text(word: Word) -> str:
    return "".join(piece.text for piece in word if piece.kind == "text" and not piece.quoted)


def split_assignment(word: Word) -> tuple[str, Word] | None:
    """The name and the value, if the word is an assignment."""
    target, equals, rest = unquoted_text(word[:1]).partition("=")
    name = target.removesuffix("+")
    if not (equals and name.isascii() and name.isidentifier()):
        return None
    value = [Piece("text", rest, quoted=False), *word[1:]]
    if name != target:  # `+=` adds to the old value.
        value.insert(0, Piece("variable", name))
    return name, value
