"""Noticing that a prompt was answered in the terminal."""

import json
import os
import time
from datetime import UTC, datetime

import pytest

from bellhop.base import files, paths
from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.client.prompt import is_prompt
from bellhop.prompts.request import Answer, Request
from tests.support import payload


def watch(raw):
    return Request(Event(raw), "dialog")


def use(call_id, name="Bash", **tool_input):
    return {
        "message": {
            "content": [{"type": "tool_use", "id": call_id, "name": name, "input": tool_input}]
        }
    }


def result(call_id):
    return {"message": {"content": [{"type": "tool_result", "tool_use_id": call_id}]}}


def append(path, *lines):
    with open(path, "a") as file:
        file.writelines(json.dumps(line) + "\n" for line in lines)


@pytest.fixture
def log(home):
    return home / "session.jsonl"


@pytest.fixture
def event(log):
    return payload("PermissionRequest.Bash", transcript_path=str(log))


@pytest.fixture
def status(monkeypatch):
    monkeypatch.setenv("CLAUDE_PID", str(os.getpid()))
    path = f"{paths.claude_dir()}/sessions/{os.getpid()}.json"
    return lambda value, ago=5: files.write_json(
        path, {"status": value, "statusUpdatedAt": int(time.time() - ago) * 1000}
    )


def test_only_this_calls_result_answers_it(event, log):
    append(
        log,
        use("old", command="npm test"),
        result("old"),
        use("a", command="ls"),
        use("b", command="npm test"),
    )
    prompt = watch(event)
    append(log, result("a"), use("c", "Read", file_path="x"), result("c"))
    assert prompt.is_open()
    append(log, result("b"))
    assert not prompt.is_open()


def test_a_late_result_of_the_same_call_made_earlier_does_not(event, log):
    earlier = {"timestamp": datetime.fromtimestamp(time.time() - 0.05, UTC).isoformat()}
    append(log, use("first", command="npm test"))
    prompt = watch(event)
    append(log, result("first") | earlier, use("again", command="npm test") | earlier)
    assert prompt.is_open()
    append(log, result("again") | {"timestamp": datetime.now(UTC).isoformat()})
    assert not prompt.is_open()


def test_the_transcript_may_come_late_and_spell_the_call_differently(event, log):
    prompt = watch(event)
    append(log, use("a", command="cd /Users/dev/work/app && npm test"))
    assert prompt.is_open()
    line = json.dumps(result("a")) + "\n"
    for piece, is_open in ((line[:50], True), (line[50:], False)):
        with open(log, "a") as file:
            file.write(piece)
        assert prompt.is_open() is is_open


def test_an_earlier_result_that_is_written_late(event, log):
    append(log, use("a", command="ls"))
    prompt = watch(event)
    append(log, result("a"), use("b", command="npm test"))
    assert prompt.is_open()
    append(log, result("b"))
    assert not prompt.is_open()


def test_another_prompts_answer_is_not_a_subagents(event, status):
    status("waiting")
    prompt = watch(event | {"agent_id": "a1"})
    status("busy", ago=-2)
    assert prompt.is_open()


def test_a_subagent_has_its_own_transcript(event, log, home, status):
    prompt = watch(event | {"agent_id": "a1"})
    append(log, result("main"))
    status("busy", ago=-2)
    assert prompt.is_open()
    (home / "session/subagents").mkdir(parents=True)
    append(home / "session/subagents/agent-a1.jsonl", result("sub"))
    assert not prompt.is_open()


def test_the_status_is_busy_until_the_prompt_is_drawn(event, status):
    status("busy")
    prompt = watch(event)
    for value, is_open in (("busy", True), ("waiting", True), ("busy", False), ("waiting", False)):
        status(value)
        assert prompt.is_open() is is_open


def test_a_prompt_that_came_and_went_unseen(event, status):
    status("busy")
    prompt = watch(event)
    status("busy", ago=-2)
    assert not prompt.is_open()


def test_a_queued_message_answers_a_stop_but_not_a_prompt(event, log):
    stop, prompt = watch(payload("Stop", transcript_path=str(log))), watch(event)
    append(log, {"type": "queue-operation", "operation": "enqueue", "content": "next"})
    assert (stop.is_open(), prompt.is_open()) == (False, True)


def test_a_client_that_has_exited(event, monkeypatch):
    monkeypatch.setenv("CLAUDE_PID", str(2**30))
    assert not watch(event).is_open()
    assert watch({"tool_name": "Bash"}).is_open()


@pytest.mark.parametrize("path", [None, 7, "/", "a\0b"])
def test_a_useless_transcript_path(event, path):
    assert watch(event | {"transcript_path": path}).is_open()


@pytest.mark.parametrize(
    ("tool", "given", "is_well_formed"),
    [
        ("Bash", {"command": "ls"}, True),
        ("Bash", {"command": [["ls"]]}, False),
        ("mcp__db__find", {"query": {"id": 1}}, True),
    ],
)
def test_only_an_mcp_tool_may_have_a_subject_that_is_not_text(tool, given, is_well_formed):
    assert is_prompt(Event({"tool_name": tool, "tool_input": given})) is is_well_formed


def test_a_hooks_answer_to_one_prompt_does_not_close_the_one_beside_it(event, status):
    status("waiting")
    first, second = watch(event), watch(event | {"tool_input": {"command": "ls"}})
    first.answer(Answer(replies.allow_request(), "Allowed"), "Allowed")
    status("busy", ago=0)
    assert second.is_open()
