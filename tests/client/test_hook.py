import json
import subprocess
import sys
from pathlib import Path

import pytest

from bellhop.base import paths
from bellhop.base.errors import BellhopError
from bellhop.client import hook


def run(handler, data=b"{}", shell='exec "$@"'):
    script = (
        f"import sys\nfrom bellhop.client import hook\nhook.run('test', lambda event: {handler})"
    )
    done = subprocess.run(
        ["sh", "-c", shell, "sh", sys.executable, "-c", script], input=data, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def debug_log():
    return Path(paths.hooks_file("debug.log")).read_text()


@pytest.mark.parametrize(
    ("handler", "printed"), [("event.raw", '{"a":1}\n'), ("'é'", "é\n"), ("{}", ""), ("None", "")]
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


def test_half_an_emoji_goes_in_and_comes_out():
    assert json.loads(run("event.raw", rb'{"a": "\ud83d"}')) == {"a": "\ud83d"}
