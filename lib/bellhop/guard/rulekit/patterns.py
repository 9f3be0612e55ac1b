"""Works out, without running a search pattern, what text a match must hold."""

from bellhop.base.slow import re
from bellhop.shell import values

MAX_PATTERN = 1000
LITERAL = r"[\w<>=:;@#%&~\"'/!]+"


def may_match(patterns: list[str], content: str) -> bool:
    """False only if each alternative needs some plain text that `content` lacks."""
    lowered = content.lower()
    alternatives = (words for pattern in patterns for words in needs(pattern))
    return any(all(word in lowered for word in words) for words in alternatives)


def needs(pattern: str) -> list[list[str]]:
    """Lists of words. Text that matches holds every word of at least one list."""
    if len(pattern) > MAX_PATTERN or not values.is_known(pattern):
        return [[]]
    if pattern.replace("_", "").replace(" ", "").isalnum():
        return [pattern.lower().split()]
    # What is escaped, bracketed or optional need not be there as written.
    plain = re.sub(
        r"\\[xpPuUbBNkgco0-9]\{[^}]*\}|\\[xpPuUkgco0-9][\w<>]*|\\[^|(){}?]", " ", pattern
    )
    plain = re.sub(r"\[\^?\]?(?:\[:\w+:\]|[^\]\n])*\]", " ", plain)
    plain = re.sub(r"\([\w -]*\)[?*]", " ", plain)
    if re.search(r"\)\\?[?*{]|\(\?|\(\*|[?*+}]\\?[?*{]|&&|\[|\]", plain):
        return [[]]
    plain = re.sub(r"[^|\n]?\\?(?:[?*]|\{[\d, ]*\\?\})", " ", plain)
    return [re.findall(LITERAL, choice) for choice in re.split(r"[|\n]", plain.lower())]
