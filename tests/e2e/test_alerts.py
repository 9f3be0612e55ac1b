"""Alerts from the real client, and speech from the real espeak-ng."""

import array
import re
import shutil
import sys
import wave
from pathlib import Path

import pytest

from bellhop.base import files, paths
from bellhop.notify import banner
from tests.e2e.client import TOOLS, Terminal, wait_for
from tests.e2e.model import Messages, blocks, call, follow_prompt
from tests.e2e.test_judge import is_for_judge
from tests.e2e.test_jxa import type_check
from tests.support import ROOT, configure, fake_program

pytestmark = pytest.mark.e2e

OPTIONS = [{"label": name, "description": name} for name in ("Postgres", "SQLite")]
QUESTION = call(
    "AskUserQuestion",
    questions=[
        {"question": "Which one?", "header": "DB", "options": OPTIONS, "multiSelect": False}
    ],
)
MANUAL = ("--permission-mode", "manual")


def read(path):
    return files.read_text(str(path))


def logged():
    return read(paths.hooks_file("debug.log"))


@pytest.fixture
def banners(client):
    """The headlines that notify-send was given, which keeps the real desktop out of the test."""
    fake_program(client.stand_ins, "notify-send", 'echo "$3" >>"$HOME/banners"')
    return lambda: read(client.home / "banners").splitlines()


@pytest.fixture
def recording(client):
    """The real espeak-ng, writing to a file. Returns the seconds of sound in it."""
    file = client.home / "speech.wav"
    fake_program(
        client.stand_ins,
        "espeak-ng",
        f'{shutil.which("espeak-ng")} -w "{file}" "$@" && touch "$HOME/spoke"',
    )

    def seconds():
        wait_for((client.home / "spoke").exists, explain=logged)
        with wave.open(str(file)) as audio:
            samples = array.array("h", audio.readframes(audio.getnframes()))
            assert max(samples) > 5000
            return len(samples) / audio.getframerate()

    return seconds


def open_outside_tmux(client, *flags, plugins=("alerts",), **variables):
    """Presence is then unknown. Returns the terminal, and a reader of its notifications."""
    argv = [TOOLS / "claude", *flags, *(f"--plugin-dir={ROOT}/plugins/{name}" for name in plugins)]
    settings = [f"{name}={value}" for name, value in variables.items()]
    terminal = Terminal(client, ["-u", "TMUX", "-u", "TERM_PROGRAM", *settings, *argv], 120, 40)
    client.terminals.append(terminal)
    terminal.wait_for("❯")
    terminal.tmux("pipe-pane", f"cat >'{client.home}/output'")
    return terminal, lambda: re.findall(
        r"\x1b]((?:9|99|777);(?!4;).*?)[\a\x1b]", read(client.home / "output")
    )


def test_fault_15_one_question_gives_exactly_one_alert(client, banners, recording):
    configure(voice={"enabled": True}, alerts={"short_turn_seconds": 600})
    client.settings(
        hooks={
            "Notification": [{"hooks": [{"type": "command", "command": 'touch "$HOME/notified"'}]}]
        }
    )
    terminal, _ = open_outside_tmux(client)
    terminal.submit(QUESTION)
    assert recording() > 0.8
    wait_for((client.home / "notified").exists)
    wait_for(lambda: not list(client.home.glob(".claude/hooks/bellhop/state/alerts-request-*")))
    assert "Which one?" in terminal.screen()
    terminal.press("Enter")
    terminal.wait_for("All done.")
    assert "Postgres" in str(client.model.tool_results())
    assert banners() == ["app (main) has a question"]
    assert re.findall(r"\talert\t(.*)", logged()) == ["by banner, voice: app (main) has a question"]


@pytest.mark.parametrize(
    ("variable", "expected"),
    [
        (
            {"LC_TERMINAL": "iTerm2"},
            [
                "9;Claude: app (main) has a question. Which one?",
                "9;Claude: app (main) has finished. All done.",
            ],
        ),
        (
            {"TERM": "xterm-ghostty"},
            [
                "777;notify;app (main) has a question;Which one?",
                "777;notify;app (main) has finished;All done.",
            ],
        ),
    ],
)
def test_fault_17_over_ssh_the_terminal_notifies(client, banners, variable, expected):
    configure(alerts={"short_turn_seconds": 0})
    client.settings(preferredNotifChannel="notifications_disabled")
    terminal, notifications = open_outside_tmux(client, SSH_CONNECTION="yes", **variable)
    terminal.submit(QUESTION)
    wait_for(notifications, explain=logged)
    wait_for(lambda: not list(client.home.glob(".claude/hooks/bellhop/state/alerts-request-*")))
    terminal.press("Enter")
    wait_for(lambda: len(notifications()) > 1, explain=logged)
    assert (notifications(), banners()) == (expected, [])


def test_a_call_that_the_judge_approves_is_quiet_and_the_end_of_the_turn_is_not(client, banners):
    def approve(request):
        if is_for_judge(request) and "tool_result" not in str(request["messages"]):
            return {
                "type": "tool_use",
                "name": "StructuredOutput",
                "input": {"answer": "allow", "reason": "Fine."},
            }
        return follow_prompt(request)

    client.model.script = approve
    configure(alerts={"short_turn_seconds": 0})
    fake_program(client.stand_ins, "frob", "true")
    plugins = ("alerts", "smart-permissions", "interactive-notifications", "gh-ci-status", "time")
    terminal, _ = open_outside_tmux(client, *MANUAL, plugins=plugins)
    terminal.submit(call("Bash", command="frob it"))
    wait_for(lambda: banners() and "quiet" in logged(), explain=logged)
    assert banners() == ["app (main) has finished"]


def test_fault_16_finished_waits_for_background_work(client, banners):
    configure(alerts={"short_turn_seconds": 0})
    terminal, _ = open_outside_tmux(client, *MANUAL, "--allowedTools", "Bash")
    terminal.submit(
        call("Bash", command="until test -e gate; do sleep 0.1; done", run_in_background=True)
    )
    state = client.home / ".claude/hooks/bellhop/state"
    wait_for(
        lambda: any(
            re.search(r'"tasks": ?{"', read(file)) for file in state.glob("alerts-turn-*.json")
        )
    )
    assert banners() == []
    client.model.script = lambda request: {"type": "text", "text": "All done."}
    (client.project / "gate").touch()
    assert wait_for(banners, explain=logged) == ["app (main) has finished"]


def test_a_server_holds_no_later_turn_and_a_late_banner_reaches_the_terminal(client):
    configure(alerts={"short_turn_seconds": 0})
    variables = {"SSH_CONNECTION": "yes", "LC_TERMINAL": "iTerm2"}
    flags = (*MANUAL, "--allowedTools", "Bash")
    terminal, notifications = open_outside_tmux(client, *flags, **variables)
    late = (
        "from bellhop.notify import alert, banner; banner.write_to_clients_terminal(alert.SAMPLE)"
    )
    terminal.submit(call("Bash", command="sleep 600", run_in_background=True))
    terminal.wait_for("All done.")
    terminal.submit("Something else")
    assert wait_for(notifications, explain=logged) == [
        "9;Claude: app (main) has finished. All done."
    ]
    (session,) = client.home.glob(".claude/sessions/*.json")
    client.run(
        sys.executable, "-c", late, env=client.env | variables | {"CLAUDE_PID": session.stem}
    )
    wait_for(lambda: "A sample project has finished" in notifications()[-1])


def test_a_refusal_by_auto_mode_and_an_api_error_reach_the_terminal(client, monkeypatch):
    def refuse(handler):
        handler.rfile.read(int(handler.headers["Content-Length"]))
        handler.send_error(400)

    configure(alerts={"short_turn_seconds": 600})
    # The client then asks the scripted model to judge each call, and refuses for want of a verdict.
    variables = {"CLAUDE_CODE_AUTO_MODE_SERVER": "0", "SSH_CONNECTION": "yes"}
    terminal, notifications = open_outside_tmux(client, "--permission-mode", "auto", **variables)
    terminal.submit(call("Bash", command="python3 -c 'print(1)'"))
    terminal.wait_for("All done.")
    monkeypatch.setattr(Messages, "do_POST", refuse)
    terminal.submit("Again")
    wait_for(lambda: len(notifications()) > 1, explain=logged)
    headlines = [sequence.removeprefix("9;Claude: ").split(".")[0] for sequence in notifications()]
    assert headlines == ["Auto mode refused a call in app (main)", "app (main) stopped on an error"]


def test_claude_p_is_quiet(client, banners):
    configure(alerts={"short_turn_seconds": 0})
    client.ask(call("Bash", command="touch file"), "--plugin-dir", ROOT / "plugins/alerts")
    assert (banners(), logged()) == ([], "")
    assert not list(client.home.glob(".claude/hooks/bellhop/state/alerts-*"))


def test_espeak_lists_voices_follows_the_rate_and_falls_back(client, recording):
    def run(*args):
        return client.run(ROOT / "bin/bellhop", *args, check=True).stdout

    assert re.search(r"(?m)^en-gb +English \(Great Britain\)$", run("voice", "list", "english"))
    run("voice", "try", "en-gb", "--rate", 100)
    slow = recording()
    run("voice", "try", "en-gb", "--rate", 300)
    assert 0.5 < recording() < slow / 2
    configure(voice={"name": "Alex"})
    (client.home / "spoke").unlink()
    assert "system's voice was used" in run("try", "voice")
    assert recording() > 1


@pytest.mark.parametrize("option", ["withTitle", "withTitel"])
def test_the_macos_banner_script_type_checks_unless_misspelt(tmp_path, option):
    done = type_check(tmp_path, Path(banner.SCRIPT).read_text().replace("withTitle", option))
    assert (done.returncode == 0) == (option == "withTitle"), done.stdout


def test_the_slash_commands_name_a_command_line_that_runs(client):
    terminal = client.open(plugins=["alerts"])

    def said():
        messages = (message for request in client.model.requests for message in request["messages"])
        return "".join(block.get("text", "") for message in messages for block in blocks(message))

    def told(command, pattern):
        terminal.submit(f"/alerts:{command}")
        return client.run(
            "sh", "-c", wait_for(lambda: re.search(pattern, said()), explain=terminal.screen)[0]
        )

    assert "Voice is off" in told("voice quietly", r'"\S+ bellhop voice').stdout
    assert "your own terminal" in told("slack-setup now", r'"\S+ bellhop slack setup').stderr
    assert "Slack is not set up" in told("slack-send Hello", r'"\S+ bellhop slack send -').stderr
