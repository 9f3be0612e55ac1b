"""Real zenity under Xvfb, worked with xdotool.

BELLHOP_TEST_SCREENSHOTS names a folder for pictures of it.
"""

import json
import os
import re
import subprocess
import sys
import time

import pytest

from tests.e2e.client import wait_for
from tests.support import ROOT, payload

pytestmark = [
    pytest.mark.e2e,
    pytest.mark.skipif(sys.platform != "linux", reason="zenity is the back end for Linux"),
]

SCREEN_WIDTH, SCREEN_HEIGHT = 1280, 800
BUTTON_WIDTH = 120


class Desktop:
    def __init__(self, name):
        self.name, self.hook, self.window, self.seen = name, None, None, 0

    def xdotool(self, *args):
        return subprocess.run(["xdotool", *map(str, args)], capture_output=True, text=True).stdout

    def send(self, event):
        self.hook = subprocess.Popen(
            [ROOT / "bin/dialog"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.hook.stdin.write(json.dumps(event))
        self.hook.stdin.close()

    def new_window(self):
        """Window ids are reused, so each is known by its process."""
        for window in self.xdotool(
            "search", "--onlyvisible", "--name", "^Claude Code: app$"
        ).split():
            if (found := (window, self.xdotool("getwindowpid", window))) != self.window and found[
                1
            ]:
                return found
        return None

    def next(self):
        self.window = wait_for(self.new_window)
        time.sleep(1)  # A window is mapped before it is laid out.
        geometry = dict(
            line.split("=")
            for line in self.xdotool("getwindowgeometry", "--shell", self.window[0]).split()
        )
        self.width, self.height = int(geometry["WIDTH"]), int(geometry["HEIGHT"])
        assert self.width <= SCREEN_WIDTH and self.height <= SCREEN_HEIGHT
        self.xdotool("windowfocus", "--sync", self.window[0])
        self.seen += 1
        if folder := os.environ.get("BELLHOP_TEST_SCREENSHOTS"):
            subprocess.run(
                ["import", "-window", self.window[0], f"{folder}/{self.name}-{self.seen}.png"],
                check=True,
            )
        return self

    def press(self, from_right):
        self.click(self.width - 50 - BUTTON_WIDTH * from_right, self.height - 22)

    def click(self, x, y):
        self.xdotool(
            "mousemove", "--window", self.window[0], x, y, "sleep", 0.1, "click", 1, "sleep", 0.2
        )

    def tick(self, *rows, lines=1):
        """Ticks rows of a list that stands under so many lines of text, and presses OK."""
        for row in rows:
            self.click(25, 29 + 17 * lines + 23 * row)
        self.press(0)

    def type(self, text):
        self.xdotool("type", "--delay", 50, "--", text)
        self.xdotool("key", "Return")

    def decision(self):
        assert self.hook.wait(30) == 0
        printed = self.hook.stdout.read()
        return json.loads(printed)["hookSpecificOutput"]["decision"] if printed else None


@pytest.fixture
def desktop(request, monkeypatch):
    argv = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        f"{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24",
    ]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv(
            "LANG", "C"
        )  # The locale in which zenity would refuse the label "More…".
        desktop = Desktop(
            re.sub(r"\W", "_", request.node.name)
        )  # ImageMagick reads brackets in a name as options.
        yield desktop
        if desktop.hook:
            desktop.hook.terminate()
            desktop.hook.wait()
        server.terminate()


def test_allow_once_with_the_longest_command_on_screen(desktop):
    command = 'frob <b>"a_b" \\n \u202e 🎉\n' + "W" * 1000
    desktop.send(payload("PermissionRequest.Bash", tool_input={"command": command}))
    desktop.next().press(2)
    assert desktop.decision() == {"behavior": "allow"}


def test_deny_an_edit(desktop):
    desktop.send(payload("PermissionRequest.Edit"))
    desktop.next().press(0)
    assert desktop.decision()["behavior"] == "deny"


def test_deny_with_a_note(desktop):
    desktop.send(payload("PermissionRequest.WebFetch"))
    desktop.next().press(1)
    desktop.next().tick(0)
    desktop.next().type('-use "pnpm" \\n')
    assert desktop.decision()["message"].endswith('Their note: -use "pnpm" \\n')


def test_always_allow(desktop):
    event = payload("PermissionRequest.Bash")
    desktop.send(event)
    desktop.next().xdotool("key", "Escape")
    desktop.next()
    time.sleep(2)
    desktop.tick(1)
    assert desktop.decision() == {
        "behavior": "allow",
        "updatedPermissions": event["permission_suggestions"],
    }


@pytest.mark.parametrize("key", ["Return", "space"])
def test_stray_keys_approve_nothing(desktop, key):
    desktop.send(payload("PermissionRequest.Bash"))
    desktop.next().xdotool("key", key)
    desktop.next().xdotool("key", key, key)
    time.sleep(1)
    desktop.hook.terminate()
    assert desktop.decision() is None


def test_a_multiple_choice(desktop):
    desktop.send(payload("PermissionRequest.AskUserQuestion.multi"))
    desktop.next()
    time.sleep(2)
    desktop.tick(0, 2, lines=5)
    assert desktop.decision()["updatedInput"]["answers"] == {
        "Which checks should run?": 'Lint, "Tests, slow"'
    }


def test_a_wordy_question_fits_the_screen(desktop):
    about = "Keeps old_rows & <new> ones, but is slower on big tables. " * 9
    options = [
        {"label": f"Way {number} (recommended)", "description": about} for number in range(4)
    ]
    question = {
        "question": "How should we move the users table? " * 30,
        "options": options,
        "multiSelect": True,
    }
    desktop.send(
        payload("PermissionRequest.AskUserQuestion.multi", tool_input={"questions": [question]})
    )
    desktop.next().xdotool("key", "Escape")
    assert desktop.decision() is None


def test_a_long_plan_is_read_and_approved(desktop):
    plan = {
        "plan": "# Add a greeting\n\n"
        + "".join(f"{step}. Edit main.py 🎉\n" for step in range(1, 80))
    }
    desktop.send(payload("PermissionRequest.ExitPlanMode", tool_input=plan))
    desktop.next().press(0)
    desktop.next().press(0)
    desktop.next().press(2)
    assert desktop.decision() == {"behavior": "allow", "updatedInput": plan}
