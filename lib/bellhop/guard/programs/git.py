"""git. Local work that loses nothing is routine; discarding and publishing are not."""

from bellhop.guard import rules
from bellhop.guard.programs import git_changes, git_reads
from bellhop.guard.programs.git_reads import PROGRAM_OPTIONS, content, remote_name
from bellhop.guard.rulekit import git_secrets, tables
from bellhop.guard.rulekit.access import folder, read, text
from bellhop.guard.rulekit.call import Call, Handler
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, check, tool, verbs
from bellhop.guard.rulekit.writes import create, write_named
from bellhop.shell import values

HARMLESS_SETTINGS = tuple(
    "color. advice. user.name= user.email= core.quotepath= log.date= diff.renames=".split()
)
HARMLESS_VALUES = "core.pager=cat core.pager= commit.gpgsign=false core.editor=true".split()

MESSAGE: Options = {"-m --message": text, "-F --file": read}
FILTERS = "-l --list --contains --no-contains --merged --no-merged --points-at"
BRANCH: Options = {
    "--sort --format": text,
    FILTERS: FLAG,
    "-d -D --delete -f --force -M -C": rules.DELETE,
    "--edit-description": rules.INLINE_CODE,
    "-m --move": rules.GIT_HISTORY,
}
ADD: Options = {"-e --edit": rules.INLINE_CODE, "--pathspec-from-file": rules.UNKNOWN_VALUE}
COMMIT: Options = MESSAGE | {
    "--author --date --trailer -C --fixup": text,
    "--amend": rules.GIT_HISTORY,
    "-n --no-verify": rules.SKIP_CHECKS,
}
FETCH: Options = PROGRAM_OPTIONS | {
    "--refmap --stdin -P --prune-tags -f --force": rules.DELETE,
    "--prune": FLAG,
}
HISTORY: Options = {
    "-m --message -X": text,
    "-F --file": read,
    "-x --exec -s --strategy -i --interactive": rules.INLINE_CODE,
    "--abort --skip --quit": rules.DELETE,
    "--no-verify": rules.SKIP_CHECKS,
}
INIT: Options = {"-b --initial-branch": text, "--template --separate-git-dir": rules.SETTINGS}


def git(call: Call) -> None:
    SUBCOMMANDS(call)
    # Another repository's config can name programs for git to run.
    if not git_secrets.is_in_project_repository(call):
        call.flag(rules.READ_OUTSIDE, f"the repository in {call.cwd}", call.locate("."))


def setting(call: Call, assignment: str) -> None:
    assignment = assignment.lower()
    if not (assignment.startswith(HARMLESS_SETTINGS) or assignment in HARMLESS_VALUES):
        call.flag(rules.STEERING_VARIABLE, assignment)


def branch(call: Call) -> None:
    """branch and tag, which list unless they are given a new name."""
    options = BRANCH | MESSAGE if call.verbs == ["tag"] else BRANCH
    arguments = check(call, rules.READ, text, options)
    sets_upstream = any("upstream" in name or name == "-u" for name in arguments.given)
    if sets_upstream or (arguments.operands and not arguments.has(FILTERS)):
        call.flag(rules.LOCAL_GIT)
        tables.require_project(call)
    if call.args == ["--show-current"]:
        call.output = values.NAME


def add(call: Call) -> None:
    arguments = check(call, rules.LOCAL_GIT, read, ADD)
    takes_all = any(name.startswith(("-A", "--a", "--no-ignore-r")) for name in arguments.given)
    tracked_only = arguments.has("-u --update")
    if arguments.has("-n --dry-run") and not arguments.has("--no-dry-run"):
        return
    if arguments.operands or takes_all or tracked_only:
        is_forced = any(name.startswith(("-f", "--f")) for name in arguments.given)
        git_secrets.check_staged(call, arguments.operands, is_forced, tracked_only)


def commit(call: Call) -> None:
    arguments = check(call, rules.LOCAL_GIT, read, COMMIT)
    if arguments.operands or arguments.has("-a --all"):
        git_secrets.check_staged(call, arguments.operands, tracked_only=True)


def symbolic_ref(call: Call) -> None:
    arguments = Arguments(call, {"-q --quiet --short": FLAG}, text)
    is_plain = not arguments.unlisted and all(map(values.is_known, call.args))
    call.flag(rules.READ if is_plain and len(arguments.operands) == 1 else rules.DELETE)


def reflog(call: Call) -> None:
    if {"expire", "delete", "drop"} & set(call.args):
        call.flag(rules.DELETE)
    else:
        git_reads.log(call)


NAMES = tool(rules.READ, text, {"--output": write_named})
READS: dict[str, Handler] = {
    "status": git_reads.status,
    ". ls-tree shortlog show-ref show-branch for-each-ref name-rev count-objects": NAMES,
    "cherry rev-list check-ignore check-attr check-ref-format verify-commit verify-tag": NAMES,
    "version": NAMES,
    "var": git_reads.variable,
    "help": tool(rules.READ, text, {"-w --web -i --info": rules.INLINE_CODE}),
    "fsck": tool(rules.READ, text, {"--lost-found": rules.LOCAL_GIT}),
    "log whatchanged": git_reads.log,
    "diff show diff-tree diff-index diff-files range-diff": git_reads.diff,
    "blame annotate cat-file": tool(rules.READ, content, {"-L": text, "--contents -S": read}),
    "ls-files": git_reads.ls_files,
    "grep": git_reads.grep,
    "rev-parse": git_reads.rev_parse,
    "merge-base describe": git_reads.name_commit,
    "ls-remote": git_reads.ls_remote,
    "config": git_reads.config,
    "notes": verbs({". list show": NAMES}),
    "lfs": verbs({"ls-files status version": NAMES, "env": git_reads.list_remotes}),
}
CHANGES: dict[str, Handler] = {
    "init": tool(rules.LOCAL_GIT, create, INIT),
    "fetch": tool(rules.LOCAL_GIT, remote_name, FETCH),
    "add stage": add,
    "commit": commit,
    "branch tag": branch,
    "symbolic-ref": symbolic_ref,
    "reflog": reflog,
    "checkout": git_changes.checkout,
    "switch": git_changes.switch,
    "restore": git_changes.restore,
    "reset": git_changes.reset,
    "mv": git_changes.move,
    "rm": git_changes.remove,
    "clean": git_changes.clean,
    "apply": git_changes.apply,
    "read-tree checkout-index": git_changes.discard_all,
    "merge-tree": tool(rules.LOCAL_GIT, content),  # It adds objects, and moves no branch.
    "merge-file": git_changes.merge_file,
    "merge rebase cherry-pick revert": git_changes.may_abort(
        tool(rules.GIT_HISTORY, text, HISTORY)
    ),
    "am": git_changes.may_abort(always(rules.EDIT)),
    "pull": tool(
        rules.GIT_HISTORY, remote_name, HISTORY | PROGRAM_OPTIONS | {"-f --force": rules.DELETE}
    ),
    "push": tool(rules.REMOTE, text),
    "subtree send-email svn p4": always(rules.REMOTE),
    "clone": always(rules.INSTALL),
    "gc prune repack update-ref update-index replace": always(rules.DELETE),
    "filter-branch filter-repo": tool(rules.DELETE, text),
    "sparse-checkout archive bundle format-patch": always(rules.EDIT),
    "difftool mergetool hook maintenance daemon": always(rules.INLINE_CODE),
    "credential credential-store credential-osxkeychain": always(rules.SECRET),
}
GROUPS: dict[str, Handler] = {
    "stash": verbs(
        {
            "list show": git_reads.diff,
            ". push save pop apply": git_changes.stash,
            "drop clear": always(rules.DELETE),
        },
        {
            "-m --message": text,
            "-u -k -q -a --include-untracked --keep-index --staged --all": FLAG,
        },
    ),
    "remote": verbs(
        {". get-url": git_reads.list_remotes, "show": git_reads.show_remote},
        {"-v --verbose": FLAG},
        always(rules.REMOTE),
    ),
    "worktree": verbs(
        {"list": NAMES, "add": git_changes.add_worktree, "remove": git_changes.remove_worktree},
        otherwise=always(rules.DELETE),
    ),
    "submodule": verbs(
        {
            ". status summary": NAMES,
            "foreach": git_changes.in_each_submodule,
            "update": git_changes.update_submodules,
            "deinit": git_changes.deinit_submodule,
        },
        otherwise=always(rules.INSTALL),
    ),
    "bisect": verbs({"log": NAMES, "run": always(rules.INLINE_CODE)}),
}
SUBCOMMANDS = verbs(
    READS | CHANGES | GROUPS,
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
