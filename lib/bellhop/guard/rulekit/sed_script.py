"""Reads a sed script, to tell whether it does anything but print, drop and rearrange lines."""

PLAIN_COMMANDS = "pPdDnNgGhHxqQl="
DELIMITERS = "/|#,@:!%~_=+"
LETTERS = "abcdefghijklmnopqrstuvwxyz"
DIGITS = "0123456789"


class NotPlain(Exception):
    """The script may read a file, write one or run a command."""


def only_prints(script: str) -> bool:
    reader = _ScriptReader(script)
    try:
        while reader.has_more():
            reader.read_command()
    except NotPlain:
        return False
    return True


class _ScriptReader:
    def __init__(self, script: str) -> None:
        self.script = script
        self.at = 0

    def has_more(self) -> bool:
        self._skip(" \t\n;}")
        return self.at < len(self.script)

    def read_command(self) -> None:
        self._read_address()
        if self._take(","):
            self._read_address()
        self._take("!")
        self._skip(" ")
        command = self._next()
        if command == "{":
            return
        if command in "sy":
            self._read_substitution(has_pattern=command == "s")
        elif command in ":bt":
            self._skip(" ")
            self._skip(LETTERS + DIGITS)  # A label.
        elif command not in PLAIN_COMMANDS:
            raise NotPlain
        self._skip(" ")
        if self.at < len(self.script) and self.script[self.at] not in ";}\n":
            raise NotPlain

    def _read_address(self) -> None:
        self._skip(" ")
        if self._take("/"):
            self._read_until("/", is_pattern=True)
            self._take("I")
        else:
            self._skip(DIGITS + "$+~")
        self._skip(" ")

    def _read_substitution(self, has_pattern: bool) -> None:
        delimiter = self._next()
        if delimiter not in DELIMITERS:
            raise NotPlain
        self._read_until(delimiter, has_pattern)
        self._read_until(delimiter, is_pattern=False)
        self._skip(DIGITS + "gpiIM")  # Neither w, which writes, nor e, which runs.

    def _read_until(self, delimiter: str, is_pattern: bool) -> None:
        while (char := self._next()) != delimiter:
            if char == "\\":
                self._next()
            elif char == "[" and is_pattern:
                self._read_brackets()

    def _read_brackets(self) -> None:
        """Inside brackets the delimiter is an ordinary character, and so is a leading ]."""
        self._take("^")
        self._take("]")
        while (char := self._next()) != "]":
            if char == "[" and self._take(":"):
                self._skip(LETTERS)
                if not self._take(":]"):
                    raise NotPlain
            elif char == "[" and (self._take(".") or self._take("=")):
                raise NotPlain

    def _next(self) -> str:
        """The next character of a command, which cannot go on past the end of its line."""
        char = self.script[self.at : self.at + 1]
        if char in ("", "\n"):
            raise NotPlain
        self.at += 1
        return char

    def _take(self, text: str) -> bool:
        is_next = self.script.startswith(text, self.at)
        if is_next:
            self.at += len(text)
        return is_next

    def _skip(self, chars: str) -> None:
        while self.at < len(self.script) and self.script[self.at] in chars:
            self.at += 1
