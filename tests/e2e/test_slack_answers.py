"""Answers from Slack and `bellhop away`: the real client and slack-sdk, and a Slack on loopback.

The client's tmux session is detached, so the user counts as away. There is no desktop.
"""

import json

import pytest

from bellhop.prompts import ledger
from bellhop.slack import credential
from tests.e2e.client import wait_for
from tests.e2e.model import call, follow_prompt
from tests.e2e.test_dialogs import result, was_told, write_plan
from tests.slack_answers.workspace import STRANGER, TOKEN, USER, Server
from tests.support import ROOT, configure, fake_program, payload

pytestmark = pytest.mark.e2e

YES = "white_check_mark"
BELLHOP = ROOT / "bin/bellhop"


@pytest.fixture
def slack(client):
    with Server() as server:
        server.start()
        credential.save(server.workspace.login)
        configure(slack={"away_seconds": 0})
        yield server.workspace
        server.shutdown()
    assert server.workspace.over_limit == []


def open_client(client, mode="manual", plugins=("interactive-notifications",)):
    fake_program(client.stand_ins, "frob", 'echo "frobbed $1"')
    return client.open("--permission-mode", mode, plugins=plugins)


def message(terminal, slack, number):
    wait_for(lambda: len(slack.prompts) >= number, explain=terminal.screen)
    return slack.prompts[number - 1]


def wait_for_a_poll(slack):
    polls = len(slack.calls["reactions.get"])
    wait_for(lambda: len(slack.calls["reactions.get"]) >= polls + 2)


def test_setup_then_allow_and_deny_by_the_one_user(client, slack):
    credential.save(credential.Login(webhook="https://hooks.slack.com/old"))
    flags = ["--answers", "--user", USER, "--api-url", slack.login.api_url]
    done = client.run(
        BELLHOP, "slack", "setup", *flags, env=client.env | {"BELLHOP_SLACK_TOKEN": TOKEN}
    )
    assert "reactions:read" in done.stdout and "masked" in done.stdout, done.stderr

    terminal = open_client(
        client, plugins=["interactive-notifications", "smart-permissions", "alerts"]
    )
    terminal.submit(call("Bash", command="rm -f gone && frob it --token=hunter2"))
    first = message(terminal, slack, 1)
    first.tap(YES)
    assert result(terminal)["content"] == "frobbed it"
    assert first.text.startswith("Session: app (main)\n")
    assert first.text.endswith("frob it --token=***\nAllowed here.")

    terminal.wait_for("All done.")
    terminal.submit(call("Bash", command="rm -f gone && frob it --token=hunter2"))
    second = message(terminal, slack, 2)
    second.tap(YES, user=STRANGER)
    first.reply("yes")
    wait_for_a_poll(slack)
    assert len(client.model.tool_results()) == 1
    second.reply("use <pnpm> 🎉")
    assert result(terminal, 2)["content"] == "The user denied this call. Their note: use <pnpm> 🎉"
    assert not any("needs permission" in each.text for each in slack.messages)


def test_a_question_a_plan_and_the_next_instruction(client, slack):
    terminal = open_client(client, mode="plan")
    questions = payload("PermissionRequest.AskUserQuestion.multi")["tool_input"]["questions"]
    terminal.submit(call("AskUserQuestion", questions=questions))
    message(terminal, slack, 1).tap("one", "three", YES)
    assert '"Which checks should run?"="Lint, "Tests, slow""' in result(terminal)["content"]

    terminal.wait_for("All done.")
    write_plan(client, "1. Greet the world\n")
    terminal.submit(call("ExitPlanMode"))
    plan = message(terminal, slack, 2)
    assert "1. Greet the world" in plan.text
    configure(slack={"away_seconds": 0}, dialog={"reply_on_stop": True})
    plan.tap(YES)
    assert "approved" in result(terminal, 2)["content"]

    message(terminal, slack, 3).reply("now commit it")
    wait_for(lambda: was_told(client.model, "The user replied from Slack: now commit it"))


@pytest.mark.parametrize(
    ("key", "ending"), [("Enter", "Answered in the terminal."), ("Escape", "in the terminal.")]
)
def test_a_terminal_answer_closes_the_message_and_leaves_no_process(client, slack, key, ending):
    terminal = open_client(client)
    terminal.submit(call("Bash", command="frob it"))
    asked = message(terminal, slack, 1)
    wait_for(lambda: slack.calls["reactions.get"])
    (entry,) = wait_for(lambda: [each for each in ledger.waiting() if "away" in each.hooks])
    pids = ",".join(map(str, entry.hooks.values()))
    terminal.wait_for("Do you want to proceed?")
    # The client ignores keys for a moment after it draws a prompt.
    wait_for(lambda: terminal.press(key) or "Do you want" not in terminal.screen())
    wait_for(lambda: asked.text.endswith(ending), explain=terminal.screen)
    wait_for(lambda: not client.run("ps", "-o", "stat=", "-p", pids).stdout.strip("Zs+ \n"))


def test_two_prompts_at_once_are_each_answered(client, slack):
    names = [client.home / name for name in ("one.txt", "two.txt")]
    for name in names:
        name.write_text(f"text of {name.stem}")

    def read_both(request):
        if request.get("tools") and "tool_result" not in json.dumps(request["messages"]):
            return [
                {"type": "tool_use", "name": "Read", "input": {"file_path": str(name)}}
                for name in names
            ]
        return follow_prompt(request)

    client.model.script = read_both
    terminal = open_client(client)
    terminal.submit("Read both.")
    second, first = message(terminal, slack, 2), message(terminal, slack, 1)
    first.tap(YES)
    wait_for(lambda: first.text.endswith("Allowed here."))
    wait_for_a_poll(slack)
    second.tap(YES)
    assert "text of" in str(result(terminal, 1)) and "text of" in str(result(terminal, 2))


def test_under_bellhop_away_the_turn_goes_on(client):
    terminal = open_client(client, plugins=["interactive-notifications", "alerts"])
    terminal.submit(call("Bash", command="frob it"))
    terminal.wait_for("Do you want to proceed?")
    client.run(BELLHOP, "away", "2h")
    assert result(terminal)["content"].startswith("The user is away and cannot approve this call")
    terminal.wait_for("All done.")

    terminal.submit(call("Bash", command="frob again"))
    terminal.wait_for("you are no longer away")
    terminal.wait_for("Do you want to proceed?")
    report = client.run(BELLHOP, "back").stdout
    assert "app (main)\n  declined Bash: frob it\n  finished All done." in report
    assert len(client.model.tool_results()) == 1
