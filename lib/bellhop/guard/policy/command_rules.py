"""Matches command rules against the words of one program's call."""

from bellhop.guard.policy import flags, wildcards
from bellhop.guard.policy.meaning import Meaning, covers, pushed_branch
from bellhop.guard.policy.user_rule import UserRule, split_words, with_home
from bellhop.guard.programs import index
from bellhop.shell import values


class CommandPattern:
    """One reading of a command rule."""

    def __init__(self, rule: UserRule, text: str, words: list[str] | None = None) -> None:
        self.rule = rule
        self.words = words or split_words(text) or ["*"]
        self.is_exact = "*" not in text
        # Quotes in a rule may be the shell's, or part of an argument.
        self.texts = {" ".join(self.words), " ".join(map(with_home, text.split()))}
        self.program = usual_name(self.words[0])
        self._lowered = {text.lower() for text in self.texts}
        self._meanings: dict[str, Meaning] = {}  # By the subcommand whose options it was read with.

    def allows(self, command: str) -> bool:
        return any(wildcards.matches_or_stops_short(text, command) for text in self.texts)

    def guards(self, command: "CommandWords") -> bool:
        for text in self._lowered:
            if any(wildcards.matches_or_stops_short(text, one) for one in command.spellings):
                return self._has_same_letters(command) or self.means(command)
        return self.means(command)

    def _has_same_letters(self, command: "CommandWords") -> bool:
        """Letter case counts only in a short option: `git branch -d` is not `-D`."""
        for word in self.words:
            is_short = word.startswith("-") and len(word) == 2
            if is_short and word not in command.argv and word.swapcase() in command.argv:
                return False
        return True

    def means(self, command: "CommandWords", guessing: bool = False) -> bool:
        # A rule for `./deploy` or `scripts/*` is about that file, and not about its name.
        is_own_file = "/" in self.words[0] and not self.words[0].startswith("/")
        if is_own_file:
            written = command.argv[0].lower().removeprefix("./")
            is_same = wildcards.matches(self.words[0].lower().removeprefix("./"), written)
        else:
            is_same = self.program == command.program
        if not is_same:
            return False
        given = command.meaning()
        if given.spellings.title not in self._meanings:
            self._meanings[given.spellings.title] = Meaning(self.words[1:], given.spellings)
        return covers(self._meanings[given.spellings.title], given, not self.is_exact, guessing)

    def key(self) -> str:
        """A word that every matching command has, or else nothing."""
        key = "" if "*" in self.words[0] or "=" in self.words[0] else self.program
        for word in self.words[1:]:
            if word.startswith("-") or len(self.texts) > 1:
                break  # What follows an option may be joined to it in a call.
            if "*" not in word and word[:1] not in "+:":
                key = word.lower()
        return flags.VERBS.get(self.program, {}).get(key, key)

    def piece(self) -> str:
        """Text that every matching command has. It may be empty."""
        if len(self.texts) > 1:
            return ""
        return max(self.words[0].lower().removeprefix("./").split("*"), key=len).rstrip("/")


class CommandWords:
    """The words of one call, in each form that rules are matched against."""

    def __init__(self, argv: list[str], verbs: list[str], args: list[str]) -> None:
        """`verbs` are its subcommands and `args` what follows them, as far as the tables know."""
        self.argv = [wildcards.composed(word) for word in argv]
        self.program = usual_name(self.argv[0])
        self._verb = "".join(verbs[:1])
        self._meaning: Meaning | None = None
        name = argv[0].rpartition("/")[2]
        # These see through `/usr/bin/pip3` and `git -C folder`.
        forms = (argv, [name, *argv[1:]], [self.program, *argv[1:]], [name, *verbs, *args])
        self.spellings = {wildcards.folded(" ".join(words)) for words in forms}
        self.keys = self._keys()

    def meaning(self) -> Meaning:
        if self._meaning is None:
            spellings = flags.Spellings(self.program, self.argv[1:])
            self._meaning = Meaning(self.argv[1:], spellings, self._verb)
        return self._meaning

    def _keys(self) -> set[str]:
        """Every key under which a matching rule can be filed."""
        words = {word for spelling in self.spellings for word in spelling.split()}
        if self.program == "git":
            words |= set(map(pushed_branch, words))
        verbs = flags.VERBS.get(self.program, {})
        return {self.program, *words, *(verbs[word] for word in verbs if word in words)}


class CommandRules:
    """The command rules of one effect, filed by a word each, so that a thousand cost little."""

    def __init__(self) -> None:
        self._by_key: dict[str, list[CommandPattern]] = {}
        # Those with no key, such as `*prod*`.
        self._by_piece: list[tuple[str, CommandPattern]] = []
        self._by_program: dict[str, list[CommandPattern]] = {}

    def __bool__(self) -> bool:
        return bool(self._by_program)

    def add(self, rule: UserRule) -> None:
        for text in readings(rule):
            pattern = CommandPattern(rule, text)
            if key := pattern.key():
                self._by_key.setdefault(key, []).append(pattern)
            else:
                self._by_piece.append((pattern.piece(), pattern))
            self._by_program.setdefault(pattern.program, []).append(pattern)

    def candidates(self, command: CommandWords) -> list[CommandPattern]:
        keys = sorted(self._by_key.keys() & command.keys)
        found = [pattern for key in keys for pattern in self._by_key[key]]
        text = " ".join(command.spellings)
        return found + [pattern for piece, pattern in self._by_piece if piece in text]

    def guarding(self, command: CommandWords) -> UserRule | None:
        for pattern in self.candidates(command):
            if pattern.guards(command):
                return pattern.rule
        return None

    def perhaps_guarding(self, command: CommandWords) -> UserRule | None:
        """A rule that matches if the words that only the shell will know turn out to be its own."""
        if values.is_known("".join(command.argv)):
            return None
        for pattern in self._by_program.get(command.program, ()):
            if pattern.means(command, guessing=True):
                return pattern.rule
        return None


def readings(rule: UserRule) -> list[str]:
    """In Claude Code's `Bash(npm run:*)`, the `:*` stands for any arguments.

    In `npm run test:*` it may as well be the start of a script's name. Deny and ask take both.
    """
    if rule.text == "Bash":
        return ["*"]
    if not rule.inner.endswith(":*"):
        return [rule.inner]
    with_arguments = rule.inner.removesuffix(":*") + " *"
    if rule.effect != "allow":
        return [with_arguments, rule.inner]
    return [with_arguments] if rule.tool else [rule.inner]


def usual_name(program: str) -> str:
    """`pip` for `/usr/bin/pip3`."""
    return index.usual_name(program.rpartition("/")[2].lower())
