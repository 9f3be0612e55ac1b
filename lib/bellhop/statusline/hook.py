"""The status line's entry: starts git, and draws the line while git runs.

The client runs this after every reply, and nearly all of its time goes into starting. So nothing
that it imports may import `typing`, `re` or `json`.
"""

from bellhop.client.event import Event
from bellhop.client.status import StatusInput
from bellhop.statusline.git_state import GitReading


def handle(event: Event) -> str:
    status = StatusInput(event)
    git = GitReading(status.folder)
    try:
        # This takes as long as git does in a small repository, which saves an eighth of the run.
        from bellhop.statusline import line

        return line.for_session(status, git)
    finally:
        git.stop()
