"""Turns a word into the arguments that a program receives: variables, braces, `~` and patterns."""

from bellhop.base.hints import Callable
from bellhop.shell import braces, globs, values
from bellhop.shell.limits import MAX_BYTES, Budget
from bellhop.shell.syntax import Piece, Word, unquoted_text
from bellhop.shell.values import ACTIVE, DEACTIVATE, EMPTY, SPLIT, UNKNOWN

ACTIVATE = str.maketrans(ACTIVE)
# In a value that no quotes hide, blanks split it and pattern characters act.
ACTIVATE_VALUE = str.maketrans(
    dict.fromkeys(" \t\n", SPLIT) | {char: ACTIVE[char] for char in "*?[]"}
)
TILDE = ACTIVE["~"]


class Expander:
    """Expands words in one folder. `value_of` gives the value of any piece that is not text."""

    def __init__(
        self,
        home: str,
        cwd: str,
        value_of: Callable[[Piece], str],
        budget: Budget,
        doubts: list[str],
    ) -> None:
        self.home = home
        self.cwd = cwd
        self.value_of = value_of
        self.budget = budget
        self.doubts = doubts
        self.matches: set[str] = set()  # The arguments that came from patterns.

    def arguments(self, word: Word) -> list[str]:
        marked = "".join(map(self._marked, word))
        # zsh puts a program's path there. A row of equals signs names none, and only fails.
        if marked.startswith("=") and marked.strip("=") and unquoted_text(word[:1]):
            self.doubts.append("a word that starts with =")
        arguments = []
        for alternative in self._braces(marked, word):
            for field in filter(None, alternative.split(SPLIT)):
                arguments += self._files(self._tilde(field).replace(EMPTY, ""))
        return arguments

    def value(self, word: Word) -> str:
        """A word's value in an assignment or a heredoc, where nothing is split or matched."""
        text = "".join(map(self._unsplit, word))
        if text.startswith("=") and not word[0].quoted:
            self.doubts.append("a value that starts with =")
        if TILDE in text:
            text = ":".join(map(self._tilde, text.split(":")))
        if len(text) > MAX_BYTES:
            return values.unknown_from(text)
        return text.translate(DEACTIVATE).replace(EMPTY, "")

    def _unsplit(self, piece: Piece) -> str:
        if piece.kind != "text":
            return self.value_of(piece)
        if piece.quoted:
            return EMPTY + piece.text
        return piece.text.translate(ACTIVATE)

    def _marked(self, piece: Piece) -> str:
        """A piece's value, with a mark for each character that will act."""
        value = self._unsplit(piece)
        if piece.kind == "text":
            return value
        if piece.quoted and piece.text == "@":
            return EMPTY + value + SPLIT + UNKNOWN
        if piece.quoted or piece.kind == "pipe":
            return EMPTY + value
        if UNKNOWN in value:
            unknown = values.unknown_from(value)
            return unknown + SPLIT + unknown  # It may be any number of words.
        acting = "*?[" if piece.kind == "output" else "*?[ \t\n"
        if any(char in value for char in acting):
            self.doubts.append("an unquoted value that bash and zsh expand differently")
        return value.translate(ACTIVATE_VALUE)

    def _braces(self, marked: str, word: Word) -> list[str]:
        if ACTIVE["{"] not in marked and ACTIVE["}"] not in marked:
            return [marked]
        has_bare_value = any(piece.kind != "text" and not piece.quoted for piece in word)
        return braces.expand(marked, has_bare_value, self.doubts)

    def _tilde(self, field: str) -> str:
        if f"={TILDE}" in field and field.partition("=")[0].isidentifier():
            self.doubts.append("a ~ that bash expands and zsh does not")
            return field.replace(f"={TILDE}", f"={self.home}")
        if not field.lstrip(EMPTY + UNKNOWN).startswith(TILDE):  # zsh looks past what is empty.
            return field
        user, slash, rest = field.partition("/")
        if user.endswith(UNKNOWN):
            self.doubts.append("a ~ before a value, which zsh expands together")
        if user == TILDE or user[1:] == self.home.rpartition("/")[2]:
            return self.home + slash + rest
        return UNKNOWN + slash + rest

    def _files(self, field: str) -> list[str]:
        plain = field.translate(DEACTIVATE)
        if not (ACTIVE["*"] in field or ACTIVE["?"] in field or ACTIVE["["] in field[:-1]):
            return [plain]
        found = globs.matches(field, self.cwd, self.budget)
        self.matches.update(found)
        return found or [plain]
