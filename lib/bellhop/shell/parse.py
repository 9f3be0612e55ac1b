"""Turns shell text into statements, with a doubt for anything that a shell might read otherwise."""

from bellhop.shell import compounds, grammar, values
from bellhop.shell.grammar import CHUNK
from bellhop.shell.limits import MAX_BYTES, TOO_SLOW, Budget
from bellhop.shell.source import Source
from bellhop.shell.statements import StatementReader
from bellhop.shell.syntax import Script

READ_BYTES = 8 * MAX_BYTES  # A text past the limit is still searched, this far, for worse parts.


def parse(text: str, budget: Budget, doubts: list[str]) -> Script:
    data = text[:READ_BYTES].encode(errors="replace")
    if len(data) > MAX_BYTES:
        budget.note(f"it is longer than {MAX_BYTES // 1024} KB")
    plain = data.translate(None, values.RESERVED.encode())
    if plain != data:
        doubts.append("control characters")
    source = Source(plain, budget, doubts)
    script = _read(source)
    if len(text) > READ_BYTES or source.is_out_of_time():
        budget.note(TOO_SLOW)
        if script:
            script[-1].joiner = ";"
        script += parse(_last_commands(text), budget, doubts)
    return script


def _read(source: Source) -> Script:
    root = grammar.tree(source.data, source.budget)
    if root.has_error:
        source.doubt("a syntax error")
    reader = StatementReader(
        source, compounds.read, lambda text: parse(text, source.budget, source.doubts)
    )
    script = reader.script([root], is_outermost=True)
    source.skip_to(len(source.data))
    if reader.heredoc:
        source.doubt("a heredoc with no body")
    return script


def _last_commands(text: str) -> str:
    """The last line of a text that was not read to its end, or the last commands on that line."""
    end = text[-CHUNK // 4 :].rstrip()  # Short enough to be read whatever time is left.
    if "\n" in end:
        return end.rpartition("\n")[2]
    starts = [end.index(mark) + len(mark) for mark in (";", "&&", "||") if mark in end]
    return end[min(starts, default=len(end)) :]
