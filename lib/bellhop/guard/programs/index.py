"""Which family's table holds each program, so that a decision imports one table and not all."""

from bellhop.guard.programs.names import FAMILIES

# Homebrew installs GNU's tools with a g before their names. Each is judged by its usual row.
GNU_TOOLS = """
    base64 basename cat chgrp chmod chown cp cut date dd dirname find head ln ls make md5sum mkdir
    mktemp mv readlink realpath rm rmdir sed seq sha256sum shred shuf sort stat tac tail tee touch
    truncate uniq unlink wc xargs
"""
GNU_NAMES = {"g" + name for name in GNU_TOOLS.split()}
VERSIONED = ("python", "pip", "mkfs", "newfs", "gcc-", "g++-", "clang")
_FAMILY_BY_NAME = {name: family for family in FAMILIES for name in FAMILIES[family].split()}


def family_of(name: str) -> str | None:
    """The module that has the program's row, or None for a program that no table knows."""
    return _FAMILY_BY_NAME.get(usual_name(name))


def usual_name(name: str) -> str:
    """The name in the tables, for one such as python3.12, gcc-14, mkfs.ext4 or grm."""
    if name.startswith(VERSIONED):
        return name.rstrip("0123456789.-").partition(".")[0].partition("_")[0]
    if name in GNU_NAMES:
        return name[1:]
    return name
