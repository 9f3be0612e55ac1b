import json
import random
import time
from datetime import datetime
from pathlib import Path
from unittest.mock import Mock

import pytest

from bellhop.base import state
from bellhop.client import message_times
from bellhop.client.event import Event
from bellhop.sent_time.hook import handle
from tests.support import ROOT, configure, run_script


@pytest.fixture(autouse=True)
def tokyo(monkeypatch):
    monkeypatch.setenv("TZ", "JST-9")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def path(home):
    (folder := home / ".claude/projects/[app]").mkdir(parents=True)
    return folder / "one.jsonl"


def line(uuid, timestamp="2020-05-06T20:08:09.500Z", **fields):
    return json.dumps({"type": "user", "uuid": uuid, "timestamp": timestamp} | fields) + "\n"


def ask(**request):
    return handle(Event({"session_id": "one"} | request))["labels"]


def test_a_real_transcript(path):
    path.write_bytes((ROOT / "tests/payloads/transcript.jsonl").read_bytes())
    configure(time={"format": "%H.%M.%S", "older_format": "%H.%M.%S"})
    prompt, tool_result = (
        "5823ad67-a3ca-4d75-9072-d9b88f9e6c58",
        "f45cdafc-8988-4447-bdc1-1da4a5efd69d",
    )
    assert ask(ids=[prompt, tool_result, "placeholder"]) == {prompt: "02.10.53"}


def test_a_prompt_that_quotes_a_tool_result_is_still_a_prompt(path):
    prompts = ["tool_result", "tool_use_id", '{"type":"tool_result","tool_use_id":"1"}']
    path.write_text(
        "".join(
            line(f"m{number}", message={"content": text}) for number, text in enumerate(prompts)
        )
    )
    assert list(ask()) == ["m0", "m1", "m2"]


def test_an_id_inside_a_message_is_not_the_messages(path):
    path.write_text(json.dumps({"origin": {"uuid": "inner"}} | json.loads(line("outer"))) + "\n")
    assert list(ask()) == ["outer"]


def test_older_messages_show_their_local_date(path):
    path.write_text(line("old") + line("new", (now := datetime.now().astimezone()).isoformat()))
    assert ask() == {"old": "⏱ 2020-05-07 05:08:09", "new": f"⏱ {now:%H:%M:%S}"}
    midnight = datetime.fromtimestamp(handle(Event({}))["expires"] / 1000)
    assert (f"{midnight:%H:%M:%S}", (midnight.date() - now.date()).days) == ("00:00:00", 1)


def test_queued_prompts_show_when_they_were_typed(path):
    path.write_text(
        line("mid", type="attachment", attachment={"type": "queued_command"})
        + line("end", sentAtMs=1000)
    )
    assert ask() == {"mid": "⏱ 2020-05-07 05:08:09", "end": "⏱ 1970-01-01 09:00:01"}


def test_an_older_clients_queued_prompt_takes_its_time_from_the_queue(path):
    queue = line(
        None, "2020-05-06T20:00:00Z", type="queue-operation", operation="enqueue", content="Go on"
    )
    path.write_text(queue)
    assert ask() == {}
    path.write_text(queue + line("end", promptSource="queued", message={"content": "Go on"}))
    assert ask() == {"end": "⏱ 2020-05-07 05:00:00"}


def test_a_transcript_that_grows_in_any_pieces_is_scanned_once(path, monkeypatch):
    scan, rng = Mock(wraps=message_times.possible_ids), random.Random(3)
    monkeypatch.setattr(message_times, "possible_ids", scan)
    whole, end = "".join(line(f"m{number}") for number in range(30)), 0
    while end < len(whole):
        end += rng.randrange(200)
        path.write_text(whole[:end])
        assert len(ask()) == whole[:end].count("\n")
    assert scan.call_count == 30


def test_a_rewritten_transcript_is_read_afresh(path):
    path.write_text(line("first"))
    ask()
    path.write_text(line("other") + line("more"))
    assert set(ask()) == {"other", "more"}


@pytest.mark.parametrize(
    "damage",
    [
        {"end": "x"},
        {"end": -5},
        {"end": 10**30},
        {"offsets": []},
        {"offsets": {"a": []}},
        {"offsets": {"a": -1}},
    ],
)
def test_damaged_lines_and_state_are_survived(path, damage):
    path.write_text(
        '{"user"\n["user"]\n'
        + line("bad", "soon")
        + line("huge", "x", sentAtMs=10**400)
        + line("a")
    )
    ask()
    state.write("sent-one.jsonl", state.read("sent-one.jsonl") | damage)
    assert set(ask()) == {"a"}


def test_a_bad_format_is_named_and_the_default_serves(path):
    path.write_text(line("a"))
    configure(time={"older_format": "\x1b[31m%H"})
    reply = handle(Event({"session_id": "one"}))
    assert "time.older_format: use one line" in reply["systemMessage"]
    assert reply["labels"] == {"a": "⏱ 2020-05-07 05:08:09"}


def test_a_state_folder_that_cannot_be_written(path):
    path.write_text(line("a"))
    Path(path.parents[2], "hooks").write_text("not a folder")
    assert set(ask()) == {"a"}


@pytest.mark.parametrize(
    "request_text",
    [
        "",
        '{"ids": [',
        "[" * 100_000,
        '{"ids": [[]], "session_id": 5}',
        '{"transcript_path": "/dev/zero"}',
        json.dumps({"session_id": "x" * 20_000_000}),
    ],
    ids=["empty", "cut off", "nested", "wrong types", "device", "20 MB"],
)
def test_bad_input_is_harmless(request_text):
    done = run_script("sent-time", request_text, timeout=20)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout or "{}").get("labels", {}) == {}
    assert "systemMessage" not in done.stdout
