"""Reads groups, loops, conditions and functions."""

from bellhop.shell.grammar import Node
from bellhop.shell.source import Source, tokens
from bellhop.shell.statements import NOT_WORDS, StatementReader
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
HEADERS = {"for", "case", "in", ";;", "[["}  # After these come words, not commands.
HEADER_OPERATORS = {"test_command": ("&&", "||", "<", ">"), "case_statement": ("|",)}


def read(reader: StatementReader, node: Node, statement: Statement) -> None:
    """Fills in `statement` from a compound's node."""
    statement.kind = KINDS.get(node.type, "while")
    if node.type == "function_definition":
        _read_function(reader, node, statement)
        return
    _check_opening(reader.source, node)
    _read_sections(reader, node, statement)
    if node.type == "test_command":
        _make_test(statement)
    elif node.type == "for_statement":
        _take_variable(reader.source, node, statement)
    statement.bodies = [body for body in statement.bodies if body] or [[]]


def _read_function(reader: StatementReader, node: Node, statement: Statement) -> None:
    name = node.child_by_field_name("name") or node
    statement.name = reader.source.text(name.start_byte, name.end_byte)
    reader.source.doubt("a function")
    statement.bodies.append(reader.script(node.children[-1:]))


def _check_opening(source: Source, node: Node) -> None:
    if node.children[0].type not in OPENERS or node.type in ("c_style_for_statement", "do_group"):
        source.doubt("a kind of statement that is not understood")
    is_case_in_brackets = node.type == "case_statement" and source.substitutions
    if source.data.startswith(b"((", node.start_byte) or is_case_in_brackets:
        source.doubt("brackets that shells read differently")


def _read_sections(reader: StatementReader, node: Node, statement: Statement) -> None:
    """Reads what lies between one keyword and the next, as words or as commands."""
    keyword = ""
    section: list[Node] = []
    for child in _children(node):
        if child.type not in KEYWORDS:
            section.append(child)
            continue
        is_open = False
        if keyword in HEADERS:
            statement.words += _words(reader, section, keyword, node.type)
        else:
            body = reader.script(section)
            statement.bodies.append(body)
            is_open = bool(body) and not body[-1].joiner
        _take_keyword(reader.source, child, is_open)
        keyword, section = child.type, []
    if section:
        reader.source.doubt("a statement with no end")
        statement.bodies.append(reader.script(section))


def _children(node: Node) -> list[Node]:
    """A compound's children, with those of its clauses in their place."""
    children = []
    for child in node.children:
        if child.type in CLAUSES:
            children += child.children
        else:
            children.append(child)
    return children


def _take_keyword(source: Source, node: Node, follows_open_command: bool) -> None:
    is_on_new_line = source.take(node)
    if node.type in ("(", ")", ";;"):
        return
    source.expect_word_end()
    if follows_open_command and not is_on_new_line:
        source.doubt(f"{node.type!r} where the shell takes it for an argument")


def _words(reader: StatementReader, nodes: list[Node], keyword: str, compound: str) -> list[Word]:
    source, words = reader.source, []
    pending = tokens(nodes)[::-1]
    while pending:
        node = pending[-1]
        is_on_new_line = source.skip_to(node.start_byte)
        if node.type == "comment":
            reader.comment(pending.pop())
        elif _is_operator(pending, compound):
            source.take(pending.pop())
        else:
            words.append(reader.word(pending))
            ends_early = source.text(node.start_byte, source.position) in ("]]", "esac")
            is_stray = is_on_new_line and compound != "case_statement"
            if node.type in NOT_WORDS or ends_early or is_stray:
                source.doubt(f"unexpected text after {keyword!r}")
    return words


def _is_operator(pending: list[Node], compound: str) -> bool:
    """Whether the next token is an operator that belongs among this compound's words."""
    kind = pending[-1].type
    if compound == "for_statement":
        return kind == ";" and len(pending) == 1
    return kind in HEADER_OPERATORS.get(compound, ())


def _take_variable(source: Source, node: Node, statement: Statement) -> None:
    """The first word of a `for` is its variable."""
    variable = statement.words.pop(0) if statement.words else []
    statement.name = "".join(piece.text for piece in variable)
    if len(variable) != 1 or not statement.name.isidentifier() or node.children[2].type != "in":
        source.doubt("a loop that is not understood")


def _make_test(statement: Statement) -> None:
    """`[[` is a command whose words are neither split nor matched against files."""
    for word in statement.words:
        for piece in word:
            piece.quoted = True
    statement.kind = "command"
    statement.words.insert(0, [Piece("text", "[[")])
