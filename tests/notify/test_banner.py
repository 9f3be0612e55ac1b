import json
import random
import re

import pytest

from bellhop.base.errors import BellhopError
from bellhop.base.text import one_line
from bellhop.notify import banner
from bellhop.notify.alert import Alert
from tests.support import bellhop

ALERT = Alert("question", "app", "Which; one?")
NINE = "\x1b]9;Claude: app has a question. Which; one?\a"
GHOSTTY = "\x1b]777;notify;app has a question;Which, one?\a"


@pytest.fixture
def environment(monkeypatch):
    return lambda spelled: [monkeypatch.setenv(*pair.split("=")) for pair in spelled.split()]


@pytest.mark.parametrize(
    ("variables", "by_terminal", "sequence"),
    [
        ("TERM_PROGRAM=iTerm.app", True, NINE),
        ("TERM_PROGRAM=ghostty", True, GHOSTTY),
        ("TERM=xterm-kitty", True, "\x1b]99;;app has a question: Which; one?\a"),
        ("TERM_PROGRAM=Apple_Terminal", False, NINE + "\a"),
        ("TERM_PROGRAM=vscode LC_TERMINAL=iTerm2", False, NINE + "\a"),
        ("TERM_PROGRAM=tmux TMUX=yes LC_TERMINAL=iTerm2", False, NINE + "\a"),
        ("SSH_CONNECTION=yes LC_TERMINAL=iTerm2", True, NINE),
        ("SSH_CONNECTION=yes", True, NINE + "\a"),
        ("TERM_PROGRAM=ghostty ZELLIJ=0", False, GHOSTTY + "\a"),
        ("TERM=xterm-ghostty ZELLIJ=0 SSH_CONNECTION=yes", True, GHOSTTY + "\a"),
        ("TERM_PROGRAM=iTerm.app STY=1.tty", False, NINE + "\a"),
    ],
)
def test_the_terminal_is_preferred_where_it_can_notify(
    on_path, environment, variables, by_terminal, sequence
):
    on_path.add("osascript")
    environment(variables)
    assert (banner.prefers_terminal("auto"), banner.sequence(ALERT)) == (by_terminal, sequence)


@pytest.mark.parametrize("terminal", ["iTerm.app", "ghostty", "kitty"])
def test_no_text_can_end_the_sequence(environment, terminal):
    environment(f"TERM_PROGRAM={terminal}")
    chance = random.Random(17)
    pieces = ["\a", "\x1b\\", "\x1b]52;c;", "\x9c", "\x00", "\n", ";", "4", "é", "\ud800", "\u202e"]
    for _ in range(300):
        project, detail = (
            one_line("".join(chance.choices(pieces, k=chance.randrange(200)))) for _ in range(2)
        )
        inside = re.fullmatch("\x1b](.*)\a", banner.sequence(Alert("finished", project, detail)))[1]
        assert inside.isprintable() and len(inside) < 450


def test_osascript_gets_text_as_data(fp, on_path):
    on_path.update(("osascript", "notify-send"))
    fp.register(["osascript", fp.any()], occurrences=2)
    for detail in ('say "hi" \\', "-1 tests"):
        banner.show_on_desktop(ALERT._replace(detail=detail))
        *script, argument = fp.calls[-1]
        assert script == ["osascript", "-l", "JavaScript", banner.SCRIPT]
        assert json.loads(argument) == {"title": "app has a question", "body": detail}


def test_notify_send_gets_no_markup_and_no_options(fp, on_path):
    on_path.add("notify-send")
    fp.register(["notify-send", fp.any()])
    banner.show_on_desktop(Alert("finished", "-u", r"<b>a</b> & \n"))
    assert list(fp.calls[0])[-3:] == ["--", "-u has finished", r"&lt;b&gt;a&lt;/b&gt; &amp; \\n"]


def test_a_failing_program_is_named(fp, on_path):
    on_path.add("notify-send")
    fp.register(["notify-send", fp.any()], returncode=1, stderr="No session bus")
    with pytest.raises(BellhopError, match="notify-send failed: No session bus"):
        banner.show_on_desktop(ALERT)


def test_fault_12_the_trial_says_sent_and_names_the_remedy(fp, on_path):
    on_path.add("osascript")
    fp.register(["osascript", fp.any()])
    printed = bellhop("try", "banner").output
    assert printed.startswith("Sent a sample") and "works" not in printed
    assert "open Script Editor" in printed and "/config" not in printed


def test_the_trial_warns_where_the_client_sends_its_own_banner(fp, on_path, environment):
    on_path.add("osascript")
    fp.register(["osascript", fp.any()])
    environment("TERM_PROGRAM=iTerm.app")
    assert "/config" in bellhop("try", "banner").output


def test_the_trial_needs_a_terminal_where_there_is_no_desktop():
    assert "your own terminal" in str(bellhop("try", "banner").exception)


def test_banners_can_be_switched(desk):
    assert "are off" in bellhop("banner", "off").output
    desk.send("PermissionRequest.Bash")
    assert "through the terminal" in bellhop("banner", "terminal").output
    assert "has finished" in desk.send("Stop")["terminalSequence"]
    assert desk.banners == []
    assert json.loads(bellhop("banner", "on", "--json").output)["through"] == "notify-send"
    assert "Choose from" in str(bellhop("banner", "loud").exception)
