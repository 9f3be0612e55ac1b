"""Applies the user's `Read(...)` rules to files that a command reads without naming them."""

import os

from bellhop.base import git, repository
from bellhop.guard import rules
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.programs import git_reads, search
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

GIT_SECONDS = 2
SEARCHERS = ("grep", "egrep", "fgrep", "ggrep", "zgrep", "rg")
WHOLE_REPOSITORY = [":/"]
PATCH_OPTIONS = ("-p", "-u", "-U", "-c", "--patch", "--unified", "--cc", "--word-diff", "--binary")
NO_PATCH = {"-s", "--no-patch", "--quiet", "--raw"}
ALWAYS_PATCHES = ("diff", "show", "format-patch")
PATCHES_ON_REQUEST = ("log", "whatchanged", "reflog", "stash", "diff-tree", "diff-index")
SELECTING = ("--", "-n", "--cached", "--staged", "--all")
NAMES_ONLY = ("--name-only", "-z", "--format=", "--no-renames", "--no-relative")


def check(call: Call) -> None:
    """Flags a deny or ask rule for such a file, or the doubt that there may be one."""
    if not call.is_program or call.context.machine:
        return
    if call.name == "git" and call.verbs:
        _check_git(call)
    elif call.name in SEARCHERS:
        _check_search(call)


def _check_search(call: Call) -> None:
    """`grep -rl` shows no line, so its handler looks for no secret. It still reads each file."""
    apart = Call(call.context.apart(), call.argv, call.cwd, call.stdin)
    asked = search.Search(apart)
    if asked.is_recursive and not asked.shows_lines and not asked.given.has("--files"):
        for path in asked.secrets_shown():
            _object_to(call, os.path.join(call.cwd, path))
        call.findings += [found for found in apart.findings if found.rule == rules.UNKNOWN_VALUE]


def _check_git(call: Call) -> None:
    place = call.locate(".")
    if not place or place.zone != PROJECT:
        return  # Then it is not approved anyway.
    verb = call.verbs[0]
    if verb in ("grep", "archive"):
        _object_to(call, _tracked(call, place.real, _searched_paths(call)))
    elif _shows_patches(call):
        _check_patches(call, place.real)
    elif verb in ("ls-files", "diff") and call.is_piped and call.output == values.NAME:
        _check_listing(call, place.real)


def _check_listing(call: Call, folder: str) -> None:
    """In `git ls-files | xargs cat`, the names are harmless only if no rule guards one."""
    if _tracked(call, folder, _paths_among_words(call, folder)):
        call.output = values.UNKNOWN


def _shows_patches(call: Call) -> bool:
    verb = call.verbs[0]
    if verb in ALWAYS_PATCHES and (NO_PATCH | git_reads.SUMMARIES).isdisjoint(call.args):
        is_of_files = all(":" in word[1:] and word[0] != "-" for word in call.args)
        return not (verb == "show" and call.args and is_of_files)  # As in `git show HEAD:README`.
    is_asked = any(word.startswith(PATCH_OPTIONS) for word in call.args)
    return is_asked and verb in ALWAYS_PATCHES + PATCHES_ON_REQUEST


def _check_patches(call: Call, folder: str) -> None:
    """The rule holds if git says that the file is in the patch. An earlier part may change that."""
    tracked = _tracked(call, folder, _paths_among_words(call, folder))
    if tracked is None:
        return  # git does not answer here, which is flagged as doubt.
    if call.verbs[0] in ("diff", "show", "log") and values.is_known("".join(call.args)):
        selection = filter(_selects_changes, call.args)
        names = _ask_git(call, folder, call.verbs[0], *NAMES_ONLY, *selection)
        if shown := _first_guarded(call, folder, names or b""):
            _object_to(call, shown)
            return
    if tracked:
        name = os.path.relpath(tracked, folder)
        call.flag(rules.UNKNOWN_VALUE, f"whether it shows {name}, which one of your rules guards")


def _selects_changes(word: str) -> bool:
    """No other option is passed on to git, since it might write a file or start a program."""
    is_count = word[1:].isdigit()
    return is_count or not word.startswith("-") or word in SELECTING


def _paths_among_words(call: Call, folder: str) -> list[str]:
    """The paths that surely narrow a diff or a listing. A word after an option may be its value."""
    if "--" in call.args:
        return call.args[call.args.index("--") + 1 :] or WHOLE_REPOSITORY
    paths: list[str] = []
    for word in reversed(call.args):
        if word.startswith("-") and word not in ("-p", "--cached", "--staged"):
            return paths[:-1] or WHOLE_REPOSITORY
        if os.path.lexists(os.path.join(folder, word)):
            paths.append(word)
    return paths or WHOLE_REPOSITORY


def _searched_paths(call: Call) -> list[str]:
    """The paths that surely narrow a `git grep`. With an option, any word may be its value."""
    if "--" in call.args:
        return call.args[call.args.index("--") + 1 :]
    words = [word for word in call.args if word not in ("-n", "-i", "-l", "-w", "-E", "-F")]
    if any(word.startswith("-") for word in words):
        return []
    return [word for word in words[1:] if os.path.lexists(os.path.join(call.cwd, word))]


def _tracked(call: Call, folder: str, pathspecs: list[str]) -> str | None:
    """A guarded file that git tracks there. Empty if there is none, and None if git fails."""
    if not values.is_known("".join(pathspecs)):
        pathspecs = WHOLE_REPOSITORY
    names = _ask_git(call, folder, "ls-files", "-z", "--full-name", "--", *pathspecs)
    if names is None:
        call.flag(rules.UNKNOWN_VALUE, "git did not list the files that it would read")
        return None
    return _first_guarded(call, folder, names)


def _ask_git(call: Call, *question: str) -> bytes | None:
    """`question` is a folder and git's arguments. Replay asks the same one many times."""
    answers = call.context.places.listings
    if question not in answers:
        answers[question] = git.run(*question, seconds=GIT_SECONDS)
    return answers[question]


def _first_guarded(call: Call, folder: str, names: bytes) -> str:
    root = repository.root(folder) or folder
    for name in call.context.policy.guarded_files(root, names):
        return os.path.join(root, name)
    return ""


def _object_to(call: Call, path: str | None) -> None:
    place = call.locate(path) if path else None
    if place and (objection := call.context.policy.path_objection(call.part, "Read", place)):
        call.findings.append(objection)
