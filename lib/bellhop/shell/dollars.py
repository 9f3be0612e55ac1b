"""Reads what starts with `$` in a word, other than a command substitution."""

import re

from bellhop.shell import values
from bellhop.shell.source import Source
from bellhop.shell.syntax import Piece

NAME = rb"[A-Za-z_]\w*|[0-9?$!#@*]"
# The forms of ${...} that run nothing and assign nothing.
OPERATION = rb"(?::?[-+?]|[#%/])(?:[^\\'\"$`(){}<>\n]|\$\w)*|(?::\d+){1,2}"
BRACED = rb"\$\{(#?)(" + NAME + rb")(\[(?:[@*]|\d+)\])?(" + OPERATION + rb")?\}"
ARITHMETIC = rb"\$\(\(((?:[\w +*/%<>-]|\$[A-Za-z_]|\((?:[\w +*/%-]|\$[A-Za-z_])*\))*)\)\)"
ESCAPED_TEXT = rb"\$'((?:[^\\']|\\.)*)'"
PLAIN_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "e": "\x1b", "\\": "\\", '"': '"'}
ZSH_MODIFIERS = b"aAcefFghlpPqQrsStuwWx&"


def read(source: Source, at: int, end: int, quoted: bool) -> tuple[Piece, int]:
    """The piece that the `$` at `at` starts, and where it ends."""

    def match(pattern: bytes, start: int = at) -> re.Match[bytes] | None:
        return re.compile(pattern, re.DOTALL).match(source.data, start, end)

    following = source.data[at + 1 : min(at + 2, end)]
    if following == b"{" and (found := match(BRACED)):
        return _braced(found, quoted), found.end()
    if following == b"(" and (found := match(ARITHMETIC)):
        names = re.findall(r"[A-Za-z_]\w*", found[1].decode())
        return Piece("arithmetic", " ".join(names)), found.end()
    if following == b"'" and not quoted and (found := match(ESCAPED_TEXT)):
        return Piece("text", _unescape(source, found[1])), found.end()
    if found := match(NAME, at + 1):
        if _zsh_reads_on(found[0], source.data[found.end() : min(found.end() + 2, end)]):
            source.doubt("a variable that zsh reads differently")
        return Piece("variable", found[0].decode(), quoted), found.end()
    _check_lone_dollar(source, at, following, quoted)
    return Piece("text", "$"), at + 1


def _braced(found: re.Match[bytes], quoted: bool) -> Piece:
    count, name, index, operation = (group.decode() for group in found.groups(b""))
    if count or name == "PIPESTATUS":
        return Piece("derived" if operation else "arithmetic")
    if index or operation:
        return Piece("derived", name + operation, quoted)
    return Piece("variable", name, quoted)


def _zsh_reads_on(name: bytes, after: bytes) -> bool:
    """In zsh, each of `$a[1]`, `$a:h`, `$#a` and `$10` is one expansion."""
    first, second = after[:1], after[1:]
    if first == b":" and second and second in ZSH_MODIFIERS:
        return True
    if first in (b"[", b"\\") and after != b'\\"':
        return True
    return first.isalnum() or first >= b"\x80" or (name == b"#" and first not in b' "')


def _check_lone_dollar(source: Source, at: int, following: bytes, quoted: bool) -> None:
    """A `$` is only itself before certain characters."""
    harmless = b" \t\n\"|/)',.;\\" if quoted else b"/,."
    if following not in harmless or source.data.startswith(b"\\\n", at + 1):
        source.doubt("an expansion that is not understood")


def _unescape(source: Source, body: bytes) -> str:
    """Decodes $'...'. Shells differ on numeric escapes, which are read only to see catastrophes."""

    def decode(escape: re.Match[str]) -> str:
        whole, hexadecimal, octal = escape.groups("0")
        if whole in PLAIN_ESCAPES:
            return PLAIN_ESCAPES[whole]
        source.doubt("an escape that shells read differently")
        code = int(hexadecimal, 16) or int(octal, 8)
        return chr(code) if code >= 32 else values.UNKNOWN

    return re.sub(r"(?s)\\(x([0-9a-fA-F]{2})|([0-7]{3})|.)", decode, body.decode(errors="replace"))
