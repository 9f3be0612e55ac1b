"""Drives the real client, with its own home, a bare environment, a dummy key and a local model."""

import json
import shutil
import subprocess
import tempfile
import time

from tests.support import ROOT

TOOLS = ROOT / ".tools/bin"
KEY = "sk-ant-not-a-real-key-0000000000000000"
TMUX = shutil.which("tmux")


def wait_for(condition, seconds=30, explain=lambda: ""):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s\n{explain()}"
        time.sleep(0.05)
    return value


class Client:
    def __init__(self, home, model):
        self.home, self.model = home, model
        self.project = home / "work/app"
        self.stand_ins = home / "stand-ins"  # First on PATH, for fake programs.
        self.terminals = []
        self.project.mkdir(parents=True)
        (home / ".claude").mkdir(exist_ok=True)
        self.env = {
            "HOME": str(home),
            "PATH": f"{self.stand_ins}:{TOOLS}:/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "xterm-256color",
            "ANTHROPIC_API_KEY": KEY,
            "ANTHROPIC_BASE_URL": model.url,
            "HTTPS_PROXY": model.url,  # It refuses, so nothing leaves the machine.
            "NO_PROXY": "127.0.0.1",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }
        onboarded = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [KEY[-20:]]},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}},
        }
        (home / ".claude.json").write_text(json.dumps(onboarded))
        self.run("git", "init", "-q", "-b", "main")

    def run(self, *argv, **options):
        """Runs any program in the project, with the client's environment."""
        options = {"cwd": self.project, "env": self.env, "input": "", "timeout": 120} | options
        return subprocess.run(
            [str(word) for word in argv], capture_output=True, text=True, **options
        )

    def settings(self, **values):
        file = self.home / ".claude/settings.json"
        file.write_text(
            json.dumps((json.loads(file.read_text()) if file.exists() else {}) | values)
        )

    def ask(self, prompt, *flags):
        """One turn under `claude -p`. Returns the last tool result that the model saw."""
        self.model.requests.clear()
        done = self.run("claude", "-p", *flags, input=prompt)
        assert self.model.tool_results(), done.stdout + done.stderr
        return self.model.tool_results()[-1]

    def open(self, *flags, plugins=(), columns=120, rows=40):
        """The interactive client in tmux, with the named plugins loaded from this checkout."""
        loads = [
            word for name in plugins for word in ("--plugin-dir", str(ROOT / "plugins" / name))
        ]
        self.terminals.append(
            Terminal(self, [str(TOOLS / "claude"), *loads, *flags], columns, rows)
        )
        self.terminals[-1].wait_for("❯")
        return self.terminals[-1]


class Terminal:
    def __init__(self, client, argv, columns, rows):
        self.client = client
        self.folder = tempfile.mkdtemp()  # A socket's path must be short.
        self.tmux("new-session", "-d", "-x", columns, "-y", rows, "env", *argv)

    def tmux(self, *args):
        return self.client.run(
            TMUX, "-u", "-f", "/dev/null", "-S", f"{self.folder}/tmux", *args
        ).stdout

    def screen(self, colour=False):
        return self.tmux("capture-pane", "-p", *(["-e"] if colour else []))

    def wait_for(self, text, seconds=30):
        wait_for(lambda: text in self.screen(), seconds, self.screen)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def submit(self, text):
        before = self.screen()
        self.tmux("send-keys", "-l", "--", text)
        wait_for(lambda: self.screen() != before, explain=self.screen)
        time.sleep(0.5)  # An Enter that comes with the text counts as part of a paste.
        self.press("Enter")

    def resize(self, columns, rows=40):
        self.tmux("resize-window", "-x", columns, "-y", rows)

    def close(self):
        self.tmux("kill-server")
        shutil.rmtree(self.folder, ignore_errors=True)
