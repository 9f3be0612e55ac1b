"""git: what overwrites shared history, and what erases the means to get lost commits back."""

import os

from bellhop.base import repository
from bellhop.base.slow import re
from bellhop.guard import rules
from bellhop.guard.losses import inputs
from bellhop.guard.losses.invocation import Invocation
from bellhop.guard.paths.places import TEMP
from bellhop.shell import values

GLOBAL_OPTIONS = "-C -c --git-dir --work-tree --namespace --config-env"
PUSH_OPTIONS = "-o --push-option --repo --receive-pack --exec"
SHARED_BRANCHES = {"main", "master", "develop", "trunk", "production"}
VERSION = r"v?\d+(\.\d+)+(-?(rc|alpha|beta|pre)[.\d]*)?"
SHARED_FOLDERS = ("release/", "releases/")


def examine(command: Invocation) -> None:
    argv = command.after_options(GLOBAL_OPTIONS)
    if not argv:
        return
    subcommand = Invocation(command.call, argv)
    if subcommand.is_dry_run or subcommand.has("-n --analyze"):
        return
    if subcommand.name == "push":
        _check_push(subcommand)
    elif loss := _local_loss(subcommand):
        place = command.call.locate(".")
        if not place or place.zone != TEMP:
            command.lose(rules.LOSE_HISTORY, loss)
    elif subcommand.name == "clean" and command.machine:
        command.lose(rules.LOSE_FILES, "delete the files that git does not track")


def _local_loss(command: Invocation) -> str | None:
    if command.name == "reflog" and command.args[:1] in (["expire"], ["delete"], ["drop"]):
        return "erase the reflog, by which lost commits are found"
    prunes_now = command.name == "gc" and {"now", "all"} & set(command.values("--prune"))
    if prunes_now or command.name == "prune":
        return "erase the commits that no branch holds, dropped stashes among them"
    if command.name in ("filter-repo", "filter-branch"):
        return "rewrite every commit of the repository"
    return None


def _check_push(push: Invocation) -> None:
    push.complete_options("--force --force-with-lease --delete --mirror --prune")
    remote, *refspecs = push.operands(PUSH_OPTIONS) or ["origin"]
    if push.has("--mirror --prune"):
        push.lose(rules.LOSE_HISTORY, f"overwrite or delete the branches of {remote}")
    elif push.has("--all --branches --tags") and push.has("-f --force --force-with-lease"):
        push.lose(rules.LOSE_HISTORY, f"overwrite every branch or tag of {remote}")
    elif refspecs[:1] == ["tag"]:
        refspecs = [f"refs/tags/{name}" for name in refspecs[1:]]
    for refspec in refspecs or ["HEAD"]:
        _check_refspec(push, remote, refspec)


def _check_refspec(push: Invocation, remote: str, refspec: str) -> None:
    name = refspec.removeprefix("+").rpartition(":")[2].removeprefix("refs/heads/")
    if push.has("-d --delete") or refspec.removeprefix("+").startswith(":"):
        if _is_kept(push, name) or name.startswith(values.UNKNOWN):
            push.lose(rules.LOSE_HISTORY, f"delete {remote}/{name}")
        return
    if name in ("HEAD", "@") or name.startswith((values.UNKNOWN, values.NAME)):
        name = _current_branch(push)
    if _is_forced(push, refspec) or (push.has("--force-with-lease") and _is_kept(push, name)):
        push.lose(rules.LOSE_HISTORY, f"overwrite {remote}/{name}")


def _is_forced(push: Invocation, refspec: str) -> bool:
    return push.has("-f --force") or refspec.startswith("+")


def _is_kept(command: Invocation, name: str) -> bool:
    return is_shared(command, name) or _is_tag(command, name)


def is_shared(command: Invocation, branch: str) -> bool:
    """Whether others build on the branch: it has such a name, or is the remote's default."""
    if branch in SHARED_BRANCHES or branch.startswith(SHARED_FOLDERS) or "*" in branch:
        return True
    folder = _git_folder(command)
    default = folder and repository.first_line(f"{folder}/refs/remotes/origin/HEAD")
    return default == f"ref: refs/remotes/origin/{branch}"


def _is_tag(command: Invocation, name: str) -> bool:
    if name.startswith(("refs/tags/", "tags/")) or re.fullmatch(VERSION, name):
        return True
    folder = _git_folder(command)
    if not folder:
        return False
    packed = inputs.file_text(command.call, f"{folder}/packed-refs")
    return os.path.isfile(f"{folder}/refs/tags/{name}") or f" refs/tags/{name}\n" in packed


def _current_branch(command: Invocation) -> str:
    """The branch that an earlier part switches to, or else the one that is checked out."""
    for earlier in inputs.earlier_calls(command.call):
        if earlier.name == "git" and earlier.verbs in (["checkout"], ["switch"]):
            switch = Invocation(earlier, ["git", *earlier.args])
            names = switch.values("-b -B -c -C") or switch.words
            if len(names) == 1 and not switch.has("--"):
                return names[0]
    checkout = _checkout(command)
    head = checkout and repository.first_line(f"{repository.git_dir(checkout)}/HEAD")
    if head and head.startswith("ref: refs/heads/"):
        return head.removeprefix("ref: refs/heads/")
    return "HEAD"


def _checkout(command: Invocation) -> str | None:
    place = command.call.locate(".")
    return repository.root(place.real) if place and not command.machine else None


def _git_folder(command: Invocation) -> str | None:
    checkout = _checkout(command)
    return checkout and repository.common_dir(checkout)
