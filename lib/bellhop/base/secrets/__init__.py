"""Masks secrets before text is logged, spoken or sent.

A secret is known by the name that it is given (`names`), by the program that takes it (`options`),
by what stands around it (`contexts`) or by its own shape (`shapes`). Each of those first looks for
a sign with plain string methods, because compiling one pattern costs more than a whole decision.
"""

from bellhop.base.secrets import contexts, names, options, shapes
from bellhop.base.secrets.values import Span, words_of

MASK = "***"
LOOK_AHEAD = 4000  # How far past a cut a text is read, to recognise a secret that straddles it.
SOURCE_LIMIT = 200_000
TELLING_LENGTH = 6  # This much of a secret is masked wherever it stands, even inside a word.
# With one of these, what is masked may be more than one word of data to a shell.
ACTIVE = frozenset(" \t\r\n$`;&|<>()'\"\\*?[]{}")


def mask(text: str, source: str = "") -> str:
    """`text` with MASK for each secret.

    `source` is what `text` is about, such as the command that a reason quotes from. Its secrets are
    masked in `text` too, where they may stand with nothing around them to give them away.
    """
    spans = find(text)
    if source and text and source != text:
        spans = _merge(spans + _quoted_from(source[:SOURCE_LIMIT], text))
    kept, position = [], 0
    for start, end in spans:
        kept.append(text[position:start])
        position = end
    return MASK.join([*kept, text[position:]])


def hides_only_values(text: str) -> bool:
    """Whether masking `text` hides nothing but plain words.

    If not, it may hide something that a shell would act on: a `$(...)`, another command, a glob or
    a path. The masked text is then no basis for an approval.
    """
    for start, end in find(text):
        hidden = text[start:end]
        is_path = hidden.startswith(("/", "~")) or ".." in hidden
        if hidden != MASK and (is_path or _could_be_run(text, start) or ACTIVE & set(hidden)):
            return False
    return True


def is_secret_name(name: str) -> bool:
    """Whether a variable or a field of this name holds a secret, whatever its value."""
    return any(names.weigh(word) == names.SURE for word in words_of(name)[-1:])


def find(text: str) -> list[Span]:
    """Where the secrets are, in order and apart."""
    words = set(words_of(text))
    found = names.find(text, words) + options.find(text, words)
    # In JSON, a program's name can follow an escaped line break. These keep each position.
    unescaped = text.replace("\\n", " \n").replace("\\t", "  ")
    if unescaped != text:
        found += options.find(unescaped, set(words_of(unescaped)))
    return _merge(found + contexts.find(text) + shapes.find(text))


def _could_be_run(text: str, start: int) -> bool:
    """Whether a shell would take the word at `start` for a program, as it does after `name= `."""
    before = text[max(start - 100, 0) : start].rstrip("\"'")
    words = before.split() or [""]
    follows_assignment = before[-1:].isspace() and "=" in words[-1][1:]
    return follows_assignment or before.rstrip(" \t").endswith(("`", "\n", "(", ";", "|", "&"))


def _merge(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        elif start < end:
            merged.append((start, end))
    return merged


def _quoted_from(source: str, text: str) -> list[Span]:
    """Where `text` has a secret of `source`: whole, unquoted, cut short, or one word of it."""
    pieces = set()
    for start, end in find(source):
        secret = source[start:end]
        unquoted = "".join(char for char in secret if char not in "\\'\"")
        pieces |= {secret, unquoted, *unquoted.split(), *words_of(unquoted)}
    telling = (piece for piece in pieces if len(piece) > 2 and piece[:TELLING_LENGTH] in text)
    return [span for piece in telling for span in _places_of(piece, text)]


def _places_of(piece: str, text: str) -> list[Span]:
    found, start = [], text.find(piece[:TELLING_LENGTH])
    while start >= 0:
        end = start
        while end < len(text) and text[end : end + 1] == piece[end - start : end - start + 1]:
            end += 1
        if len(piece) >= TELLING_LENGTH or _stands_alone(text, start, end):
            found.append((start, end))
        start = text.find(piece[:TELLING_LENGTH], end)
    return found


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether this is a word of its own, or the value of an option such as `-p`."""
    before = text[max(start - 2, 0) : start]
    return not text[end : end + 1].isalnum() and (before[:1] == "-" or not before[-1:].isalnum())
