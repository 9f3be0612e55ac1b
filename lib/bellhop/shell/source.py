"""Steps through a text, so that every byte is either read or doubted."""

from bellhop.shell.grammar import CHUNK, Node
from bellhop.shell.limits import Budget

# The tree is trusted for tokens and compounds only. It puts words and redirects under the wrong one
# of these.
TRANSPARENT = set(
    """
    program list pipeline negated_command redirected_statement ERROR command command_name
    variable_assignments declaration_command unset_command file_redirect herestring_redirect
    heredoc_redirect binary_expression unary_expression parenthesized_expression
""".split()
)
WORD_ENDS = b" \t\n;&|<>()"


class Source:
    def __init__(self, data: bytes, budget: Budget, doubts: list[str]) -> None:
        self.data = data
        self.budget = budget
        self.doubts = doubts
        self.position = 0
        self.substitutions = 0  # How many `$(` are open.

    def doubt(self, what: str) -> None:
        self.doubts.append(what)

    def text(self, start: int, end: int) -> str:
        return self.data[start:end].decode(errors="replace")

    def ahead(self, count: int = 1) -> bytes:
        """The next bytes, which are not yet read."""
        return self.data[self.position : self.position + count]

    def is_out_of_time(self) -> bool:
        """Whether to stop reading. A short text is always read to its end."""
        return len(self.data) > CHUNK and self.budget.spent()

    def skip_to(self, start: int) -> bool:
        """Passes the space before a token, and says whether a line ended in it."""
        gap = self.data[self.position : start]
        space = gap.replace(b"\\\n", b"")
        joins_tokens = gap and not space and self.position
        if space.strip(b" \t\n") or joins_tokens or start < self.position:
            self.doubt("text between words")
        self.position = start
        return b"\n" in space

    def take(self, node: Node) -> bool:
        new_line = self.skip_to(node.start_byte)
        self.position = node.end_byte
        return new_line

    def take_lone_dash(self, following: Node) -> bool:
        """The tree leaves out the dash in `cat - <<EOF` and `tar c - 2>&1`."""
        if self.data[self.position : following.start_byte] != b" - ":
            return False
        self.position += 2
        return True

    def expect_word_end(self) -> None:
        if self.ahead() not in WORD_ENDS:
            self.doubt("a keyword that runs into other text")


def tokens(nodes: list[Node]) -> list[Node]:
    """The tokens and compounds under `nodes`, in order."""
    found = []
    pending = nodes[::-1]  # No recursion: a list of 500 commands is a tree 500 levels deep.
    while pending:
        node = pending.pop()
        kind = node.type
        is_plain_test = kind == "test_command" and node.children[0].type == "["
        if is_plain_test or (kind in TRANSPARENT and node.child_count):
            pending += node.children[::-1]
        elif node.end_byte > node.start_byte or kind == "heredoc_body":
            found.append(node)
    return found
