"""The files and folders that a script which deletes may mean. The guard does not follow it."""

import os

from bellhop.base.errors import suppress
from bellhop.guard.rulekit.call import Call

MAX_SCRIPT_BYTES = 100_000
MAX_SCRIPTS = 5
DELETING = {"rm", "rmsync", "rmtree", "rmdir", "rimraf", "rm_rf", "rm_r", "removeall", "unlink"}
DELETING |= {"unlinksync", "remove", "remove_tree", "remove_dir_all", "-delete", "--delete"}
RUN_NO_SCRIPT = ("rm", "mv", "cp", "git", "sed", "chmod")
BREAKS = "\"'`/\\()[]{}<>,;:=&|*$"


def in_scripts(calls: list[Call], project: str) -> list[str]:
    """What lies at the top of the project, or where a call runs, and has its name in a script."""
    calls = [call for call in calls if call.name not in RUN_NO_SCRIPT]
    scripts = [os.path.join(call.cwd, word) for call in calls for word in call.argv[:3]]
    scripts = list(filter(os.path.isfile, dict.fromkeys(scripts)))[:MAX_SCRIPTS]
    words: set[str] = set()
    for script in scripts:
        words |= _words_if_deleting(_text(script))
    if not words:
        return []
    found = []
    for folder in {project, *(call.cwd for call in calls)}:
        with suppress(OSError, ValueError):
            names = words.intersection(os.listdir(folder)) - {".git"}
            found += [os.path.join(folder, name) for name in sorted(names)]
    return found


def _text(script: str) -> str:
    with suppress(OSError), open(script, "rb") as file:
        return os.fsdecode(file.read(MAX_SCRIPT_BYTES))
    return ""


def _words_if_deleting(text: str) -> set[str]:
    words = set(text.translate(dict.fromkeys(map(ord, BREAKS), " ")).split())
    if DELETING.isdisjoint(word.rpartition(".")[2].lower() for word in words):
        return set()
    return words
