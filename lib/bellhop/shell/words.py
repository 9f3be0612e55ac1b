"""Splits a word into pieces, by its quotes and dollar signs.

The parser's tree misses some expansions, so the text decides.
"""

from bellhop.base.hints import Callable
from bellhop.shell import dollars
from bellhop.shell.grammar import Node
from bellhop.shell.source import Source
from bellhop.shell.syntax import Piece, Script, Word

SPECIAL = b"\\'\"$` \t\n;&|<>()"
STOPS = bytes(byte in SPECIAL for byte in range(256))


class WordReader:
    """`read_nodes` reads a substitution that the tree shows, and `read_text` one that it hides."""

    def __init__(
        self,
        source: Source,
        read_nodes: Callable[[Node], Script],
        read_text: Callable[[str], Script],
    ) -> None:
        self.source = source
        self.read_nodes = read_nodes
        self.read_text = read_text
        self.stops = source.data.translate(STOPS)  # 1 at each special byte.

    def read(self, start: int, end: int, nodes: list[Node], in_heredoc: bool = False) -> Word:
        """The word between two positions. `nodes` are the tree's view of the same bytes."""
        return WordInProgress(self, start, end, nodes, in_heredoc).finish()


class WordInProgress:
    """Each `_take` method adds the piece that starts at `at`, and returns where it ends."""

    def __init__(
        self, reader: WordReader, start: int, end: int, nodes: list[Node], in_heredoc: bool
    ) -> None:
        self.reader = reader
        self.source = reader.source
        self.data = reader.source.data
        self.start = start
        self.end = end
        self.nodes = nodes
        self.in_heredoc = in_heredoc
        self.quoted = in_heredoc
        self.pieces: Word = []
        self.substitutions: dict[int, Node] | None = None

    def finish(self) -> Word:
        at = self.start
        while (stop := self.reader.stops.find(1, at, self.end)) >= 0:
            self._add_text(at, stop)
            at = self._take_special(stop)
        self._add_text(at, self.end)
        if at > self.end or self.quoted != self.in_heredoc:
            self.source.doubt("a quote or an escape that is left open")
        self.source.position = self.end
        return self.pieces

    def _add_text(self, start: int, end: int) -> None:
        if start < end:
            self.pieces.append(Piece("text", self.source.text(start, end), self.quoted))

    def _take_special(self, at: int) -> int:
        char = self.data[at : at + 1]
        if self._starts_substitution(at):
            return self._take_substitution(at)
        if char == b"$":
            return self._take_dollar(at)
        if char == b"`":
            return self._take_backticks(at)
        if char == b"\\":
            return self._take_backslash(at)
        if char == b"'" and not self.quoted:
            close = self._closing(b"'", at + 1)
            self.pieces.append(Piece("text", self.source.text(at + 1, close)))
            return close + 1
        if char == b'"' and not self.in_heredoc:
            self.quoted = not self.quoted
            self.pieces.append(Piece("text"))
            return at + 1
        if not self.quoted:
            self.source.doubt(f"{char.decode()!r} inside a word")
        self.pieces.append(Piece("text", char.decode()))
        return at + 1

    def _starts_substitution(self, at: int) -> bool:
        pair = self.data[at : at + 2]
        if pair == b"$(":
            return not self.data.startswith(b"$((", at)
        return pair in (b"<(", b">(") and at == self.start and not self.in_heredoc

    def _take_substitution(self, at: int) -> int:
        sign = chr(self.data[at])
        kind = "output" if sign == "$" else "pipe"
        if self.substitutions is None:
            self.substitutions = _substitutions(self.nodes)
        if node := self.substitutions.get(at):
            self.source.position = at + 2
            self.pieces.append(Piece(kind, sign, self.quoted, self.reader.read_nodes(node)))
            return node.end_byte
        self.source.doubt("a substitution that the parser does not show")
        close = self._closing(b")", at)
        script = self.reader.read_text(self.source.text(at + 2, close))
        self.pieces.append(Piece(kind, "", self.quoted, script))
        return close + 1

    def _take_dollar(self, at: int) -> int:
        piece, end = dollars.read(self.source, at, self.end, self.quoted)
        self.pieces.append(piece)
        return end

    def _take_backticks(self, at: int) -> int:
        close = self._closing(b"`", at + 1)
        inner = self.source.text(at + 1, close)
        if "\\" in inner or "#" in inner or "<<" in inner or (self.quoted and '"' in inner):
            self.source.doubt("quoting inside backticks")
        self.pieces.append(Piece("output", "", self.quoted, self.reader.read_text(inner)))
        return close + 1

    def _take_backslash(self, at: int) -> int:
        following = self.data[at + 1 : at + 2]
        if following == b"\n":
            if self.in_heredoc or not self.quoted:
                self.source.doubt("a line continued inside a word")
            return at + 2
        escapable = b"$`\\" if self.in_heredoc else b'$`\\"'
        if self.quoted and following not in escapable:
            self.pieces.append(Piece("text", "\\"))
            return at + 1
        if not following.isascii():
            return at + 1
        self.pieces.append(Piece("text", following.decode()))
        return at + 2

    def _closing(self, mark: bytes, start: int) -> int:
        found = self.data.find(mark, start, self.end)
        return self.end if found < 0 else found


def _substitutions(nodes: list[Node]) -> dict[int, Node]:
    """The outermost substitutions, by where they start."""
    found = {}
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if node.type in ("command_substitution", "process_substitution"):
            found[node.children[0].end_byte - 2] = node  # The node can start with blanks.
        else:
            pending += node.children
    return found
