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
    if not session.folder:
        return _name(session.own_name, event.project_dir)
    return of_session(session)


def of_session(session: Session) -> str:
    """Of running sessions that would share a name, the second to start is `shop (main) #2`."""
    name = _name(session.own_name, session.folder)
    namesakes = [
        other
        for other in sessions.running()
        if (other.started_at, other.pid) < (session.started_at, session.pid)
        and _name(other.own_name, other.folder) == name
    ]
    if namesakes:
        return f"{name} #{len(namesakes) + 1}"
    return name


def _name(own_name: str, folder: str) -> str:
    if own_name.strip():
        return text.one_line(own_name, LIMIT)
    project = text.one_line(_project(folder), LIMIT)
    if branch := _branch(folder):
        return f"{project} ({text.one_line(branch, LIMIT)})"
    return project


def _project(folder: str) -> str:
    """A worktree inside its project, as `claude --worktree` makes, is named only for its branch."""
    if checkout := repository.root(folder):
        main = repository.main_checkout(checkout)
        if checkout.startswith(f"{main}/"):
            folder = main
    return os.path.basename(folder.rstrip("/")) or "/"


def _branch(folder: str) -> str:
    """The start of the commit's id on a detached HEAD, and empty outside a repository."""
    if not (checkout := repository.root(folder)):
        return ""
    head = repository.first_line(os.path.join(repository.git_dir(checkout), "HEAD"))
    if head == f"{BRANCHES}.invalid":  # With reftables, only git knows the branch.
        return os.fsdecode(git.run(checkout, "branch", "--show-current", seconds=1) or b"").strip()
    return head.removeprefix(BRANCHES) if head.startswith(BRANCHES) else head[:7]
