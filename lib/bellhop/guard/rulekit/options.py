"""Reads a program's arguments against a table of its options.

A key of the table lists spellings, such as "-o --output". Its value is one of:
  a function from `access`  the option takes a value, which is checked that way
  a rule from `rules`       the option triggers that rule
  FLAG                      the option is harmless and takes no value
Options that are not listed are taken to be harmless, and any path in them is checked like an operand.
"""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import access
from bellhop.guard.rulekit.call import Call, Check
from bellhop.guard.verdict import Rule
from bellhop.shell.values import UNKNOWN

Options = dict[str, Check | Rule | None]
FLAG = None


class Arguments:
    def __init__(
        self, call: Call, table: Options, check: Check, until_operand: bool = False
    ) -> None:
        """`check` is for values of options that are not listed. With `until_operand`, an operand ends the options."""
        self.call, self.check = call, check
        self.known = {name: meaning for names, meaning in table.items() for name in names.split()}
        self.operands: list[str] = []
        self.unlisted: list[str] = []
        self.given: dict[str, list[str]] = {}
        self._pending = call.args[::-1]
        self._unsure = False  # Whether the option before might have taken this word as its value.
        while self._pending:
            word = self._pending.pop()
            if word == "--":
                self._recheck(*self._pending)
                self.given["--"] = rest = self._pending[::-1]
                self.operands += rest
                break
            if word.startswith("-") and word != "-":
                self._option(word)
                continue
            if word.startswith(UNKNOWN) and any(
                meaning not in (access.text, FLAG) for meaning in self.known.values()
            ):
                call.flag(rules.UNKNOWN_VALUE, "it could be an option")
            self._unsure = False
            self.operands.append(word)
            if until_operand:
                self.operands += self._pending[::-1]
                break

    def has(self, names: str) -> bool:
        return any(name in self.given for name in names.split())

    def values(self, names: str) -> list[str]:
        return [value for name in names.split() for value in self.given.get(name, [])]

    def _option(self, word: str) -> None:
        name, equals, value = word.partition("=")
        if UNKNOWN in name and name[:2] not in self.known:
            self.call.flag(rules.UNKNOWN_VALUE, word)
        elif name in self.known and (len(name) > 2 or not equals):
            self._listed(name, value if equals else None)
        elif word.startswith("--"):
            self._long(name, value if equals else None)
        else:
            self._letters(word)

    def _long(self, name: str, value: str | None) -> None:
        # Many programs accept any prefix of a long option, and some accept `--camelCase` for `--kebab-case`.
        bare = name.replace("-", "").replace("_", "").lower()
        for known, meaning in self.known.items():
            plain = known.replace("-", "").lower()
            if meaning != FLAG and len(known) > 2 and (plain == bare or known.startswith(name)):
                self.call.flag(rules.UNCLEAR_OPTION, f"{name} may mean {known}")
        self._unlisted(name, value)

    def _letters(self, word: str) -> None:
        for index, letter in enumerate(word[1:], 2):
            name, rest = "-" + letter, word[index:]
            if not letter.isalnum():
                self._unlisted(name, word[index - 1 :].removeprefix("="))
                return
            if callable(self.known.get(name)):
                self._listed(name, rest or None)
                if rest.startswith("=") or ("/" in rest and index > 2):
                    self.check(self.call, rest.removeprefix("="))
                return
            if name in self.known:
                self._listed(name, None)
            else:
                self._unlisted(name, None)
                if index == 2 and rest and self._is_file(rest):
                    self.check(self.call, rest)

    def _listed(self, name: str, value: str | None) -> None:
        meaning = self.known[name]
        values = self.given.setdefault(name, [])
        if callable(meaning):
            if value is None and self._pending:
                value = self._pending.pop()
                self._recheck(value)
            if value is not None:
                values.append(value)
                meaning(self.call, value)
        elif meaning:
            self.call.flag(meaning, f"{self.call.title} {name}")
        self._unsure = False

    def _unlisted(self, name: str, value: str | None) -> None:
        self.given.setdefault(name, [])
        self.unlisted.append(name)
        self._unsure = value is None
        if value:
            self.check(self.call, value)

    def _recheck(self, *words: str) -> None:
        """In `tool --unlisted -m X`, `-m` may be a value, which would make X an option or an operand."""
        for word in words if self._unsure else ():
            name = word.partition("=")[0]
            if self.known.get(name if name.startswith("--") else name[:2], FLAG) not in (
                access.text,
                FLAG,
            ):
                self.call.flag(rules.UNCLEAR_OPTION, word)
            elif len(words) == 1 and self._is_file(word):
                self.check(self.call, word)

    def _is_file(self, path: str) -> bool:
        return len(path) < 4096 and os.path.isfile(os.path.join(self.call.cwd, path))
