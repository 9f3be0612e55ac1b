"""Lets a routine command save its output, where that replaces nothing that anyone wrote."""

import os

from bellhop.guard import rules
from bellhop.guard.paths.places import PROJECT, fold
from bellhop.guard.rulekit import access
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Verdict

WRITERS = (">", ">>", ">|", "&>", "&>>", "tee")
NO_FILES = ("-a", "--append", *access.STREAMS)
LOGS = (".log", ".out", ".err")
# A new file of another kind could be code or settings, which a later command would run.
REPORTS = (*LOGS, ".txt", ".json", ".jsonl", ".xml", ".csv", ".tsv", ".html", ".tap", ".sarif")
READ_BY_TOOLS = ("config", "package", "requirements", "constraints", "cmakelists", "pom.", "deno.")
GIT_SECONDS = 1.0


def allow(calls: list[Call]) -> None:
    """`calls` are those of one pipeline."""
    writers = [call for call in calls if call.name in WRITERS and call.has(rules.EDIT)]
    if writers and _is_routine(calls):
        for call in writers:
            if all(_is_free(call, word) for word in call.argv[1:] if word not in NO_FILES):
                call.reflag(rules.EDIT, rules.CREATE)


def _is_routine(calls: list[Call]) -> bool:
    """Whether they build or test. What `echo` or `cat` writes is an edit."""
    findings = [finding for call in calls if call.name not in WRITERS for finding in call.findings]
    builds = any(finding.rule == rules.BUILD for finding in findings)
    return builds and all(finding.verdict <= Verdict.ROUTINE for finding in findings)


def _is_free(call: Call, path: str) -> bool:
    """Whether it is a new file for a report, or a log that git ignores."""
    place = call.context.places.locate(path, call.cwd)
    if not place or place.zone != PROJECT or "/.git/" in fold(place.real):
        return False
    name = os.path.basename(place.real).lower()
    if name.startswith((".", "-")) or any(word in name for word in READ_BY_TOOLS):
        return False
    if not os.path.lexists(place.real):
        return name.endswith(REPORTS)
    return name.endswith(LOGS) and _is_ignored(place.real)


def _is_ignored(real: str) -> bool:
    """A tracked file is not, whatever the ignore files say. Nor is one with a second name."""
    from bellhop.base import git  # Only a log that is already there needs it.

    if os.stat(real).st_nlink > 1:
        return False
    folder = os.path.dirname(real)
    return git.run(folder, "check-ignore", "-q", "--", real, seconds=GIT_SECONDS) is not None
