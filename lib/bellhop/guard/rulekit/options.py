"""Reads a program's arguments against a table of its options.

A key of the table lists spellings, such as "-o --output". Its value is one of:
  a function from `access` or `writes`  the option takes a value, which is checked that way
  a rule from `rules`                   the option triggers that rule
  FLAG                                  the option is harmless and takes no value
A value of an option that is not listed is checked like an operand, and by the option's name: see
`option_names`.
"""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import access, option_names
from bellhop.guard.rulekit.call import Call, Check
from bellhop.guard.verdict import Rule
from bellhop.shell.values import UNKNOWN

Meaning = Check | Rule | None
Options = dict[str, Meaning]
FLAG = None
HARMLESS = (access.text, FLAG)
MAX_PATH = 4096


class OptionsFirstCall(Call):
    """A call of a program that takes every word after its first operand for an operand too."""


class Arguments:
    """A call's options and operands. Reading them checks each option, but no operand.

    `check` is for the values of options that are not listed. With `until_operand`, the first
    operand ends the options.
    """

    def __init__(
        self, call: Call, table: Options, check: Check, until_operand: bool = False
    ) -> None:
        self.operands: list[str] = []
        self.unlisted: list[str] = []
        self.given: dict[str, list[str]] = {}  # Each option's values. "--" has what follows it.
        self._call = call
        self._check = check
        self._meanings = {name: table[names] for names in table for name in names.split()}
        self._unread = call.args[::-1]  # A stack, with the next word on top.
        self._may_be_value = False  # Whether an unlisted option may take the next word.
        self._read(until_operand or isinstance(call, OptionsFirstCall))

    def has(self, names: str) -> bool:
        return any(name in self.given for name in names.split())

    def values(self, names: str) -> list[str]:
        return [value for name in names.split() for value in self.given.get(name, [])]

    def _read(self, until_operand: bool) -> None:
        while self._unread:
            word = self._unread.pop()
            if word == "--":
                self._check_if_shifted(*self._unread)
                self.given["--"] = self._unread[::-1]
                if self._check is access.project:
                    option_names.check_passed_on(self._call, self.given["--"])
                break
            if word.startswith("-") and word != "-":
                self._read_option(word)
                continue
            self._read_operand(word)
            if until_operand:
                break
        self.operands += self._unread[::-1]

    def _read_operand(self, word: str) -> None:
        if word.startswith(UNKNOWN) and self._has_harmful_option():
            self._call.flag(rules.UNKNOWN_VALUE, "it could be an option")
        self._may_be_value = False
        self.operands.append(word)

    def _has_harmful_option(self) -> bool:
        return any(meaning not in HARMLESS for meaning in self._meanings.values())

    def _read_option(self, word: str) -> None:
        name, equals, rest = word.partition("=")
        value = rest if equals else None
        if UNKNOWN in name and name[:2] not in self._meanings:
            self._call.flag(rules.UNKNOWN_VALUE, word)
        elif name in self._meanings and (len(name) > 2 or not equals):
            self._add_listed(name, value)
        elif word.startswith("--"):
            self._check_other_spellings(name)
            self._check_by_name(name, value)
            self._add_unlisted(name, value)
        else:
            # Some build tools spell long options with one dash, as in -out.
            if self._check is access.project and not callable(self._meanings.get(name[:2])):
                self._check_by_name(name, value)
            self._read_letters(word)

    def _check_by_name(self, name: str, value: str | None) -> None:
        is_attached = value is not None
        if value is None:
            if not self._unread or self._unread[-1].startswith("-"):
                return
            value = self._unread[-1]
        is_build = self._check is access.project
        option_names.check(self._call, name, value, is_attached, is_build)

    def _check_other_spellings(self, name: str) -> None:
        """Many programs accept any start of a long option, and some accept --camelCase."""
        letters = name.replace("-", "").replace("_", "").lower()
        for listed, meaning in self._meanings.items():
            if meaning is FLAG or len(listed) <= 2:
                continue
            if listed.startswith(name) or listed.replace("-", "").lower() == letters:
                self._call.flag(rules.UNCLEAR_OPTION, f"{name} may mean {listed}")

    def _read_letters(self, word: str) -> None:
        """Reads a bundle such as -rn, whose last option may have its value attached."""
        for end, letter in enumerate(word[1:], 2):
            name, rest = "-" + letter, word[end:]
            is_first = end == 2
            if not letter.isalnum():
                self._add_unlisted(name, (letter + rest).removeprefix("="))
                return
            if callable(self._meanings.get(name)):
                self._add_attached(name, rest, is_first)
                return
            if name in self._meanings:
                self._add_listed(name, None)
                continue
            self._add_unlisted(name, None)
            if is_first and rest and self._is_file(rest):
                self._check(self._call, rest)

    def _add_attached(self, name: str, value: str, is_first: bool) -> None:
        self._add_listed(name, value or None)
        # The value may really be that of an earlier letter, or start after the equals sign.
        if value.startswith("=") or ("/" in value and not is_first):
            self._check(self._call, value.removeprefix("="))

    def _add_listed(self, name: str, value: str | None) -> None:
        meaning = self._meanings[name]
        values = self.given.setdefault(name, [])
        if callable(meaning):
            if value is None and self._unread:
                value = self._unread.pop()
                self._check_if_shifted(value)
            if value is not None:
                values.append(value)
                meaning(self._call, value)
        elif meaning:
            self._call.flag(meaning, f"{self._call.title} {name}")
        self._may_be_value = False

    def _add_unlisted(self, name: str, value: str | None) -> None:
        self.given.setdefault(name, [])
        self.unlisted.append(name)
        self._may_be_value = value is None
        if value:
            self._check(self._call, value)

    def _check_if_shifted(self, *words: str) -> None:
        """In `tool --unlisted -m X`, -m may be a value, which makes X an option or an operand."""
        if not self._may_be_value:
            return
        for word in words:
            name = word.partition("=")[0]
            if not name.startswith("--"):
                name = name[:2]
            if self._meanings.get(name, FLAG) not in HARMLESS:
                self._call.flag(rules.UNCLEAR_OPTION, word)
            elif len(words) == 1 and self._is_file(word):
                self._check(self._call, word)

    def _is_file(self, path: str) -> bool:
        return len(path) < MAX_PATH and os.path.isfile(os.path.join(self._call.cwd, path))
