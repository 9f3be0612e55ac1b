"""Finds protected files that live under another name, as they do in a dotfiles repository."""

import os

from bellhop.base import paths, repository
from bellhop.guard.paths import git_config
from bellhop.guard.paths.spelling import fold

# The folders that hold protected names, from the home folder and from the project.
IN_HOME = ". .config .ssh .gnupg .aws .kube .docker .cargo .config/gh".split()
IN_PROJECT = (".", ".claude")
IN_CLAUDE_DIR = (".", "hooks", "hooks/bellhop")
GIT_HOOKS = """
    applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg
    commit-msg post-commit pre-rebase post-checkout post-merge pre-push pre-receive update
    proc-receive post-receive post-update reference-transaction push-to-checkout pre-auto-gc
    post-rewrite sendemail-validate fsmonitor-watchman post-index-change
""".split()


def to_protected_names(home: str, project: str | None) -> list[tuple[str, str]]:
    """Pairs of a target and the link to it, both folded."""
    folders = [os.path.join(home, name) for name in IN_HOME]
    if project:
        folders += [os.path.join(project, name) for name in IN_PROJECT]
    found = [(target, fold(link)) for folder in folders for target, link in _links_in(folder)]
    # Whatever the client's folder is called here, the tables know it as `.claude`.
    claude_dir = paths.claude_dir()
    for name in IN_CLAUDE_DIR:
        for target, link in _links_in(os.path.join(claude_dir, name)):
            found.append((target, fold("/.claude" + link.removeprefix(claude_dir))))
    return found


def hook_paths(checkout: str, home: str) -> list[str]:
    """The folders that git runs a checkout's hooks from, and what their links lead to. Folded."""
    folders = [os.path.join(repository.common_dir(checkout), "hooks")]
    for value in git_config.values(checkout, home, "hookspath"):
        folders.append(os.path.join(checkout, os.path.expanduser(value)))
    found = [target for folder in folders for target, _ in _links_in(folder)]
    for folder in folders:
        real = fold(os.path.realpath(folder))
        if "hook" in os.path.basename(folder.rstrip("/")).lower():
            found.append(real)
        else:  # A folder such as `scripts` holds much else.
            found += [os.path.join(real, name) for name in GIT_HOOKS]
    return found


def _links_in(folder: str) -> list[tuple[str, str]]:
    try:
        with os.scandir(os.path.normpath(folder)) as entries:
            found = [entry.path for entry in entries if entry.is_symlink()]
        return [(fold(os.path.realpath(link)), link) for link in found]
    except OSError:
        return []
