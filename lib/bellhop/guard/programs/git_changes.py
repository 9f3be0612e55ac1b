"""git's subcommands that change the working tree, and what each of them puts at risk."""

import os

from bellhop.base import repository
from bellhop.base.hazards import Effect
from bellhop.guard import rules
from bellhop.guard.rulekit.access import read, text
from bellhop.guard.rulekit.call import Call, Handler
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, check
from bellhop.guard.rulekit.writes import create, may_change, write
from bellhop.shell import values

WHOLE_TREE = ":/"  # As git spells it.
CHECKOUT_DISCARDS = "-f --force -p --patch --ours --theirs -m --merge --conflict"
CHECKOUT: Options = {
    "-b --orphan": text,
    f"{CHECKOUT_DISCARDS} -B --pathspec-from-file --overwrite-ignore": rules.DELETE,
}
RESTORE: Options = {"-s --source": text, "-W --worktree": rules.DELETE, "-S --staged": FLAG}
SWITCH: Options = {
    "-c --create": text,
    "-C -f --force --force-create --discard-changes": rules.DELETE,
}


def endanger(call: Call, effect: Effect, pathspecs: list[str]) -> None:
    """Notes an effect on what the pathspecs may match. Where that is unclear, on more."""
    for pathspec in pathspecs:
        if pathspec.startswith(":"):  # Such as `:/`, or `:!docs` for all but that.
            place = call.locate(".")
            root = place and repository.root(place.real)
            call.endangers(effect, root or ".")
        elif _is_pattern(pathspec):
            _endanger_matches(call, effect, pathspec)
        else:
            call.endangers(effect, pathspec)


def _endanger_matches(call: Call, effect: Effect, pattern: str) -> None:
    folder, name = os.path.split(pattern)
    while _is_pattern(folder):
        folder = os.path.dirname(folder)
    # git's `*` matches slashes too, so only an ending says what the names are.
    is_ending = name.startswith("*") and values.is_known(name) and "*" not in name[1:]
    call.endangers(effect, folder or ".", (name,) if is_ending else ())


def _is_pattern(pathspec: str) -> bool:
    return any(char in pathspec for char in "*?[\\") or not values.is_known(pathspec)


def _exists(call: Call, path: str) -> bool:
    return os.path.lexists(os.path.join(call.cwd, path))


def checkout(call: Call) -> None:
    arguments = check(call, rules.LOCAL_GIT, text, CHECKOUT)
    has_paths = arguments.has("--") or len(arguments.operands) > 1
    if arguments.has(f"{CHECKOUT_DISCARDS} --pathspec-from-file") and not has_paths:
        endanger(call, Effect.DISCARD, [WHOLE_TREE])
    if arguments.has("-b") and not arguments.has("--"):
        return
    for operand in arguments.operands:
        if has_paths or _may_be_path(call, operand):
            call.flag(rules.DELETE, f"changes to {operand}")
            endanger(call, Effect.DISCARD, [operand])


def _may_be_path(call: Call, operand: str) -> bool:
    return _is_pattern(operand) or ":" in operand or _exists(call, operand)


def switch(call: Call) -> None:
    if check(call, rules.LOCAL_GIT, text, SWITCH).has("-f --force --discard-changes"):
        endanger(call, Effect.DISCARD, [WHOLE_TREE])


def restore(call: Call) -> None:
    arguments = check(call, rules.LOCAL_GIT, text, RESTORE)
    if arguments.has("-W --worktree") or not arguments.has("-S --staged"):
        call.flag(rules.DELETE)
        endanger(call, Effect.DISCARD, arguments.operands or [WHOLE_TREE])


def reset(call: Call) -> None:
    arguments = check(call, rules.LOCAL_GIT, text, {"--hard --merge --keep": rules.DELETE})
    if arguments.has("--hard --merge --keep"):
        endanger(call, Effect.DISCARD, [WHOLE_TREE])
    first = "".join(arguments.operands[:1])
    names_paths = arguments.values("--") or len(arguments.operands) > 1 or _exists(call, first)
    if first != "HEAD" and not names_paths:
        call.flag(rules.GIT_HISTORY)


def leads_with(call: Call, options: str) -> bool:
    """Whether one of the options comes first or second, and no later one could take it back."""
    if call.args[:1] == ["--"] or set(call.args[:2]).isdisjoint(options.split()):
        return False
    return not any(
        word.startswith(("--no-", "-e", "--e", "--a", values.UNKNOWN)) for word in call.args
    )


def remove(call: Call) -> None:
    if leads_with(call, "--cached"):
        check(call, rules.LOCAL_GIT, text, {})
    else:
        arguments = check(call, rules.DELETE, text, {})
        endanger(call, Effect.DISCARD, arguments.operands or [WHOLE_TREE])


def move(call: Call) -> None:
    arguments = check(call, rules.LOCAL_GIT, create, {"-f --force": rules.DELETE})
    if arguments.has("-f --force"):
        for path in arguments.operands:
            may_change(call, path)


def clean(call: Call) -> None:
    if leads_with(call, "-n -nd -dn -ndx -nx -xn -ndX -nxd -dnx -xdn -fdn -nfd -fdxn --dry-run"):
        check(call, rules.READ, text, {})
        return
    arguments = check(call, rules.DELETE, text, {"-e --exclude": text})
    pathspecs = arguments.operands or ["."]
    if not arguments.has("-X"):
        endanger(call, Effect.CLEAN, pathspecs)
    if arguments.has("-x -X"):
        endanger(call, Effect.CLEAN_IGNORED, pathspecs)
    if _count_force(call.args) > 1:
        endanger(call, Effect.CLEAN_NESTED, pathspecs)
    if arguments.has("-X") and arguments.has("-e --exclude"):  # That makes more files ignored.
        endanger(call, Effect.CLEAN, pathspecs)


def _count_force(args: list[str]) -> int:
    long = [word for word in args if word.startswith("--f")]
    short = [word for word in args if word.startswith("-") and not word.startswith("--")]
    return len(long) + "".join(short).count("f")


def apply(call: Call) -> None:
    if leads_with(call, "--check --stat"):
        check(call, rules.READ, text, {})
    else:
        check(call, rules.EDIT, text, {})


def merge_file(call: Call) -> None:
    """It merges into its first file, unless it prints the result."""
    arguments = check(call, rules.READ, read, {"-L": text, "-p --stdout --diff3 -q": FLAG})
    if arguments.unlisted or not arguments.has("-p --stdout"):
        for path in arguments.operands[:1]:
            write(call, path)


def stash(call: Call) -> None:
    arguments = check(call, rules.LOCAL_GIT, text, {"-m --message": text, "-a --all": FLAG})
    if arguments.has("-a --all") or {"-a", "--all"} & set(call.argv):
        call.flag(rules.DELETE, "git stash --all")
        pathspecs = arguments.operands if "push" in call.verbs else []
        endanger(call, Effect.CLEAN_IGNORED, pathspecs or [WHOLE_TREE])


def add_worktree(call: Call) -> None:
    options: Options = {"-b --reason": text, "-B -f --force": rules.DELETE}
    for path in check(call, rules.LOCAL_GIT, text, options).operands[:1]:
        create(call, path)


def remove_worktree(call: Call) -> None:
    """Even without --force, it deletes the ignored files there."""
    always(rules.DELETE)(call)
    for path in Arguments(call, {}, text).operands:
        if values.is_known(path):
            call.endangers(Effect.DELETE, _worktree_named(call, path))


def _worktree_named(call: Call, name: str) -> str:
    """git also takes the last parts of a worktree's path for its name."""
    root = repository.root(call.cwd)
    if not root or _exists(call, name):
        return name
    records = os.path.join(repository.common_dir(root), "worktrees")
    for record in os.listdir(records) if os.path.isdir(records) else []:
        folder = os.path.dirname(repository.first_line(os.path.join(records, record, "gitdir")))
        if folder.endswith("/" + name):
            return folder
    return name


def deinit_submodule(call: Call) -> None:
    always(rules.DELETE)(call)
    arguments = Arguments(call, {}, text)
    for path in arguments.operands:
        if os.path.isfile(os.path.join(call.cwd, path, ".git")):
            call.endangers(Effect.DELETE, path)
        else:
            _endanger_submodules(call)
    if arguments.has("--all"):
        _endanger_submodules(call)


def _endanger_submodules(call: Call) -> None:
    for folder in _submodules(call):
        call.endangers(Effect.DELETE, folder)


def update_submodules(call: Call) -> None:
    always(rules.INSTALL)(call)
    if {"-f", "--force"} & set(call.args):
        for folder in _submodules(call):
            call.endangers(Effect.DISCARD, folder)


def in_each_submodule(call: Call) -> None:
    always(rules.INLINE_CODE)(call)
    words = Arguments(call, {"--recursive -q --quiet": FLAG}, text, until_operand=True).operands
    for folder in _submodules(call):
        if len(words) > 1:
            call.context.examine(words, folder)
        elif words and values.is_known(words[0]):
            call.context.follow(words[0], folder)


def _submodules(call: Call) -> list[str]:
    root = repository.root(call.cwd)
    if not root or not os.path.isfile(os.path.join(root, ".gitmodules")):
        return []
    with open(os.path.join(root, ".gitmodules"), errors="replace") as file:
        settings = [line.partition("=") for line in file]
    paths = [value.strip().strip('"') for key, _, value in settings if key.strip() == "path"]
    return [os.path.join(root, path) for path in paths]


def may_abort(handler: Handler) -> Handler:
    """A merge or one of its kin. Giving one up drops the conflicts that were resolved so far."""

    def examine(call: Call) -> None:
        handler(call)
        if {"--abort", "--skip"} & set(call.args):
            endanger(call, Effect.DISCARD, [WHOLE_TREE])

    return examine


def discard_all(call: Call) -> None:
    """Plumbing that can overwrite any tracked file."""
    always(rules.EDIT)(call)
    endanger(call, Effect.DISCARD, [WHOLE_TREE])
