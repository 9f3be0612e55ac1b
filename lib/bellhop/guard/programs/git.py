"""git. Local work that loses nothing is routine; discarding and publishing are not."""

import os

from bellhop.guard import protected, tables
from bellhop.guard.access import create, folder, read, read_tree, text, write
from bellhop.guard.call import Call, Rule
from bellhop.guard.options import FLAG, Arguments
from bellhop.guard.places import PROJECT
from bellhop.guard.tables import always, check, tool, verbs
from bellhop.shell import values

HARMLESS_SETTINGS = ("color.", "advice.", "user.name=", "user.email=", "core.quotepath=", "log.date=", "diff.renames=")
HARMLESS_SETTINGS_EXACTLY = ("core.pager=cat", "core.pager=", "commit.gpgsign=false", "core.editor=true")
SECRET_SETTINGS = ("token", "pass", "secret", "extraheader")
DIFFS = {
    "-S -G -n --grep --author --since --until --format --date": text,
    "--output": write,
    "--ext-diff": "inline-code",
    "--pretty --oneline": FLAG,
}
PROGRAM_OPTIONS = {"--upload-pack --receive-pack --exec": "inline-code"}
MESSAGE = {"-m --message": text, "-F --file": read}
FILTERS = "-l --list --contains --no-contains --merged --no-merged --points-at"


def setting(call: Call, assignment: str) -> None:
    assignment = assignment.lower()
    if not (assignment.startswith(HARMLESS_SETTINGS) or assignment in HARMLESS_SETTINGS_EXACTLY):
        call.flag("steering-variable", assignment)


def content(call: Call, operand: str) -> None:
    """A revision, a path, or `revision:path`, whose contents are shown."""
    is_range = ".." in operand and "/" not in operand and operand.strip(".")
    for side in operand.split("..") if is_range else [operand]:
        read(call, side)
    path = operand.rpartition(":")[2].rpartition(")")[2]
    if protected.is_secret(path.lower().strip("*")) or protected.is_private_key(path.lower()):
        call.flag("secret", operand)
    elif path and path != operand:
        read(call, path)


def remote_name(call: Call, operand: str) -> None:
    """A URL leaves the machine for somewhere new, and `a:b` overwrites a branch."""
    if ":" in operand or operand.startswith(("/", ".", "+")) or values.UNKNOWN in operand:
        call.flag("network", f"{call.title} {operand}")


def log(call: Call) -> None:
    arguments = check(call, "read", text, DIFFS | {"-L": content})
    shows_names = {"--oneline", "--stat", "--all", "--follow", "--name-only", "--format", "--pretty", "-n", "--"}
    if not set(arguments.given) <= shows_names | {f"-{digit}" for digit in range(10)}:
        for operand in arguments.operands:
            content(call, operand)


def diff(call: Call) -> None:
    arguments = check(call, "read", content, DIFFS)
    if arguments.has("--no-index"):
        for operand in arguments.operands:
            read_tree(call, operand)
    if arguments.has("--name-only") and call.verbs == ["diff"]:
        _lists_tracked_files(call)


def ls_files(call: Call) -> None:
    if not check(call, "read", text, {}).given.keys() - {"-z", "-m", "--"}:
        _lists_tracked_files(call)


def _lists_tracked_files(call: Call) -> None:
    """`git diff` and `git grep` show tracked files anyway."""
    call.output = values.NAME


def grep(call: Call) -> None:
    call.flag("read")
    outside_index = {"--no-index --untracked --no-exclude-standard": "unknown-value"}
    options = {"-e -A -B -C -m": text, "-f": read, "-O --open-files-in-pager": "inline-code"} | outside_index
    arguments = Arguments(call, options, text)
    for operand in arguments.operands[0 if arguments.has("-e -f") else 1 :]:
        content(call, operand)


def rev_parse(call: Call) -> None:
    call.flag("read")
    place = call.locate(".")
    if call.args == ["--show-toplevel"] and place and place.zone == PROJECT:
        call.output = place.real
        while call.output != "/" and not os.path.lexists(os.path.join(call.output, ".git")):
            call.output = os.path.dirname(call.output)
    elif call.verbs != ["rev-parse"] or set(call.args) <= {"HEAD", "--short", "--abbrev-ref", "@{u}", "--verify"}:
        call.output = values.NAME if call.verbs != ["describe"] or "--dirty" not in str(call.args) else values.UNKNOWN


def branch(call: Call) -> None:
    risky = {"-d -D --delete -f --force -M -C": "delete", "-m --move": "git-history"}
    message = MESSAGE if call.verbs == ["tag"] else {}
    arguments = check(call, "read", text, {"--sort --format": text, FILTERS: FLAG, **risky, **message})
    is_listing = arguments.has(FILTERS) and not arguments.has("-u --set-upstream-to")
    if (arguments.operands and not is_listing) or any("upstream" in name or name == "-u" for name in arguments.given):
        call.flag("local-git")
        tables.require_project(call)
    if call.args == ["--show-current"]:
        call.output = values.NAME


def checkout(call: Call) -> None:
    discards = "-f --force -B -p --patch --ours --theirs -m --merge --conflict --pathspec-from-file --overwrite-ignore"
    arguments = check(call, "local-git", text, {"-b --orphan": text, discards: "delete"})
    if arguments.has("-b") and not arguments.has("--"):
        return
    for operand in arguments.operands:
        is_pattern = any(char in operand for char in "*?[:\\") or not values.is_known(operand)
        if is_pattern or len(arguments.operands) > 1 or arguments.has("--") or _exists(call, operand):
            call.flag("delete", f"changes to {operand}")


def _exists(call: Call, path: str) -> bool:
    return os.path.lexists(os.path.join(call.cwd, path))


def add(call: Call) -> None:
    arguments = check(call, "local-git", read, {"-e --edit": "inline-code", "--pathspec-from-file": "unknown-value"})
    if arguments.has("-f --force"):  # That takes in ignored files, which is what secrets usually are.
        for path in arguments.operands or ["."]:
            read_tree(call, path)


def symbolic_ref(call: Call) -> None:
    arguments = Arguments(call, {"-q --quiet --short": FLAG}, text)
    is_plain = not arguments.unlisted and all(map(values.is_known, call.args))
    call.flag("read" if is_plain and len(arguments.operands) == 1 else "delete")


def restore(call: Call) -> None:
    arguments = check(call, "local-git", text, {"-s --source": text, "-W --worktree": "delete", "-S --staged": FLAG})
    if not arguments.has("-S --staged"):
        call.flag("delete")


def reset(call: Call) -> None:
    arguments = check(call, "local-git", text, {"--hard --merge --keep": "delete"})
    first = "".join(arguments.operands[:1])
    names_paths = arguments.values("--") or len(arguments.operands) > 1 or _exists(call, first)
    if first != "HEAD" and not names_paths:
        call.flag("git-history")


def only_with(harmless: str, rule: str, otherwise: str) -> Rule:
    """Falls under `rule` when one of the `harmless` options leads, and no later one could take that back."""

    def examine(call: Call) -> None:
        leads = call.args[:1] != ["--"] and any(word in harmless.split() for word in call.args[:2])
        is_taken_back = any(word.startswith(("--no-", "-e", "--e", "--a", values.UNKNOWN)) for word in call.args)
        check(call, rule if leads and not is_taken_back else otherwise, text, {})

    return examine


def config(call: Call) -> None:
    getters = "--get --get-all --get-regexp --get-urlmatch -l --list"
    scopes = "--global --local --system --worktree --show-origin --show-scope --bool --int"
    options = {"-f --file": read, "--type --default": text, f"{getters} {scopes}": FLAG}
    # In `git config a.b --list`, what follows the name is its new value.
    arguments = Arguments(call, options, text, until_operand=True)
    first, *rest = arguments.operands or [""]
    is_get = arguments.has(getters) or first in ("get", "list") or ("." in first and not rest)
    if is_get and not arguments.unlisted and all(map(values.is_known, call.args)):
        call.flag("secret" if any(word in " ".join(call.args).lower() for word in SECRET_SETTINGS) else "read")
        for word in rest:
            read(call, word.removeprefix("--file="))
    else:
        call.flag("settings" if any("hook" in word.lower() for word in call.args) else "system")


def worktree_add(call: Call) -> None:
    arguments = check(call, "local-git", text, {"-b --reason": text, "-B -f --force": "delete"})
    for path in arguments.operands[:1]:
        create(call, path)


def git(call: Call) -> None:
    SUBCOMMANDS(call)
    # Another repository's config can name programs for git to run.
    if not (place := call.locate(".")) or place.zone != PROJECT:
        call.flag("read-outside", f"the repository in {call.cwd}")


NAMES = tool("read", text, {"--output": write})
HISTORY = {
    "-m --message -X": text,
    "-F --file": read,
    "-x --exec -s --strategy -i --interactive": "inline-code",
    "--abort --skip --quit": "delete",
    "--no-verify": "skip-checks",
}
COMMIT = {"--author --date --trailer -C --fixup": text, "--amend": "git-history", "-n --no-verify": "skip-checks"}
STASH = tool("local-git", text, {"-m --message": text, "-a --all": "delete"})
SUBCOMMANDS = verbs(
    {
        ". status ls-tree shortlog show-ref show-branch for-each-ref name-rev count-objects cherry": NAMES,
        "rev-list check-ignore check-attr check-ref-format verify-commit verify-tag version var": NAMES,
        "help": tool("read", text, {"-w --web -i --info": "inline-code"}),
        "fsck": tool("read", text, {"--lost-found": "local-git"}),
        "log whatchanged": log,
        "diff show diff-tree diff-index diff-files range-diff": diff,
        "blame annotate cat-file": tool("read", content, {"-L": text, "--contents -S": read}),
        "ls-files": ls_files,
        "grep": grep,
        "rev-parse merge-base describe": rev_parse,
        "ls-remote": tool("read", remote_name, PROGRAM_OPTIONS | {"-u": "inline-code"}),
        "fetch": tool(
            "local-git",
            remote_name,
            PROGRAM_OPTIONS | {"--refmap --stdin -P --prune-tags -f --force": "delete", "--prune": FLAG},
        ),
        "add stage": add,
        "symbolic-ref": symbolic_ref,
        "commit": tool("local-git", read, {**MESSAGE, **COMMIT}),
        "branch tag": branch,
        "checkout": checkout,
        "switch": tool(
            "local-git", text, {"-c --create": text, "-C -f --force --force-create --discard-changes": "delete"}
        ),
        "restore": restore,
        "reset": reset,
        "mv": tool("local-git", create, {"-f --force": "delete"}),
        "init": tool("local-git", create, {"-b --initial-branch": text, "--template --separate-git-dir": "settings"}),
        "rm": only_with("--cached", "local-git", "delete"),
        "clean": only_with("-n -nd -dn -ndx -nx -fdn -nfd --dry-run", "read", "delete"),
        "apply": only_with("--check --stat", "read", "edit"),
        "config": config,
        "stash": verbs(
            {"list show": diff, ". push save pop apply": STASH, "drop clear": always("delete")},
            {"-m --message": text, "-u -k -q --include-untracked --keep-index --staged": FLAG},
        ),
        "remote": verbs(
            {". get-url": NAMES, "show": tool("read", remote_name)}, {"-v --verbose": FLAG}, always("remote")
        ),
        "worktree": verbs({"list": NAMES, "add": worktree_add}, otherwise=always("delete")),
        "reflog": lambda call: call.flag("delete") if {"expire", "delete", "drop"} & set(call.args) else log(call),
        "submodule": verbs({". status summary": NAMES, "foreach": always("inline-code")}, otherwise=always("install")),
        "notes": verbs({". list show": NAMES}),
        "lfs": verbs({"ls-files status env version": NAMES}),
        "merge rebase cherry-pick revert": tool("git-history", text, HISTORY),
        "pull": tool("git-history", remote_name, HISTORY | PROGRAM_OPTIONS | {"-f --force": "delete"}),
        "bisect": verbs({"log": NAMES, "run": always("inline-code")}),
        "push subtree send-email svn p4": always("remote"),
        "clone": always("install"),
        "gc prune repack update-ref update-index filter-branch filter-repo replace": always("delete"),
        "read-tree checkout-index sparse-checkout am archive bundle format-patch": always("edit"),
        "difftool mergetool hook maintenance daemon": always("inline-code"),
        "credential credential-store credential-osxkeychain": always("secret"),
    },
    {
        "-C": folder,
        "-c": setting,
        "--git-dir --work-tree --exec-path --config-env": "steering-variable",
        "-P --no-pager --no-optional-locks --literal-pathspecs": FLAG,
    },
)

PROGRAMS = {
    "git": git,
    "hg svn jj": verbs({"status st log diff show info": always("unknown")}, otherwise=always("remote")),
}
