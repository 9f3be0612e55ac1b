"""What Slack shows, and which responses answer a prompt."""

import json
from pathlib import Path

import pytest

from bellhop.base import files, paths, processes
from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.presence.user import Presence, Where
from bellhop.prompts.request import Answer, Request
from bellhop.slack import credential
from bellhop.slack_answers.hook import handle
from tests.slack_answers.workspace import BOT, STRANGER, USER
from tests.support import bellhop, configure, payload

BASH = payload("PermissionRequest.Bash")
PLAN = payload("PermissionRequest.ExitPlanMode")
SINGLE = payload("PermissionRequest.AskUserQuestion.single")
MULTI = payload("PermissionRequest.AskUserQuestion.multi")
YES, NO = "white_check_mark", "x"
ALLOWED = {"behavior": "allow"}
DENIED = {"behavior": "deny", "message": "The user denied this call."}


def calling(tool, **tool_input):
    return BASH | {"tool_name": tool, "tool_input": tool_input}


@pytest.fixture
def ask(world, slack):
    """Starts the hook, and returns its run and its message."""

    def start(event):
        before = len(slack.prompts)
        run = world.start(handle, event)
        world.sleep(4)
        (message,) = slack.prompts[before:]
        return run, message

    return start


def test_one_tap_allows(world, ask):
    run, message = ask(calling("Bash", command="git push"))
    assert message.text.startswith("Session: app\nWhy: Bellhop rates it risky: git push")
    assert "Claude wants to run this command:\ngit push\n" in message.text
    assert message.offered == [YES, NO]
    world.sleep(10)
    assert not run.ended  # The ready-made reactions are no answer.
    message.tap(YES)
    world.sleep(4)
    assert run.decision == ALLOWED
    assert message.text.endswith("git push\nAllowed here.")
    logged = Path(paths.hooks_file("permission.log")).read_text()
    assert logged.endswith("\tgit push\tallow\tuser\tAllowed in Slack\n")


@pytest.mark.parametrize(
    ("taps", "typed", "note"),
    [
        ([NO], [], ""),
        ([], ["No."], ""),
        ([], ["use <pnpm> & retry"], " Their note: use <pnpm> & retry"),
        ([YES, NO], [], ""),
        ([NO], ["yes"], ""),
        ([YES], ["wait"], " Their note: wait"),
        ([], ["yes", "actually no"], " Their note: actually no"),
        ([], ["yes, but only on staging"], " Their note: yes, but only on staging"),
    ],
)
def test_any_sign_of_no_denies(world, ask, taps, typed, note):
    run, message = ask(BASH)
    message.tap(*taps)
    for text in typed:
        message.reply(text)
    world.sleep(4)
    assert run.decision == DENIED | {"message": DENIED["message"] + note}


def test_nobody_else_counts(world, ask):
    run, message = ask(BASH)
    message.tap(YES, user=STRANGER)
    message.tap("thumbsup")
    message.reply("yes", user=STRANGER)
    for mark in (
        {"bot_id": "B1"},
        {"app_id": "A1"},
        {"bot_profile": {"id": "B1"}},
        {"subtype": "bot_message"},
    ):
        message.reply("yes", **mark)
    world.sleep(10)
    assert not run.ended


@pytest.mark.parametrize("change", [{"answers_from": BOT}, {"token": "xoxp-mine"}])
def test_the_ready_made_reactions_can_never_be_the_users(world, slack, change):
    credential.save(slack.login._replace(**change))
    run = world.start(handle, BASH)
    world.sleep(10)
    assert run.ended and run.reply is None


def test_a_tap_on_an_earlier_message_for_the_same_call_does_nothing(world, ask):
    _, old = ask(BASH)
    old.tap(NO)
    world.sleep(4)
    run, _ = ask(BASH)
    old.tap(YES)
    old.reply("yes")
    world.sleep(10)
    assert not run.ended


@pytest.mark.parametrize(
    "event",
    [
        calling("Bash", command="git push --force origin main"),
        calling("Bash", command="cat .env"),
        calling("Monitor", command="cat ~/.aws/credentials"),
        calling("PowerShell", command="Remove-Item x"),
    ],
)
def test_a_dangerous_call_needs_a_typed_yes(world, ask, event):
    run, message = ask(event)
    assert message.offered == [NO]
    message.tap(YES)
    world.sleep(12)
    assert not run.ended
    assert [hint.text[:18] for hint in message.thread] == ["A tap cannot allow"]
    message.reply("Yes.")
    world.sleep(4)
    assert run.decision == ALLOWED


@pytest.mark.parametrize(
    "event",
    [
        calling("Bash", command="echo " + "x " * 6000 + "; frob"),
        calling("Bash", command="echo '" + "&" * 3000 + "'"),
        calling("Bash", command="frob --password 'a; frob everything'"),
        calling("Write", file_path="a", content="line\n" * 100_000),
        calling("ExitPlanMode", plan="step\n" * 5000),
    ],
    ids=range(5),
)
def test_what_cannot_be_shown_whole_cannot_be_approved(world, ask, event):
    run, message = ask(event)
    assert "only in the terminal" in message.text
    message.tap(YES)
    message.reply("yes")
    world.sleep(8)
    assert not run.ended
    message.tap(NO)
    world.sleep(4)
    assert run.decision["behavior"] == "deny"


def test_a_call_is_masked_and_stays_text(world, ask):
    run, message = ask(calling("Bash", command="frob --password hunter2 '<!channel>' \u202e\nls"))
    assert "frob --password *** '<!channel>' \\u202e ↵\nls" in message.text
    message.tap(YES)
    world.sleep(4)
    assert run.decision == ALLOWED
    sent = json.dumps(message.fields)
    assert "hunter2" not in sent and "<!" not in sent and '"type": "mrkdwn"' not in sent


def test_questions_come_one_at_a_time(world, slack, ask):
    questions = [*SINGLE["tool_input"]["questions"], *MULTI["tool_input"]["questions"]]
    run, first = ask(calling("AskUserQuestion", questions=questions))
    assert "1. Postgres — Runs as a server\n2. SQLite — A single file" in first.text
    first.tap("one", "two")
    world.sleep(8)
    assert len(slack.prompts) == 1 and "one choice" in first.thread[0].text
    first.reactions["one"] = [BOT]
    world.sleep(6)
    second = slack.prompts[1]
    assert "You chose: SQLite." in first.text
    assert second.offered == ["one", "two", "three", YES]
    second.tap("one", "three", "nine")
    world.sleep(8)
    assert not run.ended
    second.tap(YES)
    world.sleep(4)
    assert list(run.decision["updatedInput"]["answers"].values()) == [
        "SQLite",
        'Lint, "Tests, slow"',
    ]


def test_a_question_shows_previews_and_takes_free_text(world, ask):
    question = {"question": "Layout?", "options": [{"label": "Tabs", "preview": "| a | b |"}]}
    run, message = ask(calling("AskUserQuestion", questions=[question]))
    assert "Preview of 1:\n| a | b |" in message.text
    message.reply("As on example.com")
    message.thread[0].fields["text"] = "As on <http://example.com|example.com>"
    world.sleep(4)
    assert run.decision["updatedInput"]["answers"] == {"Layout?": "As on example.com"}


def test_a_plan_is_sent_back_and_then_approved(world, ask):
    run, message = ask(PLAN)
    assert "1. Edit main.py" in message.text
    message.reply("add tests")
    world.sleep(4)
    assert run.decision["message"] == "The user sent the plan back. Their note: add tests"
    run, message = ask(PLAN)
    message.tap(YES)
    world.sleep(4)
    assert run.decision == ALLOWED | {"updatedInput": PLAN["tool_input"]}


def test_the_next_instruction_is_opt_in(world, slack, ask):
    assert handle(Event(payload("Stop"))) is None
    configure(dialog={"reply_on_stop": True})
    run, message = ask(payload("Stop"))
    message.reply("commit it")
    world.sleep(4)
    assert run.reply == replies.tell_claude("Stop", "The user replied from Slack: commit it")


def test_the_message_shows_an_answer_that_was_given_elsewhere(world, ask, client_says):
    client_says("waiting")
    run, message = ask(BASH)
    message.tap(YES)
    with Request(Event(BASH), "dialog") as dialog:
        assert dialog.answer(Answer(replies.deny_request("No."), "Denied"), "Denied in a dialog")
    world.sleep(1)
    assert run.ended and run.reply is None
    assert message.text.endswith("Denied in a dialog.")

    run, message = ask(PLAN)
    client_says("busy")
    world.sleep(1)
    assert run.ended and run.reply is None
    assert message.text.endswith("Answered in the terminal.")


def test_turning_slack_off_closes_what_is_open(world, ask):
    run, message = ask(BASH)
    Path(credential.path()).unlink()
    message.tap(YES)
    world.sleep(4)
    assert run.ended and run.reply is None


def test_a_thread_too_long_to_read_whole_approves_nothing(world, ask):
    run, message = ask(BASH)
    for text in ["yes"] * 250 + ["no"]:
        message.reply(text)
    world.sleep(4)
    assert run.reply is None


def test_a_loss_that_the_guard_could_not_copy_needs_a_typed_yes(world, ask, home):
    files.write(f"{home}/app/data/rows.csv", "1\n")
    event = calling("Bash", command="rm data/rows.csv") | {"cwd": f"{home}/app"}
    assert ask(event)[1].offered == [YES, NO]
    del event["permission_suggestions"]  # So it is after a hook has asked.
    run, message = ask(event)
    assert "may have no copy" in message.text
    message.tap(YES)
    world.sleep(8)
    assert not run.ended
    message.reply("yes")
    world.sleep(4)
    assert run.decision == ALLOWED


def test_a_reply_that_was_edited_can_only_refuse(world, ask):
    run, message = ask(BASH)
    message.reply("yes", edited={"user": USER})
    world.sleep(8)
    assert not run.ended
    message.reply("wait", edited={"user": USER})
    world.sleep(4)
    assert run.decision["behavior"] == "deny"


def test_no_heading_and_no_fold_hides_what_would_run(ask):
    event = calling("Bash", command="frob", dangerouslyDisableSandbox=True)
    _, message = ask(event | {"agent_id": "a", "agent_type": "&" * 200, "cwd": "/" + "&" * 200})
    assert "OUTSIDE THE SANDBOX:\nfrob" in message.text
    assert all(block["expand"] for block in message.fields["blocks"] if "text" in block)


KEY = "-----BEGIN RSA PRIVATE KEY-----\n{0}\n{0}\nhunter2{1}\n-----END RSA PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (".env", "hunter2old", "hunter2new"),
        (".env", "PORT=80", "PORT=80\nBILLING=hunter2new"),
        (".pgpass", "db:5432:app:me:hunter2old", "db:5432:app:me:hunter2new"),
        ("deploy.yml", KEY.format("A" * 64, "B" * 57), KEY.format("A" * 64, "C" * 57)),
    ],
    ids=["bare value", "plain name", "no name", "inside a key"],
)
def test_a_change_shows_no_secret_that_lacks_a_telling_name(ask, home, name, old, new):
    _, message = ask(calling("Edit", file_path=f"{home}/{name}", old_string=old, new_string=new))
    assert "hunter2" not in json.dumps(message.fields)
    assert "only in the terminal" in message.text


def test_a_file_of_secrets_can_be_approved_if_only_secrets_are_masked(ask, home):
    content = "API_KEY=hunter2new\n\nPORT=8080\n"
    _, message = ask(calling("Write", file_path=f"{home}/.env", content=content))
    assert "+ API_KEY=***\n+ \n+ PORT=8080\n" in message.text
    assert "only in the terminal" not in message.text


def test_nothing_is_posted_once_slack_is_off(world, slack):
    world.presence = Presence(Where.PRESENT, focused=True)
    run = world.start(handle, BASH)
    world.sleep(4)
    Path(credential.path()).unlink()
    world.presence = Presence(Where.AWAY, 3600)
    world.sleep(4)
    assert run.ended and slack.messages == []


@pytest.mark.parametrize("name", ["SessionStart.startup", "UserPromptSubmit"])
def test_a_killed_hooks_message_ends_when_the_user_is_back(ask, monkeypatch, name):
    _, message = ask(BASH)
    monkeypatch.setattr(processes, "is_running", lambda pid: False)
    assert handle(Event(payload(name))) is None
    assert message.text.endswith("This can no longer be answered here.")


def test_a_note_keeps_the_address_of_a_labelled_link(world, ask):
    run, message = ask(BASH)
    message.reply("")
    message.thread[0].fields["text"] = "see <https://example.com/a|the guide>"
    world.sleep(4)
    assert run.decision["message"].endswith("see the guide (https://example.com/a)")


def test_a_subagents_prompt_returns_to_the_terminal_where_presence_is_unknown(world, ask):
    world.presence = Presence(Where.UNKNOWN)
    bellhop("away")
    run, _ = ask(payload("PermissionRequest.Bash.subagent"))
    world.sleep(30)
    assert not run.ended
    bellhop("back")
    world.sleep(4)
    assert run.ended and run.reply is None
