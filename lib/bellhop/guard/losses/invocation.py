"""A program's words, read without a table of its options."""

from __future__ import annotations

import os

from bellhop.guard.paths.places import Place
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Rule
from bellhop.shell import values

# Nearly no program gives one of these a value, so the word after it is an operand.
PLAIN_FLAGS = {"-y", "--yes", "--force", "-q", "--quiet", "--verbose", "--debug", "--all", "--"}
DRY_RUNS = """
    --dry-run --dryrun -dry-run --dry --what-if --whatif --preview --preview-only --pretend --noop
    --simulate --just-print --generate-cli-skeleton --help -help
"""
SWITCHED_OFF = ("false", "none", "no", "0")
THROWAWAY_WORDS = {"test", "tests", "testing", "testdb", "e2e", "tmp", "temp", "scratch"}
REAL_WORDS = {"prod", "production", "live"}
MAX_BUNDLE = 6


class Invocation:
    """The program that a call really starts, once launchers such as `npx` are taken off."""

    def __init__(self, call: Call, argv: list[str]) -> None:
        self.call = call
        self.argv = argv
        self.name = os.path.basename(argv[0]).lower()
        self.args = argv[1:]
        self.words: list[str] = []  # The arguments that are not options.
        self.maybe_values: set[int] = set()  # Which of them may belong to the option before.
        self.options: dict[str, list[str]] = {}  # Each with what may be its values.
        before = ""
        for argument in self.args:
            if argument.startswith("-") and argument != "-":
                self._add_option(argument)
            else:
                self._add_word(argument, before)
            before = argument

    def _add_option(self, argument: str) -> None:
        name, equals, value = argument.partition("=")
        given = self.options.setdefault(name, [])
        if equals:
            given.append(value)
        if name[1:].isalpha() and 2 < len(name) <= MAX_BUNDLE:  # As in `-af`.
            for letter in name[1:]:
                self.options.setdefault("-" + letter, [])

    def _add_word(self, word: str, before: str) -> None:
        if before in self.options and before not in PLAIN_FLAGS:
            self.maybe_values.add(len(self.words))
            self.options[before].append(word)
            if not before.startswith("--") and before[-1] != before[1]:
                self.options.get("-" + before[-1], []).append(word)
        self.words.append(word)

    def complete_options(self, names: str) -> None:
        """git and GNU's programs take the start of a long option for the first that it fits."""
        for given in [option for option in self.options if len(option) > 2]:
            for name in [name for name in names.split() if name.startswith(given)][:1]:
                self.options.setdefault(name, self.options[given])

    def has(self, names: str) -> bool:
        """Whether one of the options is given, and not as `--name=false`."""
        return any(name in self.options and not self._is_off(name) for name in names.split())

    def _is_off(self, name: str) -> bool:
        return any(f"{name}={value}" in self.args for value in SWITCHED_OFF)

    def values(self, names: str) -> list[str]:
        return [value for name in names.split() for value in self.options.get(name, [])]

    def operands(self, valued: str) -> list[str]:
        """The arguments that are neither options nor values of the `valued` options."""
        skipped = valued.split()
        pairs = zip(["", *self.args], self.args, strict=False)
        return [word for before, word in pairs if before not in skipped and word[:1] != "-"]

    def after_options(self, valued: str) -> list[str]:
        return after_options(self.args, valued)

    @property
    def is_dry_run(self) -> bool:
        asks_for_help = self.args[-1:] in (["-h"], ["help"]) or self.args[:1] == ["help"]
        return self.has(DRY_RUNS) or (asks_for_help and self.name != "git")

    @property
    def machine(self) -> str:
        """The other machine or container that it runs on. Empty for this one."""
        return self.call.context.machine

    def lose(self, rule: Rule, loss: str, place: Place | None = None) -> None:
        """Flags a loss, given in words such as "delete the bucket logs"."""
        self.call.flag(rule, " ".join(loss.split()), place)


def after_options(args: list[str], valued: str) -> list[str]:
    """The arguments from the first operand on. `valued` lists the options that take a value."""
    names = valued.split()
    at = 0
    while at < len(args) and args[at].startswith("-"):
        at += 2 if args[at] in names else 1
    return args[at:]


def name_parts(name: str) -> list[str]:
    """The words in a name such as `db:drop`, `drop_db.py` or `flywayClean`."""
    spaced = []
    for before, char in zip(" " + name[:200], name[:200], strict=False):
        if char.isupper() and before.islower():
            spaced.append(" ")
        spaced.append(char if char.isalnum() else " ")
    return "".join(spaced).lower().split()


def is_throwaway(name: str) -> bool:
    """Whether a database's name, URL or environment says that it is for tests."""
    if "://" in name:
        name = name.partition("://")[2].partition("?")[0].partition("/")[2]
    parts = {part.rstrip("0123456789") for part in name_parts(values.show(name))}
    return not parts.isdisjoint(THROWAWAY_WORDS) and parts.isdisjoint(REAL_WORDS)
