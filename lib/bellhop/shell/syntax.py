"""What a shell text says. These are plain classes because defining a NamedTuple costs start-up time."""

from __future__ import annotations


class Piece:
    """Part of a word.

    Kinds: text; variable, named by `text`; derived, from the variable named by `text`; arithmetic, on the variables
    named in `text`; output, of `script`; pipe, a file name that leads to or from `script`.
    """

    def __init__(
        self, kind: str, text: str = "", quoted: bool = True, script: Script | None = None
    ) -> None:
        self.kind, self.text, self.quoted, self.script = kind, text, quoted, script or []


class Statement:
    """A command, or a compound that holds `bodies`.

    Kinds: command; group; subshell; choice (`if` and `case`); while; for, whose variable is `name`; function.
    """

    def __init__(self, kind: str = "command") -> None:
        self.kind = kind
        self.name = ""
        self.negated = False
        self.assignments: list[tuple[str, Word]] = []
        self.words: list[Word] = []
        self.redirects: list[tuple[str, Word]] = []  # The word of a heredoc is its body.
        self.bodies: list[Script] = []
        self.joiner = ""  # The operator that follows it.


Word = list[Piece]
Script = list[Statement]
