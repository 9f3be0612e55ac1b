"""Secrets that git tracks. `git diff`, `show`, `log -p` and `grep` print them unasked."""

import os

from bellhop.base import repository
from bellhop.guard import rules
from bellhop.guard.paths import contents, protected, secret_files
from bellhop.guard.paths.places import PROJECT, fold
from bellhop.guard.rulekit import patterns
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Arguments
from bellhop.shell import values

GIT_SECONDS = 1.0
NAME_PARTS = b".env secret credentials .key .pem .tf id_rsa id_ed .npmrc kubeconfig .vars".split()
WHOLE_PATHS = (b"DIRC\0\0\0\2", b"DIRC\0\0\0\3")  # The versions of the index that have them.
CHOOSING = ("--cached", "--staged", "--all", "--merge-base", "--max-count=", "--root")


def check_changes(call: Call, arguments: Arguments) -> None:
    """Flags each tracked secret among the changes that the call prints."""
    secrets = _tracked_secrets(call)
    if not secrets:
        return
    words = [*call.verbs, "--name-only", "-z", "--no-ext-diff", "--no-textconv", "--no-relative"]
    if call.verbs[0] in ("log", "show", "whatchanged"):
        words += ["--format=", "--no-show-signature"]
    elif call.verbs == ["diff-tree"]:
        words.append("-r")
    words += [f"--max-count={count}" for count in arguments.values("-n")]
    words += [word for word in call.args if _chooses_changes(word, arguments)]
    _flag_listed(call, secrets, words)


def check_uncommitted(call: Call) -> None:
    """Flags each tracked secret that has changed since the last commit."""
    if secrets := _tracked_secrets(call):
        _flag_listed(call, secrets, ["diff", "--name-only", "-z", "--no-relative", "HEAD"])


def any_name(call: Call) -> str:
    """What stands for the name of a tracked file: a harmless one, unless a secret is tracked."""
    if call.is_piped and _tracked_secrets(call):
        return values.UNKNOWN
    return values.NAME


def check_search(call: Call, sought: list[str], paths: list[str]) -> None:
    """Flags each tracked secret that `git grep` may print a line of."""
    secrets = {
        name: real
        for name, real in _tracked_secrets(call).items()
        if patterns.may_match(sought, contents.head(real) or "")
    }
    if not secrets:
        return
    # A word that is neither a file nor a pattern may be a revision, which narrows nothing.
    narrowing = [path for path in paths if "*" in path or os.path.exists(f"{call.cwd}/{path}")]
    _flag_listed(call, secrets, ["ls-files", "-z", "--full-name", "--", *narrowing])


def _chooses_changes(word: str, arguments: Arguments) -> bool:
    """Only such words are passed on to git. No other option is."""
    if word.startswith("-"):
        return word == "--" or word[1:].isdecimal() or word.startswith(CHOOSING)
    return word in arguments.operands


def _flag_listed(call: Call, secrets: dict[str, str], words: list[str]) -> None:
    listing = None
    if all(map(values.is_known, words)):
        listing = _ask_git(call.cwd, *words)
    if listing is None:
        call.flag(rules.UNKNOWN_VALUE, f"whether git would show {min(secrets)}")
        return
    listed = {name.strip("\n") for name in os.fsdecode(listing).split("\0")}
    for name in sorted(listed.intersection(secrets)):
        call.flag(rules.SECRET, name, call.locate(secrets[name]))


def _tracked_secrets(call: Call) -> dict[str, str]:
    """Each one's name in the repository, with its real path. A test's own key is none."""
    place = call.locate(".")
    root = repository.root(place.real) if place and place.zone == PROJECT else None
    if not root or call.context.machine:
        return {}
    found = {name: f"{root}/{name}" for name in _telling_names(root)}
    return {name: real for name, real in found.items() if _is_secret(call, real, root)}


def _is_secret(call: Call, real: str, root: str) -> bool:
    level = secret_files.secrecy({fold(real)})
    if level < protected.LIKELY or secret_files.is_sample(real, root) or os.path.islink(real):
        return False
    text = contents.head(real)
    if text is None:
        return level == protected.SURE  # It was deleted, and a diff shows what it held.
    if os.path.basename(real) in protected.SHARED_ENV_FILES:
        return contents.holds_secret(text)
    # Many projects commit a .env that has only defaults.
    return contents.may_hold_secret(text) and call.context.places.is_secret_file(real)


def _telling_names(root: str) -> set[str]:
    """The tracked paths that have a part of a secret's name.

    Few repositories have any, and a look at the index is much quicker than starting git.
    """
    try:
        with open(f"{repository.git_dir(root)}/index", "rb") as file:
            index = file.read()
    except OSError:
        return set()
    length_bytes = 1  # Each path follows a zero and its length, and a zero ends it.
    if not index.startswith(WHOLE_PATHS):
        index, length_bytes = _ask_git(root, "ls-files", "-z") or b"", 0
    found = set()
    for part in NAME_PARTS:
        end = 0
        while (at := index.find(part, end)) >= 0 and (end := index.find(b"\0", at)) >= 0:
            found.add(os.fsdecode(index[index.rfind(b"\0", 0, at) + 1 + length_bytes : end]))
    return found


def _ask_git(folder: str, *words: str) -> bytes | None:
    from bellhop.base import git  # Only a repository that tracks a secret waits for it to load.

    return git.run(folder, *words, seconds=GIT_SECONDS)
