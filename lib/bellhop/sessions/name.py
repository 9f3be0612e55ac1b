"""Names a session for the user: by its own name if it has one, or else as `shop (main)`."""

import os

from bellhop.base import git, repository, text
from bellhop.client import sessions
from bellhop.client.event import Event
from bellhop.client.sessions import Session

LIMIT = 40  # For each of the name, the project and the branch.
BRANCHES = "ref: refs/heads/"


def of(event: Event) -> str:
    """The session that this hook runs in. The name is masked, and safe to show."""
    session = sessions.own()
    return _name(session.own_name, session.folder or event.project_dir)


def of_session(session: Session) -> str:
    return _name(session.own_name, session.folder)


def _name(own_name: str, folder: str) -> str:
    if own_name.strip():
        return text.one_line(own_name, LIMIT)
    project = text.one_line(os.path.basename(folder.rstrip("/")) or "/", LIMIT)
    if branch := _branch(folder):
        return f"{project} ({text.one_line(branch, LIMIT)})"
    return project


def _branch(folder: str) -> str:
    """The start of the commit's id on a detached HEAD, and empty outside a repository."""
    if not (checkout := repository.root(folder)):
        return ""
    head = repository.first_line(os.path.join(repository.git_dir(checkout), "HEAD"))
    if head == f"{BRANCHES}.invalid":  # With reftables, only git knows the branch.
        return os.fsdecode(git.run(checkout, "branch", "--show-current", seconds=1) or b"").strip()
    return head.removeprefix(BRANCHES) if head.startswith(BRANCHES) else head[:7]
