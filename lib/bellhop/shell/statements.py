"""Reads the parser's tokens into statements: their words, redirects and operators."""

from __future__ import annotations

from bellhop.base.hints import Callable
from bellhop.shell.grammar import Node
from bellhop.shell.heredocs import Heredoc
from bellhop.shell.source import Source, tokens
from bellhop.shell.syntax import (
    PIPES,
    Piece,
    Script,
    Statement,
    Word,
    split_assignment,
    unquoted_text,
)
from bellhop.shell.words import WordReader

JOINERS = {";", "&", "&&", "||", *PIPES}
REDIRECTS = {"<", ">", ">>", ">|", "&>", "&>>", "<&", ">&", "<&-", ">&-", "<<<", "<<", "<<-"}
COMPOUNDS = {
    "subshell",
    "compound_statement",
    "if_statement",
    "case_statement",
    "while_statement",
    "for_statement",
    "c_style_for_statement",
    "function_definition",
    "test_command",
    "do_group",
}
HEREDOC_PARTS = {"heredoc_start", "heredoc_body", "heredoc_end"}
NOT_WORDS = JOINERS | REDIRECTS | COMPOUNDS | HEREDOC_PARTS | {"comment"}
RESERVED = """
    if then elif else fi for select while until do done case esac in function coproc { } [[ ]]
    foreach end repeat nocorrect always
""".split()


class StatementReader:
    """`read_compound` fills in a group, a loop or the like. `read_text` parses a text anew."""

    def __init__(
        self,
        source: Source,
        read_compound: Callable[[StatementReader, Node, Statement], None],
        read_text: Callable[[str], Script],
    ) -> None:
        self.source = source
        self.read_compound = read_compound
        self.words = WordReader(source, self._substitution, read_text)
        self.heredoc: Heredoc | None = None  # One whose body is still to come.
        self.last_heredoc_end = 0

    def script(self, nodes: list[Node], is_outermost: bool = False) -> Script:
        """The statements in `nodes`. The last has no joiner if nothing ended it."""
        script: Script = []
        if self.source.budget.is_too_deep():
            return script
        pending = tokens(nodes)[::-1]
        with self.source.budget:
            while pending and not self.source.is_out_of_time():
                if pending[-1].type in ("heredoc_body", "heredoc_end"):
                    self._heredoc_body(pending)
                else:
                    self._pass_gap(script, pending[-1])
                    self._take_token(script, pending, is_outermost)
        return script

    def word(self, pending: list[Node]) -> Word:
        """Takes the tokens that touch each other, as the shell does."""
        nodes = [pending.pop()]
        while pending and _is_same_word(nodes[-1], pending[-1]):
            nodes.append(pending.pop())
        word = self.words.read(nodes[0].start_byte, nodes[-1].end_byte, nodes)
        if self.source.ahead(2) != b"\\\n":
            self.source.expect_word_end()
        if unquoted_text(word[:1]).startswith("#"):
            self.source.doubt("a comment that the parser takes for a word")
        return word

    def comment(self, node: Node) -> None:
        source = self.source
        source.take(node)
        before = source.data[max(node.start_byte - 1, 0) : node.start_byte]
        is_one_line = b"\n" not in source.data[node.start_byte : node.end_byte]
        if before not in b" \t\n;" or source.ahead() not in b"\n" or not is_one_line:
            source.doubt("a # that may not start a comment")
        if source.substitutions:
            source.doubt("a comment inside a substitution")

    def _pass_gap(self, script: Script, following: Node) -> None:
        """Passes the space before a token. A new line there ends the statement."""
        is_open = bool(script) and not script[-1].joiner
        if is_open and script[-1].words and self.source.take_lone_dash(following):
            script[-1].words.append([Piece("text", "-")])
        if self.source.skip_to(following.start_byte) and is_open:
            script[-1].joiner = ";"

    def _take_token(self, script: Script, pending: list[Node], is_outermost: bool) -> None:
        kind = pending[-1].type
        if kind == "comment":
            self.comment(pending.pop())
            return
        if not script or script[-1].joiner:
            script.append(Statement())
            if kind in JOINERS:
                self.source.doubt("an operator with no command before it")
        if kind in JOINERS:
            script[-1].joiner = self._operator(pending.pop())
            return
        is_piped = len(script) > 1 and script[-2].joiner in PIPES
        self._extend(script[-1], pending, starts_pipeline=is_outermost and not is_piped)

    def _extend(self, statement: Statement, pending: list[Node], starts_pipeline: bool) -> None:
        if pending[-1].type in REDIRECTS:
            self._redirect(statement, pending)
        elif pending[-1].type in COMPOUNDS:
            if not statement.is_empty:
                self.source.doubt("a compound in the middle of a command")
            self.read_compound(self, pending.pop(), statement)
        else:
            start = pending[-1].start_byte
            word = self.word(pending)
            written = self.source.text(start, self.source.position)
            if statement.kind != "command" and not written.isdigit():
                self.source.doubt("a word after a compound")
            if self._is_descriptor(written):
                statement.descriptors[len(statement.redirects)] = written
            else:
                self._add_word(statement, word, written, starts_pipeline)

    def _is_descriptor(self, written: str) -> bool:
        """Whether the word just read belongs to the redirect that follows, as in `2>`."""
        if self.source.ahead() in (b"<", b">"):
            if len(written) == 1 and written in "0123456789":
                return True
            if written.isdigit() or written.endswith("}"):
                self.source.doubt("an unusual file descriptor")
        if written.isdigit() and self.source.ahead(2) == b"&>":
            self.source.doubt("a number before &>, which zsh takes for a file descriptor")
        if written[:1] + written[-1:] == "{}" and written[1:-1].isidentifier():
            self.source.doubt("a name in braces, which zsh can take for a file descriptor")
        return False

    def _add_word(
        self, statement: Statement, word: Word, written: str, starts_pipeline: bool
    ) -> None:
        # Elsewhere `time` may be the program of that name.
        is_timed = written == "time" and starts_pipeline and not statement.negated
        if statement.words:
            statement.words.append(word)
        elif statement.is_empty and (written == "!" or is_timed):
            statement.negated = True  # Either way, success no longer says what the command did.
        elif written in RESERVED or written.startswith("{"):
            self.source.doubt(f"{written!r} in an unexpected place")
        elif assignment := split_assignment(word):
            statement.assignments.append(assignment)
        else:
            statement.words.append(word)

    def _operator(self, node: Node) -> str:
        source = self.source
        source.take(node)
        closes = node.type.endswith("&-")
        if closes:
            source.expect_word_end()
        runs_on = not closes and source.ahead() and source.ahead() in b"<>&|;(!"
        if runs_on or source.text(node.start_byte, node.end_byte) != node.type:
            source.doubt("operators that run together")
        return node.type

    def _redirect(self, statement: Statement, pending: list[Node]) -> None:
        operator = self._operator(pending.pop())
        following = pending[-1].type if pending else None
        is_heredoc = operator in ("<<", "<<-")
        if operator.endswith("&-"):
            statement.redirects.append((operator[:-1], [Piece("text", "-")]))
        elif is_heredoc and following == "heredoc_start" and not self.heredoc:
            self.heredoc = Heredoc(self.source, operator, pending.pop())
            statement.redirects.append(("<<", self.heredoc.body))
        elif is_heredoc or not following or following in NOT_WORDS:
            self.source.doubt("a redirect that is not understood")
        else:
            statement.redirects.append((operator, self._target(operator, pending)))

    def _target(self, operator: str, pending: list[Node]) -> Word:
        """The word after a redirect's operator."""
        source, start = self.source, pending[-1].start_byte
        if source.skip_to(start):
            source.doubt("a redirect with no target")
        word = self.word(pending)
        written = source.data[start : source.position]
        # `> 2>x` names no file, `>&-x` closes, and `<1-9>` is a pattern in zsh.
        runs_on = (written + source.ahead()).endswith((b"<", b">"))
        if runs_on or (operator.endswith("&") and written.startswith(b"-")):
            source.doubt("redirects that run together")
        if operator == ">&" and not written.translate(None, b"/._-").isalnum():
            source.doubt("a word after >&, which bash expands twice")
        return word

    def _heredoc_body(self, pending: list[Node]) -> None:
        nodes = [pending.pop()]
        if pending and pending[-1].type == "heredoc_end":
            nodes.append(pending.pop())
        heredoc, self.heredoc = self.heredoc, None
        if heredoc:
            heredoc.read_body(nodes, nodes[-1].end_byte, self.words)
            self.last_heredoc_end = self.source.position
        else:
            self.source.doubt("a heredoc with no start")

    def _substitution(self, node: Node) -> Script:
        source, closing = self.source, node.children[-1]
        waiting, self.heredoc = self.heredoc, None
        source.substitutions += 1
        script = self.script(node.children[1:-1])
        source.take(closing)
        if self.heredoc or source.data[closing.start_byte : node.end_byte] != b")":
            source.doubt("a substitution that does not end where it seems to")
        has_heredoc = self.last_heredoc_end > node.start_byte
        if has_heredoc and source.data[self.last_heredoc_end : node.end_byte - 1].strip():
            source.doubt("commands after a heredoc in a substitution, which bash 5.2 runs together")
        source.substitutions -= 1
        self.heredoc = waiting
        return script


def _is_same_word(before: Node, after: Node) -> bool:
    return after.start_byte == before.end_byte and after.type not in NOT_WORDS
