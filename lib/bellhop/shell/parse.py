"""Turns shell text into statements, with a doubt for anything that a shell might read otherwise."""

from bellhop.shell import grammar, values
from bellhop.shell.grammar import Node
from bellhop.shell.heredocs import Heredoc
from bellhop.shell.limits import MAX_BYTES, Budget, PastLimit
from bellhop.shell.source import Source, tokens
from bellhop.shell.syntax import Piece, Script, Statement, Word
from bellhop.shell.words import WordReader

PIPES = ("|", "|&")
JOINERS = {";", "&", "&&", "||", *PIPES}
REDIRECTS = {"<", ">", ">>", ">|", "&>", "&>>", "<&", ">&", "<&-", ">&-", "<<<", "<<", "<<-"}
COMPOUNDS = {
    *(
        "subshell",
        "compound_statement",
        "if_statement",
        "case_statement",
        "while_statement",
        "for_statement",
    ),
    *("c_style_for_statement", "function_definition", "test_command", "do_group"),
}
NOT_WORDS = (
    JOINERS | REDIRECTS | COMPOUNDS | {"comment", "heredoc_start", "heredoc_body", "heredoc_end"}
)
RESERVED = {
    *(
        "if",
        "then",
        "elif",
        "else",
        "fi",
        "for",
        "select",
        "while",
        "until",
        "do",
        "done",
        "case",
        "esac",
        "in",
    ),
    *(
        "function",
        "coproc",
        "{",
        "}",
        "[[",
        "]]",
        "foreach",
        "end",
        "repeat",
        "nocorrect",
        "always",
    ),
}


def parse(text: str, budget: Budget, doubts: list[str]) -> Script:
    data = text[: MAX_BYTES + 1].encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise PastLimit(f"it is longer than {MAX_BYTES // 1024} KB")
    if (plain := data.translate(None, values.RESERVED.encode())) != data:
        doubts.append("control characters")
    root = grammar.tree(plain, budget)
    if root.has_error:
        doubts.append("a syntax error")
    reader = Reader(Source(plain, budget, doubts))
    script = reader.script([root], is_outermost=True)
    reader.source.skip_to(len(plain))
    if reader.heredoc:
        doubts.append("a heredoc with no body")
    return script


class Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.words = WordReader(
            source, self._substitution, lambda text: parse(text, source.budget, source.doubts)
        )
        self.heredoc: Heredoc | None = None  # One whose body is still to come.
        self.last_heredoc_end = 0

    def script(self, nodes: list[Node], is_outermost: bool = False) -> Script:
        """The last statement has no joiner if nothing ended it."""
        script: Script = []
        pending = list(tokens(nodes))[::-1]
        with self.source.budget:
            while pending:
                self.source.budget.check()
                if pending[-1].type in ("heredoc_body", "heredoc_end"):
                    self._heredoc_body(pending)
                    continue
                if (
                    script
                    and script[-1].words
                    and not script[-1].joiner
                    and self.source.take_lone_dash(pending[-1])
                ):
                    script[-1].words.append([Piece("text", "-")])
                new_line = self.source.skip_to(pending[-1].start_byte)
                if new_line and script and not script[-1].joiner:
                    script[-1].joiner = ";"
                if pending[-1].type == "comment":
                    self.comment(pending.pop())
                elif pending[-1].type in JOINERS:
                    if not script or script[-1].joiner:
                        self.source.doubt("an operator with no command before it")
                        script.append(Statement())
                    script[-1].joiner = self._operator(pending.pop())
                else:
                    if not script or script[-1].joiner:
                        script.append(Statement())
                    is_piped = len(script) > 1 and script[-2].joiner in PIPES
                    self._extend(script[-1], pending, starts_pipeline=is_outermost and not is_piped)
        return script

    def word(self, pending: list[Node]) -> Word:
        """Takes the tokens that touch each other, as the shell does."""
        nodes = [pending.pop()]
        while (
            pending
            and pending[-1].start_byte == nodes[-1].end_byte
            and pending[-1].type not in NOT_WORDS
        ):
            nodes.append(pending.pop())
        word = self.words.read(nodes[0].start_byte, nodes[-1].end_byte, nodes)
        if not self.source.data.startswith(b"\\\n", self.source.position):
            self.source.expect_word_end()
        if word and not word[0].quoted and word[0].kind == "text" and word[0].text.startswith("#"):
            self.source.doubt("a comment that the parser takes for a word")
        return word

    def comment(self, node: Node) -> None:
        source = self.source
        source.take(node)
        before, after = (
            source.data[: node.start_byte][-1:],
            source.data[node.end_byte : node.end_byte + 1],
        )
        if (
            before not in b" \t\n;"
            or after not in b"\n"
            or b"\n" in source.data[node.start_byte : node.end_byte]
        ):
            source.doubt("a # that may not start a comment")
        if source.substitutions:
            source.doubt("a comment inside a substitution")

    def _extend(self, statement: Statement, pending: list[Node], starts_pipeline: bool) -> None:
        is_empty = not (
            statement.words or statement.assignments or statement.redirects or statement.bodies
        )
        if pending[-1].type in REDIRECTS:
            self._redirect(statement, pending)
        elif pending[-1].type in COMPOUNDS:
            from bellhop.shell import compounds

            if not is_empty:
                self.source.doubt("a compound in the middle of a command")
            compounds.read(self, pending.pop(), statement)
        else:
            start, word = pending[-1].start_byte, self.word(pending)
            written = self.source.text(start, self.source.position)
            if statement.kind != "command" and not written.isdigit():
                self.source.doubt("a word after a compound")
            if self.source.data[self.source.position : self.source.position + 1] in (b"<", b">"):
                if written.isascii() and written.isdigit() and len(written) == 1:
                    return  # The descriptor of the redirect that follows.
                if written.isdigit() or written.endswith("}"):
                    self.source.doubt("an unusual file descriptor")
            if written.isdigit() and self.source.data.startswith(b"&>", self.source.position):
                self.source.doubt("a number before &>, which zsh takes for a file descriptor")
            if written.startswith("{") and written.endswith("}") and written[1:-1].isidentifier():
                self.source.doubt("a name in braces, which zsh can take for a file descriptor")
            # Elsewhere `time` may be the program of that name.
            if is_empty and (
                written == "!" or (written == "time" and starts_pipeline and not statement.negated)
            ):
                statement.negated = True  # Either way, success no longer says what the command did.
            elif not statement.words and (written in RESERVED or written.startswith("{")):
                self.source.doubt(f"{written!r} in an unexpected place")
            elif not statement.words and (assignment := split_assignment(word)):
                statement.assignments.append(assignment)
            else:
                statement.words.append(word)

    def _operator(self, node: Node) -> str:
        source = self.source
        source.take(node)
        following = source.data[node.end_byte : node.end_byte + 1]
        closes = node.type.endswith("&-")
        if closes:
            source.expect_word_end()
        if source.text(node.start_byte, node.end_byte) != node.type or (
            following and following in b"<>&|;(!" and not closes
        ):
            source.doubt("operators that run together")
        return node.type

    def _redirect(self, statement: Statement, pending: list[Node]) -> None:
        operator = self._operator(pending.pop())
        if operator.endswith("&-"):
            statement.redirects.append((operator[:-1], [Piece("text", "-")]))
        elif (
            operator in ("<<", "<<-")
            and pending
            and pending[-1].type == "heredoc_start"
            and not self.heredoc
        ):
            self.heredoc = Heredoc(self.source, operator, pending.pop())
            statement.redirects.append(("<<", self.heredoc.body))
        elif operator in ("<<", "<<-") or not pending or pending[-1].type in NOT_WORDS:
            self.source.doubt("a redirect that is not understood")
        else:
            start = pending[-1].start_byte
            if self.source.skip_to(start):
                self.source.doubt("a redirect with no target")
            statement.redirects.append((operator, self.word(pending)))
            written = self.source.data[start : self.source.position + 1]
            # `> 2>x` names no file, `>&-x` closes, and `<1-9>` is a pattern in zsh.
            if written.endswith((b"<", b">")) or (
                operator.endswith("&") and written.startswith(b"-")
            ):
                self.source.doubt("redirects that run together")
            if (
                operator == ">&"
                and not written[: self.source.position - start].translate(None, b"/._-").isalnum()
            ):
                self.source.doubt("a word after >&, which bash expands twice")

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
        waiting, self.heredoc = self.heredoc, None
        self.source.substitutions += 1
        script = self.script(node.children[1:-1])
        self.source.take(node.children[-1])
        if self.heredoc or self.source.data[node.children[-1].start_byte : node.end_byte] != b")":
            self.source.doubt("a substitution that does not end where it seems to")
        if (
            self.last_heredoc_end > node.start_byte
            and self.source.data[self.last_heredoc_end : node.end_byte - 1].strip()
        ):
            self.source.doubt(
                "commands after a heredoc in a substitution, which bash 5.2 runs together"
            )
        self.source.substitutions -= 1
        self.heredoc = waiting
        return script


def split_assignment(word: Word) -> tuple[str, Word] | None:
    if not word or word[0].kind != "text" or word[0].quoted:
        return None
    target, equals, rest = word[0].text.partition("=")
    name = target.removesuffix("+")
    if not (equals and name.isascii() and name.isidentifier()):
        return None
    before = [Piece("variable", name)] if name != target else []
    return name, [*before, Piece("text", rest, quoted=False), *word[1:]]
