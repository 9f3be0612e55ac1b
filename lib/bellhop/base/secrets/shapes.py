"""Finds secrets by their own shape: a service's prefix, or a long run of random characters.

Commit ids, hashes and UUIDs are hexadecimal, and stay readable. So do file names.
"""

from bellhop.base.secrets import values
from bellhop.base.secrets.values import DIGITS, LETTERS, Span, pattern

PREFIXES = tuple(
    """
    sk- sk_ rk_ whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glsa_ xoxa- xoxb-
    xoxc- xoxe- xoxp- xoxr- xoxs- xapp- npm_ pypi- hf_ AKIA ASIA AIza ya29. GOCSPX- eyJ SG. shpat_
    shpss_ dop_v1_ doo_v1_ dckr_pat_ hvs. hvb. lin_api_ ntn_ sbp_ sb_secret_ sntrys_ sntryu_ gsk_
    xai- pplx- r8_ tskey- AGE-SECRET-KEY- ATATT PMAK- figd_ nfp_ pul- dp.pt. dp.st. sq0atp-
    """.split()
)
# These also begin ordinary names, such as npm_config_cache and sk-learn-examples.
COMMON_PREFIXES = "sk- sk_ rk_ npm_ pypi- hf_ xai- r8_ pul- ASIA SG.".split()
SERVICE_WORDS = ("live_", "test_", "ant-", "proj-", "or-")
TOKEN = r"(?:(?<![A-Za-z\d_])|(?<=\\[nrt]))({})([\w.!@#%+-]{{8,}})"
RUN = r"[A-Za-z\d_.~+/-]{16,}"
RUN_SPLITTER = values.splitter(LETTERS + DIGITS + "_.~+/-")
CHUNK_SPLITTER = values.splitter(LETTERS + DIGITS)
HEXADECIMAL = "0123456789abcdefABCDEF"
SHORTEST = 16
SAMPLE = 200  # This much of a run shows whether it is random.


def find(text: str) -> list[Span]:
    return _prefixed(text) + _random(text)


def is_random(chars: str) -> bool:
    """Whether letters and digits keep changing kind, and are seldom part of a word."""
    sample = chars[:SAMPLE]
    kinds = [(char.isdigit(), char.isupper()) for char in sample]
    changes = sum(kinds[index - 1] != kinds[index] for index in range(1, len(kinds)))
    if sample.islower() or sample.isupper():
        return len(sample) >= 20 and changes >= 5 and _share_in_words(sample.lower()) < 0.5
    return len(sample) >= SHORTEST and changes >= len(sample) / 4 and _share_in_words(sample) < 0.5


def _prefixed(text: str) -> list[Span]:
    present = [prefix.replace(".", r"\.") for prefix in PREFIXES if _starts_a_word(prefix, text)]
    if not present:
        return []
    tokens = pattern(TOKEN.format("|".join(present))).finditer(text)
    return [token.span(2) for token in tokens if _is_token(token[1], token[2])]


def _starts_a_word(prefix: str, text: str) -> bool:
    if prefix not in text:
        return False
    before_each = text.split(prefix)[:-1]
    return any(not before[-1:].isalnum() or before[-2:-1] == "\\" for before in before_each)


def _is_token(prefix: str, rest: str) -> bool:
    if rest.endswith(values.FILE_ENDINGS):
        return False
    if prefix not in COMMON_PREFIXES or rest.startswith(SERVICE_WORDS):
        return True
    is_name = not rest.strip("abcdefghijklmnopqrstuvwxyz_.-") and not rest.isalpha()
    return len(rest) >= 12 and not is_name


def _random(text: str) -> list[Span]:
    runs = {run for run in values.words_of(text, RUN_SPLITTER) if len(run) >= SHORTEST}
    secret_parts = {run: parts for run in runs if (parts := _random_parts(run))}
    if not secret_parts:
        return []
    return [
        (run.start() + start, run.start() + end)
        for run in pattern(RUN).finditer(text)
        for start, end in secret_parts.get(run[0], ())
    ]


def _random_parts(run: str) -> list[Span]:
    """Where the secrets are in a word, a path, or what follows the colon of a URL."""
    if not run.startswith("//"):
        return [(0, len(run))] if _is_random_word(run) else []
    found, start = [], 0
    for part in run.split("/"):
        if _is_random_word(part):
            found.append((start, start + len(part)))
        start += len(part) + 1
    return found


def _has_extension(name: str) -> bool:
    _, dot, extension = name.rpartition(".")
    return bool(dot) and len(extension) <= 5 and extension.islower()


def _is_random_word(word: str) -> bool:
    chunks = [
        chunk for chunk in values.words_of(word, CHUNK_SPLITTER) if not _is_hexadecimal(chunk)
    ]
    if "/" in word:
        # Base64 has slashes too, but none of a path's other signs.
        return set(word).isdisjoint("~._-") and _are_random_together(chunks)
    if _has_extension(word):
        return False
    return _are_random_together(chunks) or any(map(is_random, chunks))


def _are_random_together(chunks: list[str]) -> bool:
    joined = "".join(chunks)
    is_mixed = not joined.islower() and not joined.isupper()
    return is_mixed and len(joined) >= 20 and is_random(" ".join(chunks))


def _is_hexadecimal(chunk: str) -> bool:
    """`git describe` puts a g before a commit id."""
    digits = chunk.removeprefix("0x").removeprefix("g")
    is_one_case = digits.lower() == digits or digits.upper() == digits
    return len(digits) >= 4 and is_one_case and not digits.strip(HEXADECIMAL)


def _share_in_words(sample: str) -> float:
    """The share of `sample` in runs of small letters that could be said, with their capitals."""
    runs = "".join(char if char.islower() else " " for char in sample).split()
    vowels = {run: sum(char in "aeiouy" for char in run) for run in runs}
    in_words = sum(len(run) + 1 for run in runs if len(run) >= 3 and vowels[run] * 6 >= len(run))
    return in_words / len(sample)
