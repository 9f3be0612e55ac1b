"""What the guard knows of programs: one module for each family, with a table named PROGRAMS."""

import os
from functools import cache, lru_cache

from bellhop.guard.call import Rule

# Searched one at a time until a program is found, so the most used come first.
FAMILIES = (
    *("core", "git", "search", "javascript", "python", "task_runners", "filters", "finders", "files", "shells"),
    *("github", "go", "rust", "network", "system", "cloud", "apple", "jvm", "ruby", "dotnet", "elixir", "c", "linters"),
)
# Homebrew puts a g before the names of GNU's tools.
GNU_NAMES = {f"g{name}" for name in ("rm", "mv", "cp", "ln", "dd", "cat", "ls", "chmod", "chown", "shred", "xargs")}


@lru_cache(maxsize=1024)
def find(name: str) -> Rule | None:
    name = usual_name(name)
    likely = (family for family in FAMILIES if f" {name} " in _source(family))
    return next((table(family)[name] for family in likely if name in table(family)), None)


def usual_name(name: str) -> str:
    if name.startswith(("python", "pip", "mkfs", "newfs", "gcc-", "g++-", "clang")):
        return name.rstrip("0123456789.-").partition(".")[0].partition("_")[0]  # python3.12, gcc-14, mkfs.ext4
    return name[1:] if name in GNU_NAMES else name


@cache
def table(family: str) -> dict[str, Rule]:
    programs = __import__(f"{__name__}.{family}", fromlist=["PROGRAMS"]).PROGRAMS
    return {name: rule for names, rule in programs.items() for name in names.split()}


@cache
def _source(family: str) -> str:
    """Searching a module's text for a name is several times quicker than importing it."""
    with open(os.path.join(os.path.dirname(__file__), f"{family}.py"), "rb") as file:
        return file.read().decode().replace('"', " ")
