"""Ends a heredoc where the shell would, whatever the tree says."""

from bellhop.base.slow import re
from bellhop.shell.grammar import Node
from bellhop.shell.source import Source
from bellhop.shell.syntax import Piece, Word
from bellhop.shell.words import WordReader


class Heredoc:
    def __init__(self, source: Source, operator: str, marker: Node) -> None:
        self.source, self.strips_tabs = source, operator == "<<-"
        self.body: Word = []  # Filled in when the rest of the line has been read.
        written = source.data[marker.start_byte : marker.end_byte]
        self.delimiter = written.translate(None, b"'\"\\")
        self.literal = written != self.delimiter
        if source.take(marker) or not _is_plain_marker(written, self.delimiter):
            source.doubt("an unusual heredoc marker")
        source.expect_word_end()
        self.start = source.data.find(b"\n", marker.end_byte) + 1

    def read_body(self, nodes: list[Node], tree_end: int, words: WordReader) -> None:
        source = self.source
        if not source.skip_to(self.start):
            source.doubt("a heredoc that starts inside another construct")
        end, after = self._terminator()
        if after != tree_end:
            source.doubt("a heredoc that ends elsewhere than the parser thinks")
        text = source.text(self.start, end)
        if source.substitutions and _closes_substitution(text):
            source.doubt("a bracket in a heredoc, which ends the substitution in macOS's bash")
        if self.literal:
            self.body.append(Piece("text", text))
        else:
            self.body += words.read(self.start, end, nodes, in_heredoc=True)
        source.position = max(after, self.start)

    def _terminator(self) -> tuple[int, int]:
        """Where the closing line starts and ends."""
        data, at = self.source.data, self.start
        while self.delimiter and (found := data.find(self.delimiter, at)) >= 0:
            start = data.rfind(b"\n", 0, found) + 1
            end = data.find(b"\n", found) % (len(data) + 1)
            line = data[start:end].lstrip(b"\t" if self.strips_tabs else b"")
            if line == self.delimiter:
                return start, end
            if self.source.substitutions and line.startswith(self.delimiter) and b")" in line:
                self.source.doubt("a heredoc line that bash may take for its end")
            at = end + 1
        self.source.doubt("a heredoc with no end")
        return len(data), len(data)


def _is_plain_marker(written: bytes, name: bytes) -> bool:
    if name.startswith(b"-") or not name.translate(None, b"_-").isalnum():
        return False
    return written in (name, b"'%s'" % name, b'"%s"' % name, b"\\" + name)


def _closes_substitution(body: str) -> bool:
    """Whether bash 3.2 would end `$(` here. It counts brackets, even in a heredoc."""
    if ")" not in body:
        return False
    depth = 0
    for token in re.findall(r"""(?s)\\.|'[^']*'?|"(?:\\.|[^"\\])*"?|`[^`]*`?|[()]""", body):
        depth += (token == "(") - (token == ")")
        if depth < 0:
            return True
    return False
