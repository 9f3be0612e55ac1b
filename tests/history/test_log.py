import json
import os
import random
import signal
import subprocess
from datetime import datetime
from pathlib import Path

import pytest

from bellhop.base import log, paths
from bellhop.client import decisions
from bellhop.client.event import Event, ToolCall
from bellhop.history import entries
from bellhop.history.reader import Reader
from tests.support import ROOT, bellhop

ROWS = [
    ("2027-01-01 09:00:00", "shop", "Bash", "make test", "allow", "guard", "routine"),
    ("2027-01-01 10:00:00", "shop", "Bash", "git push", "pass", "guard", "changes a remote"),
    ("2027-01-02 09:00:00", "测试", "Read", ".env", "ask", "guard", "a secret"),
    ("2027-01-02 09:00:05", "测试", "Read", ".env", "deny", "user", "in a dialog"),
    ("2027-01-02 11:00:00", "shop", "Bash", "frob", "allow", "judge", "harmless"),
]


@pytest.fixture
def file():
    path = Path(paths.hooks_file(decisions.LOG))
    path.parent.mkdir(parents=True)
    Path(f"{path}.1").write_text("".join("\t".join(row) + "\n" for row in ROWS[:2]))
    path.write_text("".join("\t".join(row) + "\n" for row in ROWS[2:]))
    return path


def shown(*args):
    return [
        tuple(json.loads(line).values())
        for line in bellhop("log", "--json", *args).stdout.splitlines()
    ]


def record(command):
    decisions.record(Event.for_call(ToolCall.shell(command), "/shop"), "allow", "guard", "ok")


def test_an_entry_has_the_fields_that_are_logged():
    record("ls")
    logged = json.loads(bellhop("log", "--json").stdout)
    assert list(logged) == ["time", "project", "tool", "call", "verdict", "by", "why"]
    assert list(logged.values())[1:] == ["shop", "Bash", "ls", "allow", "guard", "ok"]


def test_the_reason_shows_no_secret_of_the_call_and_other_columns_stay():
    event = Event.for_call(ToolCall.shell("mongosh -p shop"), "/shop")
    decisions.record(event, "pass", "guard", "shop is not known")
    assert shown()[0][1:] == ("shop", "Bash", "mongosh -p ***", "pass", "guard", "*** is not known")


def test_reading_from_the_end_gives_the_same_lines(file, monkeypatch):
    forwards = list(Reader(decisions.LOG).new_lines())
    for size in (75, 76, 100, 1000):
        monkeypatch.setattr("bellhop.history.reader.BLOCK_BYTES", size)
        assert list(Reader(decisions.LOG).lines_from_the_end()) == forwards[::-1]


@pytest.mark.parametrize(
    ("args", "rows"),
    [
        ([], [0, 1, 2, 3, 4]),
        (["-n", 2], [3, 4]),
        (["-n", 1, "--all"], [0, 1, 2, 3, 4]),
        (["-n", 0], []),
        (["--project", "SHOP", "-n", 2], [1, 4]),
        (["--tool", "read"], [2, 3]),
        (["--verdict", "allow", "--by", "judge"], [4]),
        (["--since", "2027-01-02 09:00:05"], [3, 4]),
        (["GIT push"], [1]),
        (["dialog"], [3]),
    ],
)
def test_filters(file, args, rows):
    assert shown(*args) == [ROWS[row] for row in rows]


def test_a_line_for_people(file):
    assert (
        bellhop("log", "-n", 1).stdout
        == "2027-01-02 11:00:00  allow  judge  shop  Bash: frob  (harmless)\n"
    )


def test_summary(file):
    assert bellhop("log", "--summary").stdout.splitlines() == [
        "Day          allow     ask    deny    pass   total",
        "2027-01-01       1       0       0       1       2",
        "2027-01-02       1       1       1       0       3",
        "",
        "Project      allow     ask    deny    pass   total",
        "shop             2       0       0       1       3",
        "测试             0       1       1       0       2",
        "",
        "Decided by   allow     ask    deny    pass   total",
        "guard            1       1       0       1       3",
        "judge            1       0       0       0       1",
        "user             0       0       1       0       1",
    ]


def test_summary_as_json_obeys_filters(file):
    counts = {"allow": 0, "ask": 0, "deny": 1, "pass": 0, "total": 1}
    sums = json.loads(bellhop("log", "--summary", "--json", "--by", "user").stdout)
    assert sums == {
        "day": {"2027-01-02": counts},
        "project": {"测试": counts},
        "by": {"user": counts},
    }


def test_an_empty_result_says_why(file):
    assert bellhop("log", "no such call").stderr == "No decision matches.\n"
    for name in log.generations(decisions.LOG):
        Path(name).unlink(missing_ok=True)
    assert bellhop("log", "--summary").stderr.startswith("No decisions yet")


def test_damaged_lines_are_passed_over_and_escapes_stay_text(file):
    hostile = "\t".join(ROWS[0]).replace("make test", "\x1b[2J").encode()
    file.write_bytes(
        b"\xef\xbb\xbf" + hostile + b"\r\n\xff\xfe\n2027-01-01 09:00:00\tcut\n" + hostile[:30]
    )
    assert bellhop("log").stdout.splitlines()[2:] == [
        r"2027-01-01 09:00:00  allow  guard  shop  Bash: \x1b[2J  (routine)"
    ]


@pytest.mark.parametrize(
    ("since", "start"),
    [
        ("90m", "2027-03-01 11:00:15"),
        ("2d", "2027-02-27 12:30:15"),
        ("today", "2027-03-01 00:00:00"),
        ("yesterday", "2027-02-28 00:00:00"),
        ("2027-01-31", "2027-01-31 00:00:00"),
    ],
)
def test_since(since, start):
    assert entries.start_of(since, datetime(2027, 3, 1, 12, 30, 15, 7)) == start


@pytest.mark.parametrize("since", ["01/02/2027", "soon", "99999999999d"])
def test_an_unclear_since_is_refused(since):
    assert "--since cannot be" in str(bellhop("log", "--since", since).exception)


def test_any_call_comes_back_as_one_entry():
    chance = random.Random(1)
    for _ in range(300):
        record(
            "".join(
                chance.choices(
                    "a \t\n\r\x0b\x0c\x1c\x85\u2028é\\\x00\ud800", k=chance.randrange(12)
                )
            )
        )
    assert [row[4:] for row in shown("--all")] == [("allow", "guard", "ok")] * 300


def test_the_reader_misses_nothing_across_rotations(monkeypatch):
    monkeypatch.setattr(log, "ROTATE_BYTES", 500)
    reader, calls = Reader(decisions.LOG), []
    for number in range(100):
        record(str(number))
        if number % 3 == 0:
            calls += [entry.call for entry in entries.parse(reader.new_lines())]
    assert calls == [str(number) for number in range(100)]


def test_the_reader_waits_for_a_whole_line_and_survives_emptying(file):
    reader = Reader(decisions.LOG)
    list(reader.new_lines())
    file.write_text("ha")
    assert list(reader.new_lines()) == []
    file.write_text("half\n")
    assert list(reader.new_lines()) == [b"half"]


def test_follow_shows_new_decisions_until_interrupted():
    record("old")
    argv = [ROOT / "bin/bellhop", "log", "--follow", "--json"]
    # A test run in the background ignores SIGINT, and would hand that on.
    options = {
        "env": os.environ,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with subprocess.Popen(
        argv, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options
    ) as process:
        try:
            assert json.loads(process.stdout.readline())["call"] == "old"
            record("new")
            assert json.loads(process.stdout.readline())["call"] == "new"
        finally:
            process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
