import json
import os
import time

import pytest

from bellhop.base import files, paths
from bellhop.presence.prompt import Prompt, is_prompt
from tests.support import payload


def use(call_id, name="Bash", **tool_input):
    return {"message": {"content": [{"type": "tool_use", "id": call_id, "name": name, "input": tool_input}]}}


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
    append(log, use("old", command="npm test"), result("old"), use("a", command="ls"), use("b", command="npm test"))
    prompt = Prompt(event)
    append(log, result("a"), use("c", "Read", file_path="x"), result("c"))
    assert prompt.is_open()
    append(log, result("b"))
    assert not prompt.is_open()


def test_the_transcript_may_come_late_and_spell_the_call_differently(event, log):
    prompt = Prompt(event)
    append(log, use("a", command="cd /Users/dev/work/app && npm test"))
    assert prompt.is_open()
    line = json.dumps(result("a")) + "\n"
    for piece, is_open in ((line[:50], True), (line[50:], False)):
        with open(log, "a") as file:
            file.write(piece)
        assert prompt.is_open() is is_open


def test_an_earlier_result_that_is_written_late(event, log):
    append(log, use("a", command="ls"))
    prompt = Prompt(event)
    append(log, result("a"), use("b", command="npm test"))
    assert prompt.is_open()
    append(log, result("b"))
    assert not prompt.is_open()


def test_another_prompts_answer_is_not_a_subagents(event, status):
    status("waiting")
    prompt = Prompt(event | {"agent_id": "a1"})
    status("busy", ago=-2)
    assert prompt.is_open()


def test_a_subagent_has_its_own_transcript(event, log, home, status):
    prompt = Prompt(event | {"agent_id": "a1"})
    append(log, result("main"))
    status("busy", ago=-2)
    assert prompt.is_open()
    (home / "session/subagents").mkdir(parents=True)
    append(home / "session/subagents/agent-a1.jsonl", result("sub"))
    assert not prompt.is_open()


def test_the_status_is_busy_until_the_prompt_is_drawn(event, status):
    status("busy")
    prompt = Prompt(event)
    for value, is_open in (("busy", True), ("waiting", True), ("busy", False), ("waiting", False)):
        status(value)
        assert prompt.is_open() is is_open


def test_a_prompt_that_came_and_went_unseen(event, status):
    status("busy")
    prompt = Prompt(event)
    status("busy", ago=-2)
    assert not prompt.is_open()


def test_a_queued_message_answers_a_stop_but_not_a_prompt(event, log):
    stop, prompt = Prompt(payload("Stop", transcript_path=str(log))), Prompt(event)
    append(log, {"type": "queue-operation", "operation": "enqueue", "content": "next"})
    assert (stop.is_open(), prompt.is_open()) == (False, True)


def test_a_client_that_has_exited(event, monkeypatch):
    monkeypatch.setenv("CLAUDE_PID", str(2**30))
    assert not Prompt(event).is_open()
    assert Prompt({"tool_name": "Bash"}).is_open()


@pytest.mark.parametrize("path", [None, 7, "/", "a\0b"])
def test_a_useless_transcript_path(event, path):
    assert Prompt(event | {"transcript_path": path}).is_open()


def test_only_an_mcp_tool_may_have_a_subject_that_is_not_text():
    assert is_prompt({"tool_name": "Bash", "tool_input": {"command": "ls"}})
    assert not is_prompt({"tool_name": "Bash", "tool_input": {"command": [["ls"]]}})
    assert is_prompt({"tool_name": "mcp__db__find", "tool_input": {"query": {"id": 1}}})
