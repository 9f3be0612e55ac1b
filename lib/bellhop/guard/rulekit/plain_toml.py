"""Reads TOML's tables, lists and texts. Numbers, dates and booleans stay texts.

`tomllib` loads `re` and `typing`, which would make a routine call take half as long again. What
this reads only ever adds findings to a call.
"""

ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
WORD_ENDS = " \t\n=,.[]{}#"


def load(text: str) -> dict[str, object]:
    """Raises ValueError for a text that it cannot read."""
    reader = _TomlReader(text)
    top: dict[str, object] = {}
    section = top
    while reader.peek():
        if reader.take("[["):
            section = {}
            *above, last = reader.read_key("]]")
            items = _table_at(top, above).setdefault(last, [])
            if isinstance(items, list):
                items.append(section)
        elif reader.take("["):
            section = _table_at(top, reader.read_key("]"))
        else:
            reader.read_setting(section)
    return top


def _table_at(table: dict[str, object], keys: list[str]) -> dict[str, object]:
    for key in keys:
        inner = table.setdefault(key, {})
        if isinstance(inner, list) and inner:
            inner = inner[-1]
        if not isinstance(inner, dict):
            raise ValueError(f"{key} is not a table")
        table = inner
    return table


class _TomlReader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def peek(self) -> str:
        """The next character after spaces and comments. Empty at the end."""
        while (char := self.text[self.at : self.at + 1]).isspace() or char == "#":
            if char == "#":
                self.at = self.text.find("\n", self.at) + 1 or len(self.text)
            else:
                self.at += 1
        return char

    def take(self, sign: str) -> bool:
        is_next = bool(self.peek()) and self.text.startswith(sign, self.at)
        if is_next:
            self.at += len(sign)
        return is_next

    def read_key(self, end: str) -> list[str]:
        keys = [self._read_text(WORD_ENDS)]
        while self.take("."):
            keys.append(self._read_text(WORD_ENDS))
        if not self.take(end):
            raise ValueError(f"{end} is missing")
        return keys

    def read_setting(self, table: dict[str, object]) -> None:
        *above, last = self.read_key("=")
        _table_at(table, above)[last] = self._read_value()

    def _read_value(self) -> object:
        if self.take("["):
            items = []
            while not self.take("]"):
                items.append(self._read_value())
                self.take(",")
            return items
        if self.take("{"):
            table: dict[str, object] = {}
            while not self.take("}"):
                self.read_setting(table)
                self.take(",")
            return table
        return self._read_text("\n,]}#")

    def _read_text(self, ends: str) -> str:
        """A quoted text, or else all up to one of `ends`."""
        for quote in ('"""', "'''", '"', "'"):
            if self.take(quote):
                return self._read_quoted(quote).removeprefix("\n")
        start = self.at
        while self.text[self.at : self.at + 1] not in ends:  # The empty end is in any text.
            self.at += 1
        if self.at == start:
            raise ValueError("a word is missing")
        return self.text[start : self.at].strip()

    def _read_quoted(self, quote: str) -> str:
        pieces = []
        while (end := self.text.find(quote, self.at)) >= 0:
            escape = self.text.find("\\", self.at, end)
            if escape < 0 or quote[0] == "'":
                while len(quote) > 1 and self.text.startswith(quote, end + 1):
                    end += 1  # The text itself ends in a quote.
                pieces.append(self.text[self.at : end])
                self.at = end + len(quote)
                return "".join(pieces)
            pieces.append(self.text[self.at : escape])
            self.at = escape + 1
            pieces.append(self._read_escaped())
        raise ValueError("a quote is missing")

    def _read_escaped(self) -> str:
        char = self.text[self.at]
        if not char.isspace():
            self.at += 1
            return ESCAPES.get(char, char)
        while self.text[self.at].isspace():  # The line goes on.
            self.at += 1
        return ""
