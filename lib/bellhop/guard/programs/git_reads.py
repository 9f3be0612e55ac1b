"""git's subcommands that show something. A file's contents and a remote's URL may be secret."""

from bellhop.base import repository
from bellhop.guard import rules
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit import git_secrets, tracked_secrets
from bellhop.guard.rulekit.access import read, read_name, read_tree, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import check
from bellhop.guard.rulekit.writes import write_named
from bellhop.shell import values

DIFFS: Options = {
    "-S -G -n --grep --author --since --until --format --date": text,
    "--output": write_named,
    "--ext-diff": rules.INLINE_CODE,
    "--pretty --oneline": FLAG,
}
GREP: Options = {
    "-e -A -B -C -m": text,
    "-f": read,
    "-O --open-files-in-pager": rules.INLINE_CODE,
    "--no-index --untracked --no-exclude-standard": rules.UNKNOWN_VALUE,
}
PROGRAM_OPTIONS: Options = {"--upload-pack --receive-pack --exec": rules.INLINE_CODE}
# With no other option, these show no line of any file.
SUMMARIES = {"--stat", "--shortstat", "--numstat", "--name-only", "--name-status"}
PATCHES = "-p -u -U --patch --unified --patch-with-stat --word-diff --color-words --cc"
NO_PATCHES = "-s --no-patch --quiet --summary --raw"
NO_LINES = "-l -L -c -q --name-only --files-with-matches --count --quiet"
PLAIN_LOG = set(
    "--oneline --all --follow --format --pretty -n -- -0 -1 -2 -3 -4 -5 -6 -7 -8 -9".split()
)
PLAIN_DIFF = {"--cached", "--staged", "--"}
PLAIN_REVISION = {"HEAD", "--short", "--abbrev-ref", "@{u}", "--verify"}

GETTERS = "--get --get-all --get-regexp --get-urlmatch -l --list"
CONFIG: Options = {
    "-f --file": read,
    "--type --default": text,
    GETTERS: FLAG,
    "--global --local --system --worktree --show-origin --show-scope --bool --int": FLAG,
}
SECRET_SETTINGS = ("token", "pass", "secret", "extraheader")


def content(call: Call, operand: str) -> None:
    """A revision, a path, or `revision:path`, whose contents are shown."""
    is_range = ".." in operand and "/" not in operand and operand.strip(".")
    for side in operand.split("..") if is_range else [operand]:
        read(call, side)
    path = operand.rpartition(":")[2].rpartition(")")[2]
    read_name(call, path.strip("*"))  # It may be in the history, and not on the disk.
    if path and path != operand:
        read(call, path)


def remote_name(call: Call, operand: str) -> None:
    """A URL leaves the machine for somewhere new, and `a:b` overwrites a branch."""
    if ":" in operand or operand.startswith(("/", ".", "+")) or values.UNKNOWN in operand:
        call.flag(rules.NETWORK, f"{call.title} {operand}")


def log(call: Call) -> None:
    arguments = check(call, rules.READ, text, DIFFS | {"-L": content})
    if not set(arguments.given) <= PLAIN_LOG | SUMMARIES:
        for operand in arguments.operands:
            content(call, operand)
    if arguments.has(PATCHES):
        tracked_secrets.check_changes(call, arguments)


def diff(call: Call) -> None:
    arguments = check(call, rules.READ, text, DIFFS)
    given = set(arguments.given)
    if given.isdisjoint(SUMMARIES) or not given <= SUMMARIES | PLAIN_DIFF or call.verbs != ["diff"]:
        for operand in arguments.operands:
            content(call, operand)
    if arguments.has("--no-index"):
        for operand in arguments.operands:
            read_tree(call, operand)
    elif _prints_changes(call, arguments):
        tracked_secrets.check_changes(call, arguments)
    if arguments.has("--name-only") and call.verbs == ["diff"]:
        call.output = tracked_secrets.any_name(call)


def _prints_changes(call: Call, arguments: Arguments) -> bool:
    if arguments.has(PATCHES):
        return True
    names_files = bool(arguments.operands) and all(":" in word for word in arguments.operands)
    is_summary = not SUMMARIES.isdisjoint(arguments.given) or arguments.has(NO_PATCHES)
    return call.verbs in (["diff"], ["show"]) and not is_summary and not names_files


def ls_files(call: Call) -> None:
    if set(check(call, rules.READ, text, {}).given) <= {"-z", "-m", "--"}:
        call.output = tracked_secrets.any_name(call)


def status(call: Call) -> None:
    if check(call, rules.READ, text, {"--output": write_named}).has("-v --verbose"):
        tracked_secrets.check_uncommitted(call)


def grep(call: Call) -> None:
    arguments = check(call, rules.READ, text, GREP)
    paths = arguments.operands if arguments.has("-e -f") else arguments.operands[1:]
    for path in paths:
        content(call, path)
    if not arguments.has(NO_LINES):
        sought = arguments.values("-e") or arguments.operands[:1]
        if arguments.has("-v --invert-match -f --not"):
            sought = [""]
        tracked_secrets.check_search(call, sought, paths)


def rev_parse(call: Call) -> None:
    call.flag(rules.READ)
    place = call.locate(".")
    if call.args == ["--show-toplevel"] and place and place.zone == PROJECT:
        call.output = repository.root(place.real) or values.UNKNOWN
    elif set(call.args) <= PLAIN_REVISION:
        call.output = values.NAME


def name_commit(call: Call) -> None:
    """merge-base and describe, which print the name of a commit."""
    call.flag(rules.READ)
    if not any(word.startswith("--dirty") for word in call.args):  # That adds any text.
        call.output = values.NAME


def list_remotes(call: Call) -> None:
    call.flag(rules.READ)
    if call.verbs != ["remote"] or call.argv[-1] != "remote":
        _check_urls(call)


def show_remote(call: Call) -> None:
    if check(call, rules.READ, remote_name, {}).operands or "-v" in call.argv:
        _check_urls(call)


def ls_remote(call: Call) -> None:
    arguments = check(call, rules.READ, remote_name, PROGRAM_OPTIONS | {"-u": rules.INLINE_CODE})
    if any(option.startswith("--g") for option in arguments.given):  # --get-url
        _check_urls(call)


def variable(call: Call) -> None:
    call.flag(rules.READ)
    if "-l" in call.args:
        _check_urls(call)


def _check_urls(call: Call) -> None:
    if git_secrets.config_holds_credential(call):
        call.flag(rules.SECRET, "a token in git's config")


def config(call: Call) -> None:
    # In `git config a.b --list`, what follows the name is its new value.
    arguments = Arguments(call, CONFIG, text, until_operand=True)
    words = " ".join(call.args).lower()
    if not _only_gets(arguments) or not values.is_known(words):
        call.flag(rules.SETTINGS if "hook" in words else rules.SYSTEM)
        return
    is_secret = any(word in words for word in SECRET_SETTINGS)
    call.flag(rules.SECRET if is_secret else rules.READ)
    for word in arguments.operands[1:]:
        read(call, word.removeprefix("--file="))
    if _may_show_urls(arguments, words):
        _check_urls(call)


def _only_gets(arguments: Arguments) -> bool:
    first, *rest = arguments.operands or [""]
    is_get = arguments.has(GETTERS) or first in ("get", "list") or ("." in first and not rest)
    return is_get and not arguments.unlisted


def _may_show_urls(arguments: Arguments, words: str) -> bool:
    shows_many = arguments.has("-l --list --get-regexp") or arguments.operands[:1] == ["list"]
    return shows_many or any(word in words for word in ("url", "regexp", "credential", "proxy"))
