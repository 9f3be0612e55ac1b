"""The other commands that a call amounts to, for deny and ask rules.

The interpreter follows the wrappers that it fully understands. A rule must also hold behind those
that it does not, where a likely reading is enough.
"""

import os

from bellhop.guard import rules
from bellhop.guard.losses import launchers
from bellhop.guard.programs import index
from bellhop.guard.rulekit import package_scripts
from bellhop.guard.rulekit.call import Call

SAME_PROGRAMS = (
    (["docker-compose"], ["docker", "compose"]),
    (["podman-compose"], ["podman", "compose"]),
    (["py.test"], ["pytest"]),
)
# A command starts somewhere among the arguments of these.
RUNNERS = set(
    """
    parallel corepack direnv nix nix-shell entr watchexec hyperfine concurrently nodemon tmux screen
    """.split()
)
MAX_LEADING_WORDS = 12
NPM_SHORTHANDS = ("test", "start", "stop", "restart")


def find(call: Call) -> list[list[str]]:
    """Each of them, as its words."""
    if not call.is_program:
        return []
    found = _under_another_name(call) + _within_arguments(call)
    if call.name in launchers.PACKAGE_MANAGERS and call.argv[1:]:
        return found + _by_package_manager(call)
    return found + _launched(call)


def _under_another_name(call: Call) -> list[list[str]]:
    words = [call.name, *call.argv[1:]]
    found = []
    for first, second in SAME_PROGRAMS:
        for written, other in ((first, second), (second, first)):
            if words[: len(written)] == written:
                found.append(other + words[len(written) :])
    return found


def _within_arguments(call: Call) -> list[list[str]]:
    """As in `git rebase -x 'make deploy'` or `python -mpip install`."""
    if call.name in RUNNERS or (call.name == "git" and call.has(rules.INLINE_CODE)):
        words = " ".join(call.argv[1:]).split()
        return [words[start:] for start in range(min(len(words), MAX_LEADING_WORDS))]
    if call.name.startswith("python") and call.argv[1:]:
        options, is_module, module = call.argv[1].partition("m")
        words = [*module.split(), *call.argv[2:]]
        if is_module and words and options.rstrip("BEIOPSqsu") == "-":
            return [words]
    return []


def _by_package_manager(call: Call) -> list[list[str]]:
    """`yarn build` is `yarn run build` if there is such a script. `yarn jest` is `jest`."""
    verb, *rest = call.argv[1:]
    if verb == "run":
        return [[call.name, *rest]]
    if "run" in call.argv:
        return []  # A script's name is no program's.
    is_shorthand = call.name != "npm" or verb in NPM_SHORTHANDS
    if is_shorthand and verb in package_scripts.scripts(package_scripts.nearest(call)):
        return [[call.name, "run", verb, *rest]]
    return _launched(call)


def _launched(call: Call) -> list[list[str]]:
    """As in `uvx ruff` or `bash scripts/deploy.sh`. A script keeps the path that it was given."""
    started = launchers.spellings(call.argv)[1:]
    if not index.family_of(call.name):
        started = [words for words in started if words[1:]]  # `frob --backend docker` starts none.
    given = {os.path.basename(word): word for word in reversed(call.argv[1:])}
    return [[given.get(name, name), *args] for name, *args in started]
