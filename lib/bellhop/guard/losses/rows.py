"""Matches a command against a table of losses.

A table maps the names of programs to their rows. A row maps a pattern to the loss, in which `{}`
stands for what the command names. Put `({})` where it may name nothing.
The first row that matches decides, and QUIET ends the search.

In a pattern:
  state rm       subcommands, which come first and in this order
  rm|remove      either spelling
  delete-*       any word that starts so; `*:delete` is any word that ends so
                 (a second `*` is itself, so `gs://**` is an address that ends in a star)
  ...            any words
  -f|--force     one of these options is given, anywhere
  !-n            this option, or word, is not
"""

from bellhop.guard.losses.invocation import Invocation

Rows = dict[str, str]
Table = dict[str, Rows]

QUIET = ""
MAX_WORDS = 24  # Subcommands come early.
MAX_TARGETS = 3
NAMING_OPTIONS = ("name", "identifier", "-id", "-ids", "bucket", "stack", "app", "stage", "cluster")


def rows_for(table: Table, program: str) -> Rows:
    """The program's rows, from each entry that names it."""
    found: Rows = {}
    for names, rows in table.items():
        if program in names.split():
            found |= rows
    return found


def find_loss(rows: Rows, command: Invocation) -> str | None:
    """The loss in the first row that matches. None if no row does."""
    for pattern, loss in rows.items():
        end = _match(pattern.split(), command)
        if end is not None:
            subcommand = " ".join([command.name, *_operands(command, 0, end)])
            return _fill_in(loss, target(command, end), subcommand)
    return None


def _fill_in(loss: str, named: str, subcommand: str) -> str:
    if not named:
        loss = loss.replace(" ({})", "").replace("delete {}", "delete something")
    return loss.format(named, command=subcommand)


def target(command: Invocation, start: int) -> str:
    """What the command acts on: the operands from `start` on, or else the likeliest value."""
    naming = [option for option in command.options if option.endswith(NAMING_OPTIONS)]
    operands = _operands(command, start, len(command.words))[:MAX_TARGETS]
    names = operands or command.values(" ".join(naming))[:1] or command.words[start:][-1:]
    return " ".join(dict.fromkeys(names))


def _operands(command: Invocation, start: int, end: int) -> list[str]:
    return [command.words[at] for at in range(start, end) if at not in command.maybe_values]


def _match(terms: list[str], command: Invocation) -> int | None:
    """How many words the pattern's subcommands take up. None if it does not match."""
    subcommands = []
    for term in terms:
        if term.startswith("!"):
            if _is_present(term[1:], command):
                return None
        elif not term.startswith("-"):
            subcommands.append(term)
        elif not _is_present(term, command):
            return None
    return _match_words(subcommands, command, 0)


def _is_present(term: str, command: Invocation) -> bool:
    if term.startswith("-"):
        return command.has(term.replace("|", " "))
    return any(_fits(term, word) for word in command.words)


def _match_words(terms: list[str], command: Invocation, at: int) -> int | None:
    if not terms:
        return at
    if at >= min(len(command.words), MAX_WORDS):
        return None
    end = None
    if terms[0] == "...":
        end = _match_words(terms[1:], command, at)
    elif _fits(terms[0], command.words[at]):
        end = _match_words(terms[1:], command, at + 1)
    if end is None and (terms[0] == "..." or at in command.maybe_values):
        return _match_words(terms, command, at + 1)
    return end


def _fits(term: str, word: str) -> bool:
    word = word.lower()
    for spelling in term.split("|"):
        head, star, tail = spelling.partition("*")
        if word == spelling:
            return True
        if star and " " not in word and word.startswith(head) and word.endswith(tail):
            return True
    return False
