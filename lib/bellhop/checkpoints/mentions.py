"""Guesses what a script may touch from the names in its text, since the guard cannot follow it."""

import os

from bellhop.base.errors import suppress

MAX_SCRIPT_BYTES = 100_000
DELETING = set(
    """
    rm rmsync rmtree rmdir rimraf rm_rf rm_r unlink unlinksync remove removeall remove_tree
    -delete --delete
    """.split()
)
BREAKS = dict.fromkeys(b"\"'`/\\()[]{}<>,;:=&|*$", " ")


class Mentions:
    def __init__(self) -> None:
        self.paths: set[str] = set()  # It may change these.
        self.to_delete: set[str] = set()  # It may delete these, or anything in them.

    def add_script(self, script: str, folders: list[str]) -> None:
        """Notes whatever lies directly in one of `folders` and has its name in the script."""
        words = _words(script)
        found = set()
        for folder in folders:
            with suppress(OSError):
                found |= {f"{folder}/{name}" for name in os.listdir(folder) if name in words}
        self.paths |= found
        if any(word.rpartition(".")[2].lower() in DELETING for word in words):
            self.to_delete |= found


def _words(script: str) -> set[str]:
    with suppress(OSError), open(script, "rb") as file:
        text = os.fsdecode(file.read(MAX_SCRIPT_BYTES))
        return set(text.translate(BREAKS).split()) - {".git"}
    return set()
