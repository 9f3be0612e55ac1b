import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bellhop.base import hook, paths
from bellhop.base.errors import BellhopError


def run(handler, data=b"{}", shell='exec "$@"'):
    script = f"import sys\nfrom bellhop.base import hook\nhook.run('test', lambda event: {handler})"
    done = subprocess.run(
        ["sh", "-c", shell, "sh", sys.executable, "-c", script], input=data, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def debug_log():
    return Path(paths.hooks_file("debug.log")).read_text()


@pytest.mark.parametrize(
    ("handler", "printed"), [("event", '{"a": 1}\n'), ("'é'", "é\n"), ("{}", ""), ("None", "")]
)
def test_the_reply_is_printed(handler, printed):
    assert run(handler, b'\xef\xbb\xbf{"a": 1}\r\n') == printed


@pytest.mark.parametrize("handler", ["sys.exit(2)", "{'a': object()}"])
def test_no_handler_can_block_the_client_by_its_exit_code(handler):
    assert run(handler) == ""


@pytest.mark.parametrize("shell", ['exec "$@" <&-', 'exec "$@" >&-', '"$@" | true'])
def test_a_closed_stream(shell):
    assert run("'reply'", shell=shell) == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"a": ', "Expecting value"),
        (b"[]", "not an object"),
        (json.dumps({"cwd": "a/" * 3000}).encode(), "its cwd is longer than 4096"),
    ],
    ids=["cut off", "a list", "a long path"],
)
def test_what_is_not_an_event_is_logged_and_not_handled(data, cause):
    assert run("'handled'", data) == ""
    assert cause in debug_log()


def test_a_fault_is_logged_and_told_once_a_session():
    replies = [run("1 / 0", json.dumps({"session_id": session}).encode()) for session in "aab"]
    assert ["the test hook failed" in reply for reply in replies] == [True, False, True]
    assert debug_log().count("error: ZeroDivisionError") == 3


def test_what_the_user_can_fix_is_told_as_text():
    def refuse(event):
        raise BellhopError("line 2: \x1b[2J" + "x" * 10_000)

    message = hook.answer("test", refuse, b'{"session_id": [[]]}')["systemMessage"]
    assert message.startswith(r"Bellhop: line 2: \x1b[2J")
    assert len(message) < 3000


def test_the_project_is_the_clients_then_the_events_then_the_working_directory(home, monkeypatch):
    (home / "gone").mkdir()
    monkeypatch.chdir(home / "gone")
    assert [hook.project_name(event) for event in ({}, {"cwd": "/work/app/"})] == ["gone", "app"]
    os.rmdir(home / "gone")
    assert hook.project_dir({}) == "/"
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "/work/shop")
    assert hook.project_dir({"cwd": "/tmp"}) == "/work/shop"


@pytest.mark.parametrize(
    ("tool", "given", "described"),
    [
        ("Bash", {"description": "List", "command": "ls"}, "ls"),
        ("Edit", {"file_path": "/a", "new_string": "b"}, "/a"),
        ("mcp__db__run", {"query": "é", "force": True}, '{"query": "é", "force": true}'),
    ],
)
def test_a_call_is_described_by_its_subject_and_an_mcp_call_in_full(tool, given, described):
    assert hook.describe_call({"tool_name": tool, "tool_input": given}) == described
