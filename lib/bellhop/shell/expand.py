"""Turns a word into the arguments that a program receives: variables, braces, `~` and patterns."""

import re
from collections.abc import Callable

from bellhop.shell import values
from bellhop.shell.limits import MAX_BYTES, Budget
from bellhop.shell.syntax import Piece, Word
from bellhop.shell.values import ACTIVE, SPLIT, UNKNOWN

MAX_ALTERNATIVES = 256
ACTIVATE = str.maketrans(ACTIVE)
DEACTIVATE = str.maketrans({mark: char for char, mark in ACTIVE.items()})
OPEN, CLOSE, COMMA, TILDE = (ACTIVE[char] for char in "{},~")
EMPTY = "\x00"  # Keeps a quoted empty string from being dropped as no word at all.


class Expander:
    """`value_of` gives the value of any piece that is not text."""

    def __init__(
        self,
        home: str,
        cwd: str,
        value_of: Callable[[Piece], str],
        budget: Budget,
        doubts: list[str],
    ):
        self.home, self.cwd, self.value_of, self.budget, self.doubts = (
            home,
            cwd,
            value_of,
            budget,
            doubts,
        )

    def arguments(self, word: Word) -> list[str]:
        marked = "".join(map(self._marked, word))
        # zsh puts the path of the program there. A row of equals signs names none, which only ends the command.
        if (
            marked[:1] == "="
            and marked.strip("=")
            and not word[0].quoted
            and word[0].kind == "text"
        ):
            self.doubts.append("a word that starts with =")
        fields = [
            field for text in self._braces(marked, word) for field in text.split(SPLIT) if field
        ]
        return [
            name for field in fields for name in self._files(self._tilde(field).replace(EMPTY, ""))
        ]

    def value(self, word: Word) -> str:
        """As in an assignment or a heredoc, where nothing is split or matched."""
        text = "".join(
            self._marked(piece) if piece.kind == "text" else self.value_of(piece) for piece in word
        )
        if text.startswith("=") and not word[0].quoted:
            self.doubts.append("a value that starts with =")
        text = ":".join(map(self._tilde, text.split(":"))) if TILDE in text else text
        return (
            text.translate(DEACTIVATE).replace(EMPTY, "")
            if len(text) <= MAX_BYTES
            else values.unknown_from(text)
        )

    def _marked(self, piece: Piece) -> str:
        if piece.kind == "text":
            return EMPTY + piece.text if piece.quoted else piece.text.translate(ACTIVATE)
        value = self.value_of(piece)
        if piece.quoted or piece.kind == "pipe":
            return EMPTY + value + (SPLIT + UNKNOWN if piece.text == "@" else "")
        if UNKNOWN in value:
            return SPLIT.join([values.unknown_from(value)] * 2)  # It may be any number of words.
        if any(char in value for char in ("*?[" if piece.kind == "output" else "*?[ \t\n")):
            self.doubts.append("an unquoted value that bash and zsh expand differently")
        return value.translate(
            {ord(char): SPLIT for char in " \t\n"} | {ord(char): ACTIVE[char] for char in "*?[]"}
        )

    def _braces(self, marked: str, word: Word) -> list[str]:
        if OPEN not in marked and CLOSE not in marked:
            return [marked]
        results = [""]
        for index, part in enumerate(re.split(f"({OPEN}[^{OPEN}{CLOSE}]*{CLOSE})", marked)):
            choices = self._choices(part) if index % 2 else [part]
            stray = index % 2 == 0 and (OPEN in part or CLOSE in part)
            may_expand = choices != [part] or (index % 2 and UNKNOWN in part)
            if stray or (
                may_expand and any(piece.kind != "text" and not piece.quoted for piece in word)
            ):
                self.doubts.append("braces that shells expand differently")
            if len(results) * len(choices) > MAX_ALTERNATIVES:
                return [UNKNOWN]
            results = [result + choice for result in results for choice in choices]
        if "" in results:
            self.doubts.append("an empty word that zsh keeps and bash drops")
        return results

    def _choices(self, group: str) -> list[str]:
        inner = group[1:-1]
        if COMMA in inner:
            return inner.split(COMMA)
        if ".." not in inner.replace(EMPTY, ""):
            return [group]
        if ends := re.fullmatch(r"(0|[1-9][0-9]{0,3})\.\.([1-9][0-9]{0,3})", inner):
            first, last = map(int, ends.groups())
            return [str(number) for number in range(first, last + 1) or range(first, last - 1, -1)]
        self.doubts.append("a range that is not understood")
        return [group]

    def _tilde(self, field: str) -> str:
        if f"={TILDE}" in field and field.partition("=")[0].isidentifier():
            self.doubts.append("a ~ that bash expands and zsh does not")
            return field.replace(f"={TILDE}", f"={self.home}")
        if not field.lstrip(EMPTY + UNKNOWN).startswith(
            TILDE
        ):  # zsh looks past what expands to nothing.
            return field
        user, slash, rest = field.partition("/")
        if user.endswith(UNKNOWN):
            self.doubts.append("a ~ before a value, which zsh expands together")
        if user == TILDE or user[1:] == self.home.rpartition("/")[2]:
            return self.home + slash + rest
        return UNKNOWN + slash + rest

    def _files(self, field: str) -> list[str]:
        plain = field.translate(DEACTIVATE)
        if plain == field or not (
            ACTIVE["*"] in field or ACTIVE["?"] in field or ACTIVE["["] in field[:-1]
        ):
            return [plain]
        from bellhop.shell import globs

        return globs.matches(field, self.cwd, self.budget) or [plain]
