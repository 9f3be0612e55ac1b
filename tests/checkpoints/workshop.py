"""A scratch project, and a session that runs the tests' own commands in it, between the hooks."""

import json
import os
import subprocess
from pathlib import Path

from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.guard.hook import handle
from tests.support import bellhop

GIT_CONFIG = """[user]
name = Dev
email = dev@example.com
[init]
defaultBranch = main
[protocol "file"]
allow = always
[gc]
auto = 0
"""


def make_project(home):
    """A repository with one commit."""
    (home / ".gitconfig").write_text(GIT_CONFIG)
    project = home / "work/app"
    committed = {
        "a.txt": "a\n",
        "src/b.py": "b\n",
        ".gitignore": ".env\ndist\nnode_modules\ndata\n",
    }
    write(project, committed)
    shell(project, "git init -q && git add . && git commit -qm first")
    return project


def write(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def shell(folder, text, check=True, under=()):
    argv = [*under, "bash", "-c", text]
    done = subprocess.run(argv, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    assert not (check and done.returncode), (text, done.stderr)
    return done


def tree(folder):
    """Each path's mode and contents, outside git's own folders."""
    found = {}
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in folders + files):
            if path.is_symlink():
                content = os.readlink(path)
            else:
                content = path.read_bytes() if path.is_file() else None
            found[str(path.relative_to(folder))] = (oct(path.lstat().st_mode), content)
        folders[:] = [name for name in folders if name != ".git"]
    return found


def undo(folder, *args, input=None):
    earlier = os.getcwd()
    os.chdir(folder)
    try:
        result = bellhop("undo", *args, input=input)
    finally:
        os.chdir(earlier)
    if result.exception and not isinstance(result.exception, SystemExit):
        raise result.exception
    return result.output


def listed(folder):
    return json.loads(undo(folder, "--list", "--json"))


class Session:
    def __init__(self, cwd, name="one", mode="bypassPermissions"):
        self.cwd, self.name, self.mode = cwd, name, mode
        self.count = 0

    def event(self, name, tool="Bash", **more):
        return {
            "hook_event_name": name,
            "session_id": self.name,
            "cwd": str(self.cwd),
            "permission_mode": self.mode,
            "tool_name": tool,
            "tool_input": self.input,
            "tool_use_id": f"call{self.count}",
        } | more

    def before(self, command=None, tool="Bash", **tool_input):
        """The guard's decision. Nothing is run."""
        self.count += 1
        self.input = tool_input | ({"command": command} if command else {})
        reply = handle(Event(self.event("PreToolUse", tool)))
        self.reason = replies.reason_in(reply)
        return replies.decision_in(reply)

    def after(self, failed=False, **more):
        """The line that the user is shown."""
        name = "PostToolUseFailure" if failed else "PostToolUse"
        return replies.message_in(handle(Event(self.event(name, **more))))

    def run(self, command):
        assert self.before(command) in ("pass", "allow"), self.reason
        return self.after(failed=bool(shell(self.cwd, command, check=False).returncode))
