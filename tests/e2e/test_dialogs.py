"""Dialogs in the real client. Its tmux session is detached, so the user counts as away."""

import json
import time

import pytest

from bellhop.base import files
from tests.dialog.mac import Mac, is_running
from tests.e2e.client import wait_for
from tests.e2e.model import blocks, call
from tests.support import configure, fake_program, payload

pytestmark = pytest.mark.e2e

MORE = {"key": "Escape"}
UNHURRIED = 3


@pytest.fixture
def mac(client):
    fake_program(client.stand_ins, "frob", 'echo "frobbed $1"; sleep "${2:-0}"')
    return Mac(client.home)


def start(client, prompt, mode="manual"):
    terminal = client.open("--permission-mode", mode, plugins=["interactive-notifications"])
    terminal.submit(prompt)
    return terminal


def result(terminal, number=1):
    model = terminal.client.model
    wait_for(lambda: len(model.tool_results()) >= number, explain=terminal.screen)
    return model.tool_results()[number - 1]


def test_allow_once(client, mac):
    mac.user_will({"press": "Allow once"})
    assert result(start(client, call("Bash", command="frob it")))["content"] == "frobbed it"
    assert "Session: app (main)\nYou asked: USE-TOOL" in mac.windows()[0]["text"]
    assert not (client.project / ".claude/settings.local.json").exists()


def test_always_allow_saves_the_rule_shown_and_keeps_the_mode(client, mac):
    mac.user_will(
        MORE, {"pick": ["Always allow — Bash(frob it *) in this project"], "wait": UNHURRIED}
    )
    terminal = start(client, call("Bash", command="frob it"))
    terminal.wait_for("All done.")
    saved = json.loads((client.project / ".claude/settings.local.json").read_text())
    assert saved == {"permissions": {"allow": ["Bash(frob it *)"]}}
    terminal.submit(call("Bash", command="frob it 0"))
    assert result(terminal, 2)["content"] == "frobbed it"
    assert len(mac.windows()) == 2
    terminal.wait_for("manual mode on")


def test_deny_with_a_note(client, mac):
    mac.user_will(MORE, {"pick": ["Deny with a note"]}, {"type": 'use "pnpm" 🎉', "key": "Return"})
    denied = result(start(client, call("Bash", command="frob it")))
    assert denied["is_error"]
    assert denied["content"] == 'The user denied this call. Their note: use "pnpm" 🎉'


def test_answers_reach_the_model(client, mac):
    questions = [
        payload(f"PermissionRequest.AskUserQuestion.{kind}")["tool_input"]["questions"][0]
        for kind in ("multi", "single")
    ]
    typed = {"type": "DuckDB", "key": "Return"}
    mac.user_will(
        {"pick": ["Lint", "Tests, slow"]}, {"pick": ["Type an answer"]}, typed, {"press": "Send"}
    )
    told = result(start(client, call("AskUserQuestion", questions=questions)))["content"]
    assert '"Which checks should run?"="Lint, "Tests, slow""' in told
    assert '"Which database should we use?"="DuckDB"' in told


def write_plan(client, plan):
    """In the file that the client has told the model to use."""
    name = json.dumps(client.model.requests).split("/.claude/plans/")[1].split(".md")[0]
    files.write(f"{client.home}/.claude/plans/{name}.md", plan)


def test_a_plan_is_sent_back_and_then_approved(client, mac):
    mac.user_will(
        {"press": "Send back…"}, {"type": "add tests", "key": "Return"}, {"press": "Approve"}
    )
    terminal = start(client, "Think first.", mode="plan")
    terminal.wait_for("All done.")
    write_plan(client, "1. Greet the world\n")

    terminal.submit(call("ExitPlanMode"))
    assert result(terminal)["content"] == "The user sent the plan back. Their note: add tests"
    wait_for(lambda: terminal.screen().count("All done.") == 2)
    assert "plan mode on" in terminal.screen()
    terminal.submit(call("ExitPlanMode"))
    approved = result(terminal, 2)["content"]
    assert "approved" in approved and "1. Greet the world" in approved
    assert mac.windows()[-1]["text"].endswith("1. Greet the world")
    terminal.wait_for("manual mode on")


@pytest.mark.parametrize("keys", [["Enter"], ["Escape"]])
def test_a_terminal_answer_closes_the_dialog(client, mac, keys):
    mac.user_will({"wait": 120})
    terminal = start(client, call("Bash", command="frob slowly 60"))
    terminal.wait_for("Do you want to proceed?")
    window = wait_for(mac.windows)[0]["pid"]
    hook = int(client.run("ps", "-o", "ppid=", "-p", window).stdout)
    time.sleep(1)  # The client ignores keys for a moment after it draws a prompt.
    terminal.press(*keys)
    # The command has no result for a minute, so this cannot be waiting for one.
    wait_for(
        lambda: (
            not client.run("ps", "-o", "stat=", "-p", f"{window},{hook}").stdout.strip("Zs+ \n")
        ),
        seconds=10,
    )


def test_the_dialog_goes_with_the_client(client, mac):
    mac.user_will({"wait": 120})
    terminal = start(client, call("Bash", command="frob it"))
    window = wait_for(mac.windows)[0]["pid"]
    client.run("kill", "-9", terminal.tmux("display-message", "-p", "#{pane_pid}").strip())
    wait_for(lambda: not is_running(window), seconds=10)


def test_a_background_subagent_is_answered(client, mac):
    mac.user_will({"press": "Allow once"})
    task = call(
        "Agent",
        description="check",
        subagent_type="general-purpose",
        prompt=call("Bash", command="frob sub"),
    )
    terminal = start(client, task)
    wait_for(
        lambda: "frobbed sub" in json.dumps(client.model.tool_results()), explain=terminal.screen
    )
    assert "Subagent: general-purpose" in mac.windows()[0]["text"]


def was_told(model, words):
    return any(
        words in str(blocks(message))
        for request in model.requests
        for message in request["messages"]
    )


def test_a_reply_continues_the_turn_and_typing_closes_the_next(client, mac):
    configure(dialog={"reply_on_stop": True})
    mac.user_will({"press": "Reply…"}, {"type": "now commit it", "key": "Return"}, {"wait": 120})
    terminal = start(client, "Hello")
    wait_for(lambda: len(mac.windows()) == 3, explain=terminal.screen)
    assert was_told(client.model, "The user replied from a desktop dialog: now commit it")
    terminal.submit("I am back")
    wait_for(lambda: was_told(client.model, "I am back"), explain=terminal.screen)
    assert not is_running(mac.windows()[2]["pid"])
