"""git. Local work that loses nothing is routine; discarding and publishing are not."""

import os

from bellhop.guard import rules
from bellhop.guard.paths import protected
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.programs import git_changes
from bellhop.guard.rulekit import tables
from bellhop.guard.rulekit.access import folder, read, read_tree, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, check, tool, verbs
from bellhop.guard.rulekit.writes import create, write
from bellhop.shell import values

HARMLESS_SETTINGS = (
    "color.",
    "advice.",
    "user.name=",
    "user.email=",
    "core.quotepath=",
    "log.date=",
    "diff.renames=",
)
HARMLESS_SETTINGS_EXACTLY = (
    "core.pager=cat",
    "core.pager=",
    "commit.gpgsign=false",
    "core.editor=true",
)
SECRET_SETTINGS = ("token", "pass", "secret", "extraheader")
DIFFS: Options = {
    "-S -G -n --grep --author --since --until --format --date": text,
    "--output": write,
    "--ext-diff": rules.INLINE_CODE,
    "--pretty --oneline": FLAG,
}
PROGRAM_OPTIONS: Options = {"--upload-pack --receive-pack --exec": rules.INLINE_CODE}
MESSAGE: Options = {"-m --message": text, "-F --file": read}
FILTERS = "-l --list --contains --no-contains --merged --no-merged --points-at"


def setting(call: Call, assignment: str) -> None:
    assignment = assignment.lower()
    if not (assignment.startswith(HARMLESS_SETTINGS) or assignment in HARMLESS_SETTINGS_EXACTLY):
        call.flag(rules.STEERING_VARIABLE, assignment)


def content(call: Call, operand: str) -> None:
    """A revision, a path, or `revision:path`, whose contents are shown."""
    is_range = ".." in operand and "/" not in operand and operand.strip(".")
    for side in operand.split("..") if is_range else [operand]:
        read(call, side)
    path = operand.rpartition(":")[2].rpartition(")")[2]
    if protected.is_secret(path.lower().strip("*")) or protected.is_private_key(path.lower()):
        call.flag(rules.SECRET, operand)
    elif path and path != operand:
        read(call, path)


def remote_name(call: Call, operand: str) -> None:
    """A URL leaves the machine for somewhere new, and `a:b` overwrites a branch."""
    if ":" in operand or operand.startswith(("/", ".", "+")) or values.UNKNOWN in operand:
        call.flag(rules.NETWORK, f"{call.title} {operand}")


def log(call: Call) -> None:
    arguments = check(call, rules.READ, text, DIFFS | {"-L": content})
    shows_names = {
        "--oneline",
        "--stat",
        "--all",
        "--follow",
        "--name-only",
        "--format",
        "--pretty",
        "-n",
        "--",
    }
    if not set(arguments.given) <= shows_names | {f"-{digit}" for digit in range(10)}:
        for operand in arguments.operands:
            content(call, operand)


def diff(call: Call) -> None:
    arguments = check(call, rules.READ, content, DIFFS)
    if arguments.has("--no-index"):
        for operand in arguments.operands:
            read_tree(call, operand)
    if arguments.has("--name-only") and call.verbs == ["diff"]:
        _lists_tracked_files(call)


def ls_files(call: Call) -> None:
    if not check(call, rules.READ, text, {}).given.keys() - {"-z", "-m", "--"}:
        _lists_tracked_files(call)


def _lists_tracked_files(call: Call) -> None:
    """`git diff` and `git grep` show tracked files anyway."""
    call.output = values.NAME


def grep(call: Call) -> None:
    call.flag(rules.READ)
    outside_index: Options = {"--no-index --untracked --no-exclude-standard": rules.UNKNOWN_VALUE}
    options: Options = {
        "-e -A -B -C -m": text,
        "-f": read,
        "-O --open-files-in-pager": rules.INLINE_CODE,
        **outside_index,
    }
    arguments = Arguments(call, options, text)
    for operand in arguments.operands[0 if arguments.has("-e -f") else 1 :]:
        content(call, operand)


def rev_parse(call: Call) -> None:
    call.flag(rules.READ)
    place = call.locate(".")
    if call.args == ["--show-toplevel"] and place and place.zone == PROJECT:
        call.output = place.real
        while call.output != "/" and not os.path.lexists(os.path.join(call.output, ".git")):
            call.output = os.path.dirname(call.output)
    elif call.verbs != ["rev-parse"] or set(call.args) <= {
        "HEAD",
        "--short",
        "--abbrev-ref",
        "@{u}",
        "--verify",
    }:
        call.output = (
            values.NAME
            if call.verbs != ["describe"] or "--dirty" not in str(call.args)
            else values.UNKNOWN
        )


def branch(call: Call) -> None:
    risky: Options = {
        "-d -D --delete -f --force -M -C": rules.DELETE,
        "-m --move": rules.GIT_HISTORY,
    }
    message = MESSAGE if call.verbs == ["tag"] else {}
    arguments = check(
        call, rules.READ, text, {"--sort --format": text, FILTERS: FLAG, **risky, **message}
    )
    is_listing = arguments.has(FILTERS) and not arguments.has("-u --set-upstream-to")
    if (arguments.operands and not is_listing) or any(
        "upstream" in name or name == "-u" for name in arguments.given
    ):
        call.flag(rules.LOCAL_GIT)
        tables.require_project(call)
    if call.args == ["--show-current"]:
        call.output = values.NAME


def add(call: Call) -> None:
    arguments = check(
        call,
        rules.LOCAL_GIT,
        read,
        {"-e --edit": rules.INLINE_CODE, "--pathspec-from-file": rules.UNKNOWN_VALUE},
    )
    if arguments.has(
        "-f --force"
    ):  # That takes in ignored files, which is what secrets usually are.
        for path in arguments.operands or ["."]:
            read_tree(call, path)


def symbolic_ref(call: Call) -> None:
    arguments = Arguments(call, {"-q --quiet --short": FLAG}, text)
    is_plain = not arguments.unlisted and all(map(values.is_known, call.args))
    call.flag(rules.READ if is_plain and len(arguments.operands) == 1 else rules.DELETE)


def config(call: Call) -> None:
    getters = "--get --get-all --get-regexp --get-urlmatch -l --list"
    scopes = "--global --local --system --worktree --show-origin --show-scope --bool --int"
    options: Options = {"-f --file": read, "--type --default": text, f"{getters} {scopes}": FLAG}
    # In `git config a.b --list`, what follows the name is its new value.
    arguments = Arguments(call, options, text, until_operand=True)
    first, *rest = arguments.operands or [""]
    is_get = arguments.has(getters) or first in ("get", "list") or ("." in first and not rest)
    if is_get and not arguments.unlisted and all(map(values.is_known, call.args)):
        call.flag(
            rules.SECRET
            if any(word in " ".join(call.args).lower() for word in SECRET_SETTINGS)
            else rules.READ
        )
        for word in rest:
            read(call, word.removeprefix("--file="))
    else:
        call.flag(
            rules.SETTINGS if any("hook" in word.lower() for word in call.args) else rules.SYSTEM
        )


def git(call: Call) -> None:
    SUBCOMMANDS(call)
    # Another repository's config can name programs for git to run.
    if not (place := call.locate(".")) or place.zone != PROJECT:
        call.flag(rules.READ_OUTSIDE, f"the repository in {call.cwd}")


NAMES = tool(rules.READ, text, {"--output": write})
HISTORY: Options = {
    "-m --message -X": text,
    "-F --file": read,
    "-x --exec -s --strategy -i --interactive": rules.INLINE_CODE,
    "--abort --skip --quit": rules.DELETE,
    "--no-verify": rules.SKIP_CHECKS,
}
COMMIT: Options = {
    "--author --date --trailer -C --fixup": text,
    "--amend": rules.GIT_HISTORY,
    "-n --no-verify": rules.SKIP_CHECKS,
}
SUBCOMMANDS = verbs(
    {
        ". status ls-tree shortlog show-ref show-branch for-each-ref name-rev count-objects cherry": NAMES,
        "rev-list check-ignore check-attr check-ref-format verify-commit verify-tag version var": NAMES,
        "help": tool(rules.READ, text, {"-w --web -i --info": rules.INLINE_CODE}),
        "fsck": tool(rules.READ, text, {"--lost-found": rules.LOCAL_GIT}),
        "log whatchanged": log,
        "diff show diff-tree diff-index diff-files range-diff": diff,
        "blame annotate cat-file": tool(rules.READ, content, {"-L": text, "--contents -S": read}),
        "ls-files": ls_files,
        "grep": grep,
        "rev-parse merge-base describe": rev_parse,
        "ls-remote": tool(rules.READ, remote_name, PROGRAM_OPTIONS | {"-u": rules.INLINE_CODE}),
        "fetch": tool(
            rules.LOCAL_GIT,
            remote_name,
            PROGRAM_OPTIONS
            | {"--refmap --stdin -P --prune-tags -f --force": rules.DELETE, "--prune": FLAG},
        ),
        "add stage": add,
        "symbolic-ref": symbolic_ref,
        "commit": tool(rules.LOCAL_GIT, read, {**MESSAGE, **COMMIT}),
        "branch tag": branch,
        "checkout": git_changes.checkout,
        "switch": git_changes.switch,
        "restore": git_changes.restore,
        "reset": git_changes.reset,
        "mv": git_changes.move,
        "rm": git_changes.remove,
        "clean": git_changes.clean,
        "apply": git_changes.apply,
        "init": tool(
            rules.LOCAL_GIT,
            create,
            {"-b --initial-branch": text, "--template --separate-git-dir": rules.SETTINGS},
        ),
        "config": config,
        "stash": verbs(
            {
                "list show": diff,
                ". push save pop apply": git_changes.stash,
                "drop clear": always(rules.DELETE),
            },
            {
                "-m --message": text,
                "-u -k -q --include-untracked --keep-index --staged -a --all": FLAG,
            },
        ),
        "remote": verbs(
            {". get-url": NAMES, "show": tool(rules.READ, remote_name)},
            {"-v --verbose": FLAG},
            always(rules.REMOTE),
        ),
        "worktree": verbs(
            {"list": NAMES, "add": git_changes.add_worktree, "remove": git_changes.remove_worktree},
            otherwise=always(rules.DELETE),
        ),
        "reflog": lambda call: (
            call.flag(rules.DELETE) if {"expire", "delete", "drop"} & set(call.args) else log(call)
        ),
        "submodule": verbs(
            {
                ". status summary": NAMES,
                "foreach": always(rules.INLINE_CODE),
                "deinit": git_changes.deinit_submodule,
            },
            otherwise=always(rules.INSTALL),
        ),
        "notes": verbs({". list show": NAMES}),
        "lfs": verbs({"ls-files status env version": NAMES}),
        "merge rebase cherry-pick revert": tool(rules.GIT_HISTORY, text, HISTORY),
        "pull": tool(
            rules.GIT_HISTORY, remote_name, HISTORY | PROGRAM_OPTIONS | {"-f --force": rules.DELETE}
        ),
        "bisect": verbs({"log": NAMES, "run": always(rules.INLINE_CODE)}),
        "push subtree send-email svn p4": always(rules.REMOTE),
        "clone": always(rules.INSTALL),
        "gc prune repack update-ref update-index filter-branch filter-repo replace": always(
            rules.DELETE
        ),
        "read-tree checkout-index": git_changes.discard_all,
        "sparse-checkout am archive bundle format-patch": always(rules.EDIT),
        "difftool mergetool hook maintenance daemon": always(rules.INLINE_CODE),
        "credential credential-store credential-osxkeychain": always(rules.SECRET),
    },
    {
        "-C": folder,
        "-c": setting,
        "--git-dir --work-tree --exec-path --config-env": rules.STEERING_VARIABLE,
        "-P --no-pager --no-optional-locks --literal-pathspecs": FLAG,
    },
)

PROGRAMS = {
    "git": git,
    "hg svn jj": verbs(
        {"status st log diff show info": always(rules.UNKNOWN)}, otherwise=always(rules.REMOTE)
    ),
}
