"""`bellhop sessions` and `bellhop next`, with three real clients in a real tmux."""

import json
import os
import pty
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest

from tests.e2e.client import TMUX, TOOLS, wait_for
from tests.e2e.model import call
from tests.support import ROOT, fake_program

pytestmark = pytest.mark.e2e

FLAGS = ("--permission-mode", "manual", "--plugin-dir", str(ROOT / "plugins/alerts"))


@contextmanager
def attached(terminal, **variables):
    """A tmux client on a terminal of its own, as the user's would be."""
    ours, theirs = pty.openpty()

    def drain():
        with suppress(OSError):
            while os.read(ours, 65536):
                pass

    argv = [TMUX, "-S", f"{terminal.folder}/tmux", "attach", "-t", "0"]
    env = terminal.client.env | variables
    viewer = subprocess.Popen(argv, env=env, stdin=theirs, stdout=theirs, start_new_session=True)
    os.close(theirs)
    reader = threading.Thread(target=drain, daemon=True)
    reader.start()
    try:
        wait_for(lambda: terminal.tmux("list-clients"))
        yield
    finally:
        viewer.terminate()
        viewer.wait()
        wait_for(lambda: not terminal.tmux("list-clients"))
        os.close(ours)


def test_next_lands_in_the_pane_of_three_that_has_waited_longest(client):
    fake_program(client.stand_ins, "notify-send", "true")
    fake_program(client.stand_ins, "open", 'echo "$@" >"$HOME/opened"')
    terminal = client.open(*FLAGS)
    claude = ("env", TOOLS / "claude", *FLAGS)
    terminal.tmux("new-session", "-d", "-s", "work", "-x", 120, "-y", 80, *claude)
    terminal.tmux("split-window", "-d", "-t", "%1", *claude, "--name", "cart")
    terminal.tmux("new-window", "-t", "work:", "cat")

    def bellhop(*args):
        return client.run(ROOT / "bin/bellhop", *args, check=True).stdout

    def listed():
        return json.loads(bellhop("sessions", "--json"))

    def wait_in(pane, words):
        wait_for(lambda: words in terminal.tmux("capture-pane", "-p", "-t", pane))

    def ask_in(pane, command):
        wait_in(pane, "❯")
        terminal.press("-t", pane, "-l", "--", call("Bash", command=command))
        wait_in(pane, command)

        def has_asked():
            if command in str(listed()):
                return True
            if command not in str(client.model.requests):  # An early Enter is taken for a paste.
                terminal.press("-t", pane, "C-m")
            return False

        wait_for(has_asked, explain=lambda: terminal.tmux("capture-pane", "-p", "-t", pane))

    def shown():
        return terminal.tmux("list-clients", "-F", "#{pane_id}").strip()

    ask_in("%2", "touch first")
    ask_in("%1", "touch second")
    wait_for(lambda: [each["status"] for each in listed()] == ["waiting", "waiting", "idle"])
    assert [(each["name"], each["wants"], each["terminal"]) for each in listed()] == [
        ("cart", "Bash: touch first", "tmux work:0.1"),
        ("app (main) #2", "Bash: touch second", "tmux work:0.0"),
        ("app (main)", "", "tmux 0:0.0"),
    ]
    with attached(terminal, __CFBundleIdentifier="com.mitchellh.ghostty"):
        assert shown() == "%0"
        assert "cart has waited" in bellhop("next")
        assert shown() == "%2"
        assert (client.home / "opened").read_text() == "-b com.mitchellh.ghostty\n"
        terminal.press("-t", "%2", "Enter")
        wait_in("%2", "All done.")
        bellhop("next")
        assert shown() == "%1"
    assert "attach -t %1" in bellhop("next")


def test_presence_goes_by_the_terminal_that_is_attached_now(client):
    terminal = client.open()
    in_pane = client.env | {"TMUX": f"{terminal.folder}/tmux,1,0", "TMUX_PANE": "%0"}
    ask = "from bellhop.presence import probes; print(probes.over_ssh())"

    def over_ssh(**first):
        return client.run(sys.executable, "-c", ask, env=in_pane | first).stdout.strip()

    with attached(terminal, SSH_CONNECTION="1 2 3 4"):
        assert over_ssh() == "True"
    with attached(terminal):
        assert over_ssh(SSH_CONNECTION="1 2 3 4") == "False"
