"""The values of words. A control character stands for each part that only the shell will know."""

UNKNOWN = "\x01"  # Anything at all.
NUMBER = "\x02"
NAME = "\x03"  # A file or branch name that leads nowhere else and is no secret.
DOWNLOAD = UNKNOWN + "\x04"  # Fetched from the network.
SECRET = UNKNOWN + "\x05"  # From a variable whose name suggests a secret.

# While a word is expanded, these stand for the characters that act because no quotes hide them.
ACTIVE = {
    "*": "\x10",
    "?": "\x11",
    "[": "\x12",
    "]": "\x13",
    "{": "\x14",
    "}": "\x15",
    ",": "\x16",
    "~": "\x17",
}
DEACTIVATE = str.maketrans({mark: char for char, mark in ACTIVE.items()})
SPLIT = "\x18"  # Where a word falls apart.
EMPTY = "\x00"  # Keeps a quoted empty string from being dropped as no word at all.
RESERVED = "\x00\x01\x02\x03\x04\x05\x10\x11\x12\x13\x14\x15\x16\x17\x18"

_SHOWN = str.maketrans({UNKNOWN: "…", NUMBER: "N", NAME: "…", DOWNLOAD[1]: "", SECRET[1]: ""})


def show(value: str) -> str:
    return value.translate(_SHOWN)


def is_known(value: str) -> bool:
    return UNKNOWN not in value and NUMBER not in value and NAME not in value


def known_folder(path: str) -> str:
    """The path, or else the deepest folder in it that is known. Empty if none is."""
    while not is_known(path):
        path = path.rpartition("/")[0]
    return path


def is_number(value: str) -> bool:
    return value.replace(NUMBER, "0").isdecimal()


def unknown_from(*values: str) -> str:
    """An unknown value that was made from `values`, and is as tainted as they are."""
    return (
        "".join(taint for taint in (DOWNLOAD, SECRET) if any(taint in value for value in values))
        or UNKNOWN
    )


def either(first: str, second: str) -> str:
    if first == second:
        return first
    return NUMBER if is_number(first) and is_number(second) else unknown_from(first, second)
