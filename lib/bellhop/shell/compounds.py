"""Reads groups, loops, conditions and functions."""

from bellhop.shell.grammar import Node
from bellhop.shell.parse import NOT_WORDS, Reader
from bellhop.shell.source import tokens
from bellhop.shell.syntax import Piece, Statement, Word

KINDS = {
    "subshell": "subshell",
    "compound_statement": "group",
    "if_statement": "choice",
    "case_statement": "choice",
    "while_statement": "while",
    "for_statement": "for",
    "function_definition": "function",
}
CLAUSES = {"elif_clause", "else_clause", "do_group", "case_item"}
OPENERS = {"(", "{", "if", "while", "until", "for", "case", "[["}
KEYWORDS = OPENERS | {
    ")",
    "}",
    "then",
    "elif",
    "else",
    "fi",
    "do",
    "done",
    "in",
    "esac",
    ";;",
    "]]",
}
# After these come words, not commands.
HEADERS = {"for", "case", "in", ";;", "[["}


def read(reader: Reader, node: Node, statement: Statement) -> None:
    source = reader.source
    statement.kind = KINDS.get(node.type, "while")
    if node.type == "function_definition":
        name = node.child_by_field_name("name") or node
        statement.name = source.text(name.start_byte, name.end_byte)
        source.doubt("a function")
        statement.bodies.append(reader.script(node.children[-1:]))
        return
    if node.children[0].type not in OPENERS or node.type in ("c_style_for_statement", "do_group"):
        source.doubt("a kind of statement that is not understood")
    if source.data.startswith(b"((", node.start_byte) or (
        node.type == "case_statement" and source.substitutions
    ):
        source.doubt("brackets that shells read differently")

    keyword, section = "", []
    for child in [part for clause in node.children for part in _parts(clause)]:
        if child.type not in KEYWORDS:
            section.append(child)
            continue
        if keyword in HEADERS:
            statement.words += _words(reader, section, keyword, node.type)
            is_open = False
        else:
            statement.bodies.append(reader.script(section))
            is_open = bool(statement.bodies[-1]) and not statement.bodies[-1][-1].joiner
        new_line = source.take(child)
        keyword, section = child.type, []
        if keyword not in ("(", ")", ";;"):
            source.expect_word_end()
            if is_open and not new_line:
                source.doubt(f"{keyword!r} where the shell takes it for an argument")
    if section:
        source.doubt("a statement with no end")
        statement.bodies.append(reader.script(section))

    if node.type == "test_command":
        _as_test(statement)
    elif node.type == "for_statement":
        variable = statement.words.pop(0) if statement.words else []
        statement.name = "".join(piece.text for piece in variable)
        if len(variable) != 1 or not statement.name.isidentifier() or node.children[2].type != "in":
            source.doubt("a loop that is not understood")
    statement.bodies = [body for body in statement.bodies if body] or [[]]


def _parts(node: Node) -> list[Node]:
    return node.children if node.type in CLAUSES else [node]


def _words(reader: Reader, nodes: list[Node], keyword: str, compound: str) -> list[Word]:
    source, words = reader.source, []
    operators = {"test_command": ("&&", "||", "<", ">"), "case_statement": ("|",)}.get(compound, ())
    pending = list(tokens(nodes))[::-1]
    while pending:
        node = pending[-1]
        new_line = source.skip_to(node.start_byte)
        if node.type == "comment":
            reader.comment(pending.pop())
        elif node.type in operators or (
            node.type == ";" and compound == "for_statement" and len(pending) == 1
        ):
            source.take(pending.pop())
        else:
            words.append(reader.word(pending))
            ends_early = source.text(node.start_byte, source.position) in ("]]", "esac")
            if node.type in NOT_WORDS or ends_early or (new_line and compound != "case_statement"):
                source.doubt(f"unexpected text after {keyword!r}")
    return words


def _as_test(statement: Statement) -> None:
    """`[[` is a command whose words are neither split nor matched against files."""
    for piece in (piece for word in statement.words for piece in word):
        piece.quoted = True
    statement.kind, statement.words = "command", [[Piece("text", "[[")], *statement.words]
