"""What each dialog shows, and what Claude is told."""

import json
import os
import re
from pathlib import Path

import pytest

from bellhop.base import files, paths
from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.dialog import screen
from bellhop.prompts.request import Answer, Request
from tests.dialog.conftest import handle
from tests.support import ROOT, bellhop, configure, payload

BASH = payload("PermissionRequest.Bash")
SINGLE = payload("PermissionRequest.AskUserQuestion.single")
MULTI = payload("PermissionRequest.AskUserQuestion.multi")
PLAN = payload("PermissionRequest.ExitPlanMode")


def decide(event):
    return (reply := handle(event)) and reply["hookSpecificOutput"]["decision"]


def running(command):
    return BASH | {"tool_input": {"command": command}}


def test_allow_once(user):
    user.will("Allow once")
    event = running("git push") | {"transcript_path": str(ROOT / "tests/payloads/transcript.jsonl")}
    assert decide(event) == {"behavior": "allow"}
    (window,) = user.windows
    assert (window["labels"], window["cancel"]) == (["Deny", "More…", "Allow once"], "More…")
    assert window["text"].startswith(
        "Session: app\nYou asked: Thanks\nWhy: Bellhop rates it risky: git push"
    )
    assert window["text"].endswith("\n\nClaude wants to run this command:\n\ngit push")
    assert "\tgit push\tallow\tuser\t" in Path(paths.hooks_file("permission.log")).read_text()


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (["Deny"], "The user denied this call."),
        (["More…", ["Deny with"], " use pnpm "], "The user denied this call. Their note: use pnpm"),
        (["More…", ["Deny with"], None, "Deny"], "The user denied this call."),
    ],
)
def test_deny(user, answers, message):
    user.will(*answers)
    assert decide(BASH) == {"behavior": "deny", "message": message}


@pytest.mark.parametrize(
    "answers", [[], ["More…", []], ["More…", ["Go to"]], ["Yes"], [True], [None]]
)
def test_anything_else_leaves_the_prompt(user, answers):
    user.will(*answers)
    assert handle(BASH) is None


def test_going_to_the_terminal_brings_it_forward(user, fp, on_path, monkeypatch):
    monkeypatch.setenv("__CFBundleIdentifier", "com.apple.Terminal")
    on_path.add("open")
    fp.register(["open", "-b", "com.apple.Terminal"])
    user.will("More…", ["Go to"])
    assert handle(BASH) is None
    assert fp.calls[-1][0] == "open"


def test_always_allow_saves_only_the_rule_that_it_shows(user):
    rule, others = (
        BASH["permission_suggestions"],
        payload("PermissionRequest.Bash.file-write")["permission_suggestions"],
    )
    user.will("More…", ["Always allow"])
    assert decide(BASH | {"permission_suggestions": others + rule}) == {
        "behavior": "allow",
        "updatedPermissions": rule,
    }
    assert "Always allow — Bash(npm test *) in this project" in user.windows[1]["rows"]


@pytest.mark.parametrize("name", ["Bash.ask-rule", "Bash.file-write", "Edit"])
def test_with_no_rule_to_save_there_is_no_always(user, name):
    user.will("More…")
    handle(payload(f"PermissionRequest.{name}"))
    assert user.windows[1]["rows"] == ["Deny with a note to Claude…", "Go to the terminal"]


@pytest.mark.parametrize(
    ("name", "why", "ending"),
    [
        (
            "Edit",
            "edits files",
            "edit this file:\n\n/Users/dev/work/app/main.py\n\n- hello\n+ goodbye",
        ),
        (
            "Write",
            "edits files",
            "/Users/dev/work/app/util.py\n\n+ def add(a, b):\n+     return a + b",
        ),
        ("WebFetch", "None of your allow rules", "fetch this page:\n\nhttps://example.com/docs"),
        ("Bash.ask-rule", "An ask rule", "\n\ntouch asked"),
        ("Bash.subagent", "Subagent: general-purpose", "\n\ntouch sub"),
    ],
)
def test_each_kind_of_call(user, name, why, ending):
    handle(payload(f"PermissionRequest.{name}"))
    assert why in user.windows[0]["text"]
    assert user.windows[0]["text"].endswith(ending)


@pytest.mark.parametrize(
    ("cwd", "shown"), [("/srv/app", []), ("/srv/app/docs", ["docs"]), ("/srv/app2", ["/srv/app2"])]
)
def test_a_command_that_runs_in_another_folder_says_so(user, monkeypatch, cwd, shown):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "/srv/app")
    handle(running("rm -r build") | {"cwd": cwd})
    assert re.findall("Folder: (.*)", user.windows[0]["text"]) == shown


def test_an_mcp_call_shows_every_field(user):
    handle(
        BASH | {"tool_name": "mcp__db__run", "tool_input": {"query": "select 1", "then": ["drop"]}}
    )
    assert user.windows[0]["text"].endswith(
        'use mcp__db__run:\n\n"query": "select 1", "then": ["drop"]'
    )


def test_leaving_the_sandbox_is_pointed_out(user):
    handle(BASH | {"tool_input": {"command": "ls", "dangerouslyDisableSandbox": True}})
    assert "OUTSIDE THE SANDBOX" in user.windows[0]["text"]


def test_nothing_in_a_command_is_hidden(user):
    handle(running("ls \u202e\u200b\x1b[2K\r\u3164\ufe01\nrm x"))
    assert user.windows[0]["text"].endswith("ls \\u202e\\u200b\\x1b[2K\\r\\u3164\\ufe01 ↵\nrm x")


@pytest.mark.parametrize(
    "padding", ["x" * 2000, " " * 2000, "\n" * 30, "\u200b" * 300, "测" * 500], ids=range(5)
)
def test_a_command_too_long_to_show_cannot_be_approved(user, fp, padding):
    opened = []
    fp.register(["open", "-f"], stdin_callable=opened.append)
    user.will("More…", ["Open the whole call"], "Allow once")
    assert handle(running(f"echo {padding}; rm x")) is None
    assert user.windows[0]["labels"] == ["Deny", "More…"]
    assert not any("Always" in row for row in user.windows[1]["rows"])
    assert opened[0].endswith("; rm x")


def test_a_long_change_is_cut_short_and_says_so(user):
    user.will("Allow once")
    event = payload(
        "PermissionRequest.Write", tool_input={"file_path": "/a", "content": "line\n" * 100_000}
    )
    assert decide(event) == {"behavior": "allow"}
    assert user.windows[0]["text"].count("+ line") == 12
    assert "only the start" in user.windows[0]["text"]


def test_a_change_past_the_cut_is_not_shown_as_no_change(user):
    same = "x" * 1_000_000
    handle(
        payload(
            "PermissionRequest.Edit",
            tool_input={"file_path": "a", "old_string": same, "new_string": same + "!"},
        )
    )
    assert "only the start" in user.windows[0]["text"]


def test_the_judge_comes_first(user):
    with Request(Event(BASH), "judge") as judge:
        judge.answer(Answer(replies.allow_request(), "Allowed"), "Harmless.")
    assert handle(BASH) is None
    assert user.windows == []
    with Request(Event(BASH), "judge") as judge:
        judge.leave_opinion("The judge is unsure: What is it?")
    handle(BASH)
    assert "Why: The judge is unsure: What is it?" in user.windows[0]["text"]


def test_questions_in_a_row(user):
    event = SINGLE | {
        "tool_input": {
            "questions": SINGLE["tool_input"]["questions"] + MULTI["tool_input"]["questions"]
        }
    }
    user.will(["Type an"], None, ["SQLite"], ["Lint", "Tests, slow", "Type an"], "Docs")
    answers = {
        "Which database should we use?": "SQLite",
        "Which checks should run?": 'Lint, "Tests, slow", Docs',
    }
    assert decide(event) == {
        "behavior": "allow",
        "updatedInput": event["tool_input"] | {"answers": answers},
    }
    assert user.windows[0]["rows"] == [
        "Postgres — Runs as a server",
        "SQLite — A single file",
        "Type an answer…",
    ]
    assert user.windows[0]["text"].endswith("Question 1 of 2: Which database should we use?")
    assert [user.windows[index]["multiple"] for index in (0, 3)] == [False, True]


def test_long_descriptions_move_into_the_prompt(user):
    options = [{"label": "A", "description": "word " * 40}, {"label": "B", "description": "short"}]
    handle(SINGLE | {"tool_input": {"questions": [{"question": "Which?", "options": options}]}})
    assert user.windows[0]["rows"] == ["A", "B", "Type an answer…"]
    assert user.windows[0]["text"].endswith(f"Which?\n\nA — {'word ' * 39}word\n\nB — short")


@pytest.mark.parametrize(
    ("asked", "about"), [("Why? " * 200, "short"), ("Which?", "word " * 200)], ids=range(2)
)
def test_a_question_that_is_cut_short_can_be_opened(user, fp, asked, about):
    opened = []
    fp.register(["open", "-f"], stdin_callable=opened.append)
    user.will(["Open the whole question"], ["A"])
    question = {"question": asked, "options": [{"label": "A", "description": about}]}
    assert decide(SINGLE | {"tool_input": {"questions": [question]}})["updatedInput"][
        "answers"
    ] == {asked: "A"}
    assert opened == [f"{asked}\n\nA\n{about}"]


@pytest.mark.parametrize("answers", [[], [[]], ["Allow once"], [["Type an"], ""]])
def test_fault_15_a_question_is_never_allowed_without_answers(user, answers):
    user.will(*answers)
    for event in (
        payload("PreToolUse.AskUserQuestion"),
        SINGLE,
        payload("Notification.permission_prompt"),
    ):
        assert handle(event) is None
    assert user.windows[0]["kind"] == "Menu"
    assert all(window["kind"] != "Buttons" for window in user.windows)


@pytest.mark.parametrize(
    "questions", [None, [], "a", [1], [{}], [{"question": "?", "options": [{"label": 1}]}]]
)
def test_questions_that_are_not_understood_stay_in_the_terminal(user, questions):
    assert handle(SINGLE | {"tool_input": {"questions": questions}}) is None
    assert user.windows == []


@pytest.mark.parametrize(
    ("event", "keys", "button"),
    [(SINGLE, [["SQLite"]], "Send"), (BASH, ["More…", ["Always"]], "Always allow")],
)
def test_fault_13_typing_that_lands_in_a_list_is_not_taken_as_an_answer(
    user, monkeypatch, event, keys, button
):
    monkeypatch.setattr(screen, "HASTY_SECONDS", 60)
    user.will(*keys, "Cancel")
    assert handle(event) is None
    user.will(*keys, button)
    assert decide(event)["behavior"] == "allow"


def test_fault_13_a_text_field_never_opens_unasked(user):
    user.will(["Type an"], "Fred")
    decision = decide(SINGLE | {"tool_input": {"questions": [{"question": "Name?"}]}})
    assert decision["updatedInput"]["answers"] == {"Name?": "Fred"}
    assert [window["kind"] for window in user.windows] == ["Menu", "TextEntry"]


@pytest.mark.parametrize(
    "event", [BASH, SINGLE, MULTI, PLAN, PLAN | {"tool_input": {"plan": "step\n" * 99}}]
)
def test_fault_13_the_default_button_never_allows(fp, on_path, monkeypatch, event):
    monkeypatch.setenv("DISPLAY", ":0")
    on_path.add("zenity")
    fp.register(["zenity", fp.any(), "--default-cancel", fp.any()], returncode=1)
    fp.register(["zenity", fp.any()])
    assert handle(event) is None
    assert "--list" in fp.calls[-1]


@pytest.mark.parametrize(
    "event", [BASH, SINGLE, PLAN, PLAN | {"tool_input": {"plan": "step\n" * 99}}]
)
def test_nor_does_a_zenity_that_only_ever_exits_0(fp, on_path, monkeypatch, event):
    monkeypatch.setenv("DISPLAY", ":0")
    on_path.add("zenity")
    fp.register(["zenity", fp.any()], occurrences=4)
    assert "allow" not in json.dumps(handle(event))


def test_fault_11_text_is_never_script_or_option(user, fp):
    for command in ('say "hi" \\', "-1 tests"):
        handle(running(command))
        assert user.windows[-1]["text"].endswith(f"\n{command}")
    first, second = map(list, fp.calls)
    assert first[:-1] == second[:-1]
    assert first[-1].startswith("{")


def test_a_plan(user):
    user.will("Approve")
    assert decide(PLAN) == {"behavior": "allow", "updatedInput": PLAN["tool_input"]}
    assert user.windows[0]["text"].endswith("# Add a greeting\n\n1. Edit main.py\n2. Run the tests")


def test_a_long_plan_is_opened_and_sent_back(user, fp):
    opened, plan = [], "step\n" * 99
    fp.register(["open", "-f"], stdin_callable=opened.append)
    user.will("Open the whole plan", "Send back…", "fewer steps")
    message = "The user sent the plan back. Their note: fewer steps"
    assert decide(PLAN | {"tool_input": {"plan": plan}}) == {"behavior": "deny", "message": message}
    assert opened == [plan]


def test_a_reply_is_opt_in(user):
    user.will("Reply…", "commit it")
    assert handle(payload("Stop")) is None
    configure(dialog={"reply_on_stop": True})
    assert handle(payload("Stop.background-task")) is None
    assert handle(payload("Stop", session_crons=[{"id": "2dc4c6c7"}])) is None
    assert user.windows == []
    relayed = "The user replied from a desktop dialog: commit it"
    assert handle(payload("Stop")) == {
        "hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": relayed}
    }


def test_no_reply_is_offered_that_the_client_would_drop(user):
    configure(dialog={"reply_on_stop": True})
    for turn in range(10):
        handle(payload("Stop", stop_hook_active=turn > 0))
    assert len(user.windows) == 8
    handle(payload("Stop"))
    assert len(user.windows) == 9


def test_try_shows_each_kind_and_records_nothing(user, home):
    user.will("Allow once", "Deny", ["SQLite"], ["Lint"], "Approve", "Dismiss")
    lines = bellhop("try", "dialog").output.splitlines()
    assert [line.partition(":")[0] for line in lines] == [
        "permission",
        "edit",
        "question",
        "plan",
        "reply",
    ]
    assert '{"behavior": "allow"}' in lines[0]
    assert lines[-1] == "reply: left to the terminal"
    assert list(home.iterdir()) == []


def test_try_names_what_is_wrong(fp, on_path):
    assert "zenity and a display" in str(bellhop("try", "dialog").exception)
    on_path.add("osascript")
    fp.register(
        ["osascript", fp.any()], returncode=1, stderr="No user interaction allowed. (-1713)"
    )
    assert "-1713" in str(bellhop("try", "dialog", "plan").exception)


def test_monitor_and_powershell_are_shown_as_commands(user):
    handle(BASH | {"tool_name": "Monitor", "tool_input": {"command": "tail -f log\nrm x"}})
    assert user.windows[0]["text"].endswith("command in the background:\n\ntail -f log ↵\nrm x")
    handle(BASH | {"tool_name": "PowerShell", "tool_input": {"command": "Get-Date"}})
    assert user.windows[1]["text"].endswith("run this PowerShell command:\n\nGet-Date")


SECRET = "ghp_" + "a1B2" * 9
LEAKY_RULE = BASH["permission_suggestions"][0] | {
    "rules": [{"toolName": "Bash", "ruleContent": f"frob {SECRET}"}]
}
LEAKY_OPTION = {"label": SECRET, "description": SECRET, "preview": SECRET}


def calling(tool, **tool_input):
    return BASH | {"tool_name": tool, "tool_input": tool_input}


@pytest.mark.parametrize(
    ("event", "moves"),
    [
        (running(f"frob {SECRET}") | {"permission_suggestions": [LEAKY_RULE]}, ["More…"]),
        (running(f"frob {SECRET} " + "x " * 2000), ["More…", ["Open"]]),
        (calling("WebFetch", url=f"https://example.com/?t={SECRET}"), []),
        (calling("mcp__a__b", note=f"use\n{SECRET}"), []),
        (calling("Write", file_path="a", content=f"{SECRET}\n" * 50), ["More…", ["Open"]]),
        (calling("ExitPlanMode", plan=f"Use {SECRET}\n" * 50), ["Open the whole plan"]),
        (
            calling("AskUserQuestion", questions=[{"question": SECRET, "options": [LEAKY_OPTION]}]),
            [["Open"]],
        ),
        (payload("Stop", last_assistant_message=f"It is {SECRET}"), ["Reply…"]),
    ],
    ids=range(8),
)
def test_no_secret_reaches_a_window(user, fp, event, moves):
    configure(dialog={"reply_on_stop": True})
    opened = []
    fp.register(["open", "-f"], stdin_callable=opened.append)
    user.will(*moves)
    handle(event)
    assert "***" in user.windows[0]["text"]
    assert SECRET[4:] not in str([user.windows, opened])


def test_claude_gets_the_real_label_of_a_masked_option(user):
    question = {"question": "Which?", "options": [{"label": f"ghp_{'z9Y8' * 9}"}, LEAKY_OPTION]}
    user.next_answer = lambda: [1]
    user.will("the second row")
    decision = decide(calling("AskUserQuestion", questions=[question]))
    assert decision["updatedInput"]["answers"] == {"Which?": SECRET}


def test_a_command_cannot_be_approved_if_masking_hides_part_of_it(user):
    handle(running("echo 'x PASSWORD='; frob everything; echo 'y'"))
    (window,) = user.windows
    assert ("Allow once" in window["labels"]) == ("; frob everything;" in window["text"])
    handle(running("frob --password 'a; frob everything'"))
    assert user.windows[1]["labels"] == ["Deny", "More…"]


def test_previews_can_be_read_before_answering(user, fp):
    opened = []
    fp.register(["open", "-f"], stdin_callable=opened.append)
    options = [{"label": "Tabs", "preview": "| a | b |\n+---+---+"}, {"label": "List"}]
    user.will(["Open the whole question — with the options' previews"], ["Tabs"])
    event = calling("AskUserQuestion", questions=[{"question": "Layout?", "options": options}])
    assert decide(event)["updatedInput"]["answers"] == {"Layout?": "Tabs"}
    assert opened == ["Layout?\n\nTabs\n\n| a | b |\n+---+---+\n\nList"]


def test_a_dialog_names_its_session_and_counts_the_others(user, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_PID", str(os.getpid()))
    files.write_json(f"{home}/.claude/sessions/{os.getpid()}.json", {"name": "fix login"})
    with Request(Event(PLAN | {"session_id": "b"}), "alert"):
        handle(BASH)
        with Request(Event(SINGLE | {"session_id": "c"}), "dialog"):
            handle(running("ls"))
    first, second = user.windows
    assert first["title"] == "Claude Code: fix login"
    assert first["text"].startswith("Session: fix login\nProject: app\n")
    assert "\n1 more prompt is waiting.\n" in first["text"]
    assert "\n2 more prompts are waiting.\n" in second["text"]


def test_a_change_whose_masking_hides_code_says_so(user):
    user.will("Deny")
    content = "# -----BEGIN RSA PRIVATE KEY-----\nfrob everything\n"
    decide(payload("PermissionRequest.Write", tool_input={"file_path": "/a", "content": content}))
    assert "Masking may hide more than secrets" in user.windows[0]["text"]
