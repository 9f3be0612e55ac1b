"""Expands `{a,b}` and `{1..3}` in a word whose active characters are marked."""

import re

from bellhop.shell.values import ACTIVE, EMPTY, UNKNOWN

MAX_ALTERNATIVES = 256
OPEN, CLOSE, COMMA = ACTIVE["{"], ACTIVE["}"], ACTIVE[","]
GROUP = f"({OPEN}[^{OPEN}{CLOSE}]*{CLOSE})"
DIFFERENT = "braces that shells expand differently"


def expand(marked: str, has_bare_value: bool, doubts: list[str]) -> list[str]:
    """The words that it becomes. `has_bare_value` is for a word with an unquoted variable."""
    results = [""]
    for index, part in enumerate(re.split(GROUP, marked)):
        if index % 2:
            choices = _group(part, has_bare_value, doubts)
        else:
            choices = _between_groups(part, doubts)
        if len(results) * len(choices) > MAX_ALTERNATIVES:
            return [UNKNOWN]
        results = [result + choice for result in results for choice in choices]
    if "" in results:
        doubts.append("an empty word that zsh keeps and bash drops")
    return results


def _between_groups(text: str, doubts: list[str]) -> list[str]:
    if OPEN in text or CLOSE in text:
        doubts.append(DIFFERENT)
    return [text]


def _group(group: str, has_bare_value: bool, doubts: list[str]) -> list[str]:
    choices = _choices(group, doubts)
    if has_bare_value and (choices != [group] or UNKNOWN in group):
        doubts.append(DIFFERENT)
    return choices


def _choices(group: str, doubts: list[str]) -> list[str]:
    inner = group[1:-1]
    if COMMA in inner:
        return inner.split(COMMA)
    if ".." not in inner.replace(EMPTY, ""):
        return [group]
    if ends := re.fullmatch(r"(0|[1-9][0-9]{0,3})\.\.([1-9][0-9]{0,3})", inner):
        first, last = map(int, ends.groups())
        step = 1 if first <= last else -1
        return [str(number) for number in range(first, last + step, step)]
    doubts.append("a range that is not understood")
    return [group]
