"""Sessions on a simulated clock."""

import os
import subprocess
import time

from bellhop.base import ci_summary
from bellhop.ci import hook
from bellhop.ci.github.gh import GitHub
from bellhop.ci.mod.child import TICK_SECONDS
from bellhop.ci.mod.session import BandSession, BandView
from bellhop.client.event import Event
from tests.support import payload


class Clock:
    def __init__(self):
        self.now = float(int(time.time()))

    def run(self, seconds, *screens):
        """The sessions take turns, so each also waits for the others' gh: slower than real life."""
        end = self.now + seconds
        while self.now < end:
            for screen in screens:
                screen.session.refresh()
            for screen in screens:
                screen.session.draw()
            self.now += TICK_SECONDS


class Screen:
    """A session, and what its shim was sent."""

    def __init__(self, folder, name="one"):
        self.messages = []
        self.session = BandSession(
            BandView(name, str(folder), 100, 20), self.messages.append, GitHub()
        )

    def change(self, **view):
        self.session.view = self.session.view._replace(**view)

    def sent(self, kind):
        return [message[kind] for message in self.messages if kind in message]

    def text(self, site="band"):
        return "\n".join(text_of(line).rstrip() for line in self.session.drawn[site])

    def toasts(self):
        return [toast["text"].removeprefix("acme/app: ") for toast in self.sent("toast")]


def text_of(node):
    return node if isinstance(node, str) else "".join(map(text_of, node["children"]))


def git(folder, *args):
    person = {
        f"GIT_{role}_{key}": "me" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")
    }
    env = os.environ | person | {"GIT_COMMITTER_DATE": f"{int(time.time())} +0000"}
    words = ["git", "-C", str(folder), *map(str, args)]
    return subprocess.run(words, env=env, check=True, capture_output=True, text=True).stdout.strip()


def ran(command, folder, session="one", tool="Bash"):
    """Tells the hook that Claude ran `command`. Nothing is run."""
    call = {"tool_name": tool, "tool_input": {"command": command}}
    event = payload("PostToolUseFailure.Bash", session_id=session, cwd=str(folder), **call)
    hook.handle(Event(event))


def summary(folder, branch):
    """What the status line would read: the pull request, the result and whether it is stale."""
    found = ci_summary.read(str(folder), branch)
    return found and (found.pr, found.result, found.stale)


def push(folder, session="one"):
    """Claude commits and pushes. Returns the commit."""
    git(folder, "commit", "--allow-empty", "-m", "More")
    git(folder, "push", "-q", "origin", "HEAD")
    ran("git push", folder, session)
    return git(folder, "rev-parse", "HEAD")
