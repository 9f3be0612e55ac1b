"""Matches a deny or ask rule by what a command means, whatever the order or spelling of options."""

from bellhop.guard.policy import flags, wildcards
from bellhop.shell import values


class Operand:
    """A word that is no option. Only some programs' options are known, so it may be a value."""

    def __init__(self, word: str, option: str = "", is_value: bool = False) -> None:
        self.word = word.lower()
        self.option = option  # The option just before it.
        self.is_value = is_value  # Whether it is certain to be that option's value.
        self.can_be_passed = bool(option)  # Whether a rule's next word may come after it.
        self.branch = ""  # For `git push`, the remote branch that it names.


class Meaning:
    """A command's arguments, as a set of options under their long names, and the other words."""

    def __init__(self, arguments: list[str], spellings: flags.Spellings, verb: str = "") -> None:
        """`verb` is the subcommand, if that is known."""
        self.spellings = spellings
        self.options: set[str] = set()
        self.operands: list[Operand] = []
        self._last = ""  # The option that the next word may belong to.
        for position, word in enumerate(arguments):
            if word == "--" and self._last not in spellings.with_value:
                self.operands += [Operand(rest) for rest in arguments[position + 1 :]]
                break
            self._read(word, verb)
        self._read_verbs()

    def _read(self, word: str, verb: str) -> None:
        if self._last in self.spellings.with_value:
            self._operand(word, self._last, is_value=True)
        elif word == verb:
            self._operand(word, "", is_value=False)
        elif word == "-" or not word.startswith("-"):
            self._operand(word, self._last, is_value=False)
        elif word.startswith("--") or self.spellings.program in flags.ONE_DASH:
            self._long_option(word)
        else:
            self._letters(word)

    def _operand(self, word: str, option: str, is_value: bool) -> None:
        self.operands.append(Operand(word, option, is_value))
        self._last = ""

    def _long_option(self, word: str) -> None:
        name, equals, value = word.partition("=")
        self._last = "--" + name.lstrip("-").lower()
        self.options.add(self._last)
        if equals:
            self._operand(value, self._last, is_value=True)

    def _letters(self, word: str) -> None:
        for end, letter in enumerate(word[1:], 2):
            names = self.spellings.long_names.get(letter, ["-" + letter])
            self.options.update(names)
            self._last = names[0]
            rest = word[end:]
            if rest and (self._last in self.spellings.with_value or not rest[0].isalnum()):
                self._operand(rest.removeprefix("="), self._last, is_value=True)
                return

    def _read_verbs(self) -> None:
        """Gives the subcommand its usual name, and reads a git refspec's `+` and `:`."""
        plain = [operand for operand in self.operands if not operand.is_value]
        if not plain:
            return
        verbs = flags.VERBS.get(self.spellings.program, {})
        plain[0].word = verbs.get(plain[0].word, plain[0].word)
        for operand in plain:
            operand.can_be_passed |= self.spellings.program in flags.MANY_TASKS
        if (self.spellings.program, plain[0].word) != ("git", "push"):
            return
        for operand in plain:
            if option := {"+": "--force", ":": "--delete"}.get(operand.word[:1]):
                self.options.add(option)
                operand.word = operand.word[1:]
            operand.branch = pushed_branch(operand.word)


def pushed_branch(refspec: str) -> str:
    """`main` for `+HEAD:refs/heads/main`."""
    return refspec.removeprefix("+").rpartition(":")[2].removeprefix("refs/heads/")


def covers(rule: Meaning, call: Meaning, is_open: bool, guessing: bool = False) -> bool:
    """Whether the call has the rule's options and operands, and no others unless `is_open`.

    With `guessing`, a word that only the shell will know may be any operand.
    """
    if not all(_has_option(call, option) for option in rule.options):
        return False
    has_more = len(call.options - flags.INCIDENTAL) > len(rule.options - flags.INCIDENTAL)
    if has_more and not is_open:
        return False
    wanted, given = [], list(call.operands)
    for operand in rule.operands:
        if value := _value_for(operand, given, guessing):
            given.remove(value)
        elif operand.is_value and operand.word != "*":
            return False
        else:
            wanted.append(operand.word)
    reached = _positions_after(wanted, given, guessing)
    return bool(reached) if is_open else len(given) in reached


def _has_option(call: Meaning, wanted: str) -> bool:
    return any(
        wildcards.matches(wanted, given) or call.spellings.stands_for(given, wanted)
        for given in call.options
    )


def _value_for(wanted: Operand, given: list[Operand], guessing: bool) -> Operand | None:
    """The same word after the same option, wherever the pair stands."""
    if not wanted.option or wanted.word == "*":
        return None
    for operand in given:
        if operand.option == wanted.option and _fits(wanted.word, operand, guessing):
            return operand
    return None


def _positions_after(wanted: list[str], given: list[Operand], guessing: bool) -> set[int]:
    """How many of the call's operands can be used up by matching the rule's, in order."""
    reached = {0}
    for word in wanted:
        if word == "*" and reached:
            reached = set(range(min(reached), len(given) + 1))
            continue
        after = set()
        may_start = False
        for position, operand in enumerate(given):
            may_start = may_start or position in reached
            if may_start and not operand.is_value and _fits(word, operand, guessing):
                after.add(position + 1)
            may_start = may_start and operand.can_be_passed
        reached = after
    return reached


def _fits(pattern: str, operand: Operand, guessing: bool) -> bool:
    if guessing and not values.is_known(operand.word):
        return wildcards.matches(values.show(operand.word).replace("…", "*"), pattern)
    if operand.branch and wildcards.matches(pattern, operand.branch):
        return True
    return wildcards.matches(pattern, operand.word)
