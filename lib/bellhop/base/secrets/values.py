"""Reads the value that follows a name or an option, in shell, JSON, YAML or code alike."""

from bellhop.base.hints import TYPE_CHECKING
from bellhop.base.slow import re

if TYPE_CHECKING:
    from re import Pattern

Span = tuple[int, int]  # Where a secret starts and ends.

LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
DIGITS = "0123456789"
LINE_WINDOW = 2000

QUOTED = (
    r'(?s)"""(.*?)(?:"""|\Z)'
    r'|\\"((?:[^\\]|\\[^"])*)\\"'
    r"|(?<=[=:] )`([^`]*)`"
    r'|"((?:[^"\\]|\\.)*)"'
    r"|\$?'((?:[^']|'\\''|'\"'\"'|''(?=\w))*)'"
)
# A word of the shell's. A quote in the middle of it only joins its parts.
SHELL_WORD = r"""(?:\\[^\n"']|[^\s"'`;&|<>\\]|["']+(?=\w))+"""
# Inside quotes, or on a line of a file, the shell's operators are part of a password.
QUOTED_WORD = (
    r"""(?:\\[^\n"'nr]|[^\s"'`;&|<\\]|["']+(?=\w)|[;&|<](?![\w.-]{1,40}=|[\s&|/"']|\Z))+"""
)
# A variable, a command's output or a template's blank. The secret itself is somewhere else.
REFERENCE = (
    r"\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)\Z"  # $TOKEN
    r"|\$\{\w+(?:\}\Z|:[-=?]|\Z)"  # ${TOKEN}
    r"|\$\(|\$?\{\{|\{\w*\}\Z"  # $(command), {{ blank }} and {blank}
)
FILE_ENDINGS = tuple(
    """
    .pem .crt .cer .key .pub .p12 .p8 .pfx .jks .gpg .asc .json .yaml .yml .toml .ini .conf .cfg
    .env .txt .md .log .py .js .jsx .ts .tsx .go .rs .rb .php .java .kt .swift .c .h .cpp .cs .sh
    .sql .html .css .xml .csv .zip .gz
    """.split()
)


def splitter(kept: str) -> bytes:
    """A table for `bytes.translate` that turns all but the characters in `kept` into spaces."""
    table = bytearray(b" " * 256)
    for code in kept.encode():
        table[code] = code
    return bytes(table)


NAME_SPLITTER = splitter(LETTERS + DIGITS + "_.-")


def words_of(text: str, table: bytes = NAME_SPLITTER) -> list[str]:
    """The names, options and programs in `text`."""
    return text.encode(errors="replace").translate(table).decode().split()


def pattern(source: str) -> "Pattern[str]":
    return re.compile(source)


def line_before(text: str, position: int) -> str:
    return text[max(position - LINE_WINDOW, 0) : position].rpartition("\n")[2]


def open_quotes(text: str, position: int) -> str:
    """The quotes that are open at `position`, as far as counting along its line can tell."""
    line = line_before(text, position)
    double = line.count('"') - line.count('\\"')
    single = line.count("'") - line.count("n't ") - line.count("'s ")
    return '"' * (double % 2) + "'" * (single % 2)


def value_at(text: str, position: int) -> Span:
    """The value that starts at `position`, without its quotes. It is empty if there is none."""
    inside = open_quotes(text, position)
    first = text[position : position + 1]
    if first and first not in inside and (quoted := pattern(QUOTED).match(text, position)):
        start, end = quoted.span(quoted.lastindex or 0)
        if text[quoted.end() : quoted.end() + 1].isalnum():
            end = _word_at(text, quoted.end(), SHELL_WORD)[1]
        return start, end
    in_a_file = text.rfind("<<", max(position - 10 * LINE_WINDOW, 0), position) >= 0
    return _word_at(text, position, QUOTED_WORD if inside or in_a_file else SHELL_WORD)


def rest_at(text: str, position: int) -> Span:
    """A value that may have spaces in it: up to the quote that is open, or the end of the line."""
    start, end = value_at(text, position)
    if start != position or is_reference(text, (start, end)):
        return start, end
    stops = open_quotes(text, position) + "\r\n"
    rest = pattern(rf"(?:[^{stops}\\]|\\[^{stops}n])*").match(text, end)
    return start, rest.end() if rest else end


def is_reference(text: str, span: Span) -> bool:
    start, end = span
    if text[start - 1 : start] == "'" and text[start : start + 1] == "$":
        return False  # Between single quotes, a dollar sign is only itself.
    return text[start : start + 1] in "${" and bool(pattern(REFERENCE).match(text, start, end))


def is_file_name(value: str) -> bool:
    is_absolute = value.startswith("/") and value.count("/") > 1 and "+" not in value
    return is_absolute or value.startswith(("./", "../", "~/")) or value.endswith(FILE_ENDINGS)


def _word_at(text: str, position: int, word: str) -> Span:
    found = pattern(word).match(text, position)
    if not found:
        return position, position
    value = found[0].lstrip("\"'")
    start = found.end() - len(value)
    value = value.rstrip(",")
    for opening, closing in ("()", "{}", "[]"):
        if opening not in value:
            value = value.rstrip(closing)  # It closes something that began before the value.
    return start, start + len(value)
