"""Splits a word into pieces by its quotes and dollar signs. The tree misses some expansions, so the text decides."""

import re
from collections.abc import Callable

from bellhop.shell import values
from bellhop.shell.grammar import Node
from bellhop.shell.source import Source
from bellhop.shell.syntax import Piece, Script, Word

SPECIAL = b"\\'\"$` \t\n;&|<>()"
STOPS = bytes(byte in SPECIAL for byte in range(256))
NAME = rb"[A-Za-z_]\w*|[0-9?$!#@*]"
# Forms of ${...} that run nothing and assign nothing.
BRACED = (
    rb"\$\{(#?)("
    + NAME
    + rb")(\[(?:[@*]|\d+)\])?((?::?[-+?]|[#%/])(?:[^\\'\"$`(){}<>\n]|\$\w)*|(?::\d+){1,2})?\}"
)
ARITHMETIC = rb"\$\(\(((?:[\w +*/%<>-]|\$[A-Za-z_]|\((?:[\w +*/%-]|\$[A-Za-z_])*\))*)\)\)"
ESCAPES = rb"\$'((?:[^\\']|\\.)*)'"


class WordReader:
    def __init__(
        self,
        source: Source,
        read_nodes: Callable[[Node], Script],
        read_text: Callable[[str], Script],
    ):
        self.source, self.data, self.read_nodes, self.read_text = (
            source,
            source.data,
            read_nodes,
            read_text,
        )
        self.stops = source.data.translate(STOPS)

    def read(self, start: int, end: int, nodes: list[Node], heredoc: bool = False) -> Word:
        """`nodes` are the tree's view of the same bytes."""
        word: Word = []
        at, quoted, substitutions = start, heredoc, None
        while (stop := self.stops.find(1, at, end)) >= 0:
            if stop > at:
                word.append(Piece("text", self.source.text(at, stop), quoted))
            char, pair, at = self.data[stop : stop + 1], self.data[stop : stop + 2], stop + 1
            if (pair == b"$(" and not self.data.startswith(b"$((", stop)) or (
                pair in (b"<(", b">(") and stop == start and not heredoc
            ):
                substitutions = _substitutions(nodes) if substitutions is None else substitutions
                at = self._substitution(word, stop, end, quoted, substitutions.get(stop))
            elif char == b"$":
                at = self._dollar(word, stop, end, quoted)
            elif char == b"`":
                at = self._backticks(word, stop, end, quoted)
            elif char == b"\\":
                at = self._backslash(word, stop, quoted, heredoc)
            elif char == b'"' and not heredoc:
                quoted = not quoted
                word.append(Piece("text"))
            elif char == b"'" and not quoted:
                at = self._closing(b"'", at, end) + 1
                word.append(Piece("text", self.source.text(stop + 1, at - 1)))
            else:
                if not quoted:
                    self.source.doubt(f"{char.decode()!r} inside a word")
                word.append(Piece("text", char.decode()))
        if at < end:
            word.append(Piece("text", self.source.text(at, end), quoted))
        if at > end or quoted != heredoc:
            self.source.doubt("a quote or an escape that is left open")
        self.source.position = end
        return word

    def _closing(self, mark: bytes, start: int, end: int) -> int:
        found = self.data.find(mark, start, end)
        return end if found < 0 else found

    def _backslash(self, word: Word, at: int, quoted: bool, heredoc: bool) -> int:
        following = self.data[at + 1 : at + 2]
        if following == b"\n":
            if heredoc or not quoted:
                self.source.doubt("a line continued inside a word")
            return at + 2
        if quoted and following not in (b"$`\\" if heredoc else b'$`\\"'):
            word.append(Piece("text", "\\"))
            return at + 1
        if not following.isascii():
            return at + 1
        word.append(Piece("text", following.decode()))
        return at + 2

    def _substitution(self, word: Word, at: int, end: int, quoted: bool, node: Node | None) -> int:
        kind = "output" if self.data[at : at + 1] == b"$" else "pipe"
        if node:
            self.source.position = at + 2
            word.append(Piece(kind, chr(self.data[at]), quoted, self.read_nodes(node)))
            return node.end_byte
        self.source.doubt("a substitution that the parser does not show")
        close = self._closing(b")", at, end)
        word.append(Piece(kind, "", quoted, self.read_text(self.source.text(at + 2, close))))
        return close + 1

    def _backticks(self, word: Word, at: int, end: int, quoted: bool) -> int:
        close = self._closing(b"`", at + 1, end)
        inner = self.source.text(at + 1, close)
        if "\\" in inner or "#" in inner or "<<" in inner or (quoted and '"' in inner):
            self.source.doubt("quoting inside backticks")
        word.append(Piece("output", "", quoted, self.read_text(inner)))
        return close + 1

    def _dollar(self, word: Word, at: int, end: int, quoted: bool) -> int:
        def match(pattern: bytes, start: int = at) -> re.Match[bytes] | None:
            return re.compile(pattern, re.DOTALL).match(self.data, start, end)

        following = self.data[at + 1 : min(at + 2, end)]
        if following == b"{" and (found := match(BRACED)):
            count, name, index, operation = (group.decode() for group in found.groups(b""))
            if count or name == "PIPESTATUS":
                word.append(Piece("arithmetic" if not operation else "derived"))
            elif index or operation:
                word.append(Piece("derived", name + operation, quoted))
            else:
                word.append(Piece("variable", name, quoted))
        elif following == b"(" and (found := match(ARITHMETIC)):
            word.append(
                Piece("arithmetic", " ".join(re.findall(r"[A-Za-z_]\w*", found[1].decode())))
            )
        elif following == b"'" and not quoted and (found := match(ESCAPES)):
            word.append(Piece("text", self._unescape(found[1])))
        elif following and (found := match(NAME, at + 1)):
            # zsh reads on: `$a[1]`, `$a:h`, `$#a` and `$10` are each one expansion there.
            after = self.data[found.end() : min(found.end() + 2, end)]
            modified = after[:1] == b":" and after[1:] in b"aAcefFghlpPqQrsStuwWx&" and after[1:]
            if (
                modified
                or (after[:1] in (b"[", b"\\") and after != b'\\"')
                or (after[:1].isalnum() or after[:1] >= b"\x80")
                or (found[0] == b"#" and after[:1] not in b' "')
            ):
                self.source.doubt("a variable that zsh reads differently")
            word.append(Piece("variable", found[0].decode(), quoted))
        else:
            if following not in (b" \t\n\"|/)',.;\\" if quoted else b"/,.") or self.data.startswith(
                b"\\\n", at + 1
            ):
                self.source.doubt("an expansion that is not understood")
            word.append(Piece("text", "$"))
            return at + 1
        return found.end()

    def _unescape(self, body: bytes) -> str:
        """Decodes $'...'. Numeric escapes are decoded only to see catastrophes: shells differ on them."""
        simple = {"n": "\n", "t": "\t", "r": "\r", "e": "\x1b", "\\": "\\", '"': '"'}

        def decode(escape: re.Match[str]) -> str:
            if escape[1] in simple:
                return simple[escape[1]]
            self.source.doubt("an escape that shells read differently")
            code = int(escape[2], 16) if escape[2] else int(escape[3], 8) if escape[3] else 0
            return chr(code) if code >= 32 else values.UNKNOWN

        return re.sub(
            r"(?s)\\(x([0-9a-fA-F]{2})|([0-7]{3})|.)", decode, body.decode(errors="replace")
        )


def _substitutions(nodes: list[Node]) -> dict[int, Node]:
    """The outermost ones, by where they start. A node's own start can include the blanks before it."""
    found, pending = {}, list(nodes)
    while pending:
        node = pending.pop()
        if node.type in ("command_substitution", "process_substitution"):
            found[node.children[0].end_byte - 2] = node
        else:
            pending += node.children
    return found
