"""Finds the variables that hold a new temporary path, wherever in a text they are set.

A trap or a function that tidies up is often written before the `mktemp` whose folder it deletes.
"""

import re

# A name that is given a value, by an assignment, a loop or `read`.
SETTING = r"""\b(\w+)\+?=["']*([^\s;"']?[^\n;)]{0,200}\)?)"""
OTHER_SETTERS = r"\b(?:for|read) [\w -]{0,200}"
MKTEMP = r"\$\(mktemp(?: -[dqt]+| --directory| /tmp/[\w.-]+| [\w.-]+XXX)*\)"


def set_in(text: str) -> set[str]:
    """The variables that get their value from mktemp, and from nothing else."""
    scratch, others = set(), set(" ".join(re.findall(OTHER_SETTERS, text)).split())
    for name, value in re.findall(rf"(?={SETTING})", text):
        if re.fullmatch(MKTEMP, value):
            scratch.add(name)
        elif value.strip():
            others.add(name)
    return scratch - others
