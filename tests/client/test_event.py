import os

import pytest

from bellhop.client.event import Event, ToolCall
from tests.holding_up.inputs import WRONG
from tests.support import ROOT, payload


def properties(thing):
    names = [name for name, item in vars(type(thing)).items() if isinstance(item, property)]
    return {name: getattr(thing, name) for name in names}


def test_a_real_event():
    event = Event(payload("PreToolUse.Bash"))
    assert (event.name, event.call.name, event.has_valid_call) == ("PreToolUse", "Bash", True)
    assert event.call.command == event.call.subject == event.raw["tool_input"]["command"]
    assert event.call.id == event.raw["tool_use_id"]


def test_no_field_of_the_wrong_type_raises():
    for file in (ROOT / "tests/payloads").glob("*.json"):
        raw = payload(file.stem)
        for wrong in WRONG:
            inputs = [{"tool_input": dict.fromkeys(raw.get("tool_input", ()), wrong)}]
            for change in [*inputs, *({key: wrong} for key in raw)]:
                event = Event(raw | change)
                assert isinstance(properties(event)["project_name"], str)
                assert isinstance(properties(event.call)["subject"], str)


@pytest.mark.parametrize(
    ("tool", "given", "expected"),
    [
        ("Bash", {"command": "ls"}, ("ls", True, False)),
        ("Bash", {"command": ["ls"], "run_in_background": True}, (None, True, True)),
        ("Monitor", {"command": "ls"}, ("ls", True, True)),
        ("Monitor", {"ws": {}}, (None, False, True)),
        ("PowerShell", {"command": "ls"}, ("ls", False, False)),
        ("mcp__box__run", {"command": "ls"}, (None, False, False)),
    ],
)
def test_which_calls_run_a_shell(tool, given, expected):
    call = ToolCall(tool, given)
    assert (call.command, call.is_shell, call.runs_in_background) == expected


def test_the_path_of_a_file_tool():
    assert ToolCall.on_path("NotebookEdit", "/a").path == "/a"
    assert [ToolCall(tool, {}).path for tool in ("Grep", "Read", "Bash")] == [".", None, None]


def test_a_mode_that_cannot_be_read_is_not_the_default():
    modes = [
        Event(raw).mode for raw in ({}, {"permission_mode": None}, {"permission_mode": "plan"})
    ]
    assert modes == ["default", "unknown", "plan"]


def test_the_project_is_the_clients_then_the_events_then_the_working_directory(home, monkeypatch):
    (home / "gone").mkdir()
    monkeypatch.chdir(home / "gone")
    assert [Event(raw).project_name for raw in ({}, {"cwd": "/work/app/"})] == ["gone", "app"]
    os.rmdir(home / "gone")
    assert Event({}).project_dir == "/"
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "/work/shop")
    assert Event({"cwd": "/tmp"}).project_dir == "/work/shop"


@pytest.mark.parametrize(
    ("tool", "given", "described"),
    [
        ("Bash", {"description": "List", "command": "ls"}, "ls"),
        ("Edit", {"file_path": "/a", "new_string": "b"}, "/a"),
        ("mcp__db__run", {"query": "é", "force": True}, '{"query": "é", "force": true}'),
    ],
)
def test_a_call_is_described_by_its_subject_and_an_mcp_call_in_full(tool, given, described):
    assert ToolCall(tool, given).subject == described
