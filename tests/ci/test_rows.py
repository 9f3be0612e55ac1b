import random

import pytest
from wcwidth import wcswidth

from bellhop.ci.github import replies
from bellhop.ci.records import Repo, Snapshot
from bellhop.ci.render import cells, rows

SNAPSHOT = Snapshot(Repo("acme/app", "https://github.com/acme/app"))
NOON, YEAR_ONE = "2027-01-02T12:00:00Z", "0001-01-01T00:00:00Z"
NOW = replies.moment(NOON) + 189


def run(**fields):
    usual = {
        "databaseId": 1,
        "status": "queued",
        "headBranch": "main",
        "workflowName": "CI",
        "startedAt": NOON,
    }
    return replies.listed_run(usual | fields)


def drawn(item, columns=200):
    return cells.plain(rows.table([item], SNAPSHOT, NOW, columns)[0])


@pytest.mark.parametrize(
    ("status", "conclusion", "shown"),
    [
        ("in_progress", "", "◐ Running"),
        ("waiting", "", "○ Waiting"),
        *(
            (status, "", "○ Queued")
            for status in ("queued", "pending", "requested", "", "brand_new")
        ),
        ("completed", "success", "● Success"),
        ("completed", "failure", "✗ Failed"),
        ("completed", "startup_failure", "✗ Failed"),
        ("completed", "timed_out", "✗ Timed out"),
        ("completed", "action_required", "! Needs you"),
        ("completed", "cancelled", "⊘ Cancelled"),
        ("completed", "skipped", "· Skipped"),
        ("completed", "neutral", "· Neutral"),
        ("completed", "stale", "· Stale"),
        ("completed", "brand_new", "· Brand new"),
        ("completed", "", "· Done"),
        ("completed", None, "· Done"),
    ],
)
def test_every_status_and_conclusion(status, conclusion, shown):
    assert drawn(run(status=status, conclusion=conclusion)).startswith(f"main  {shown}  CI")


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        ({}, "CI  3m09s"),
        ({"startedAt": "2027-01-02T10:58:00Z"}, "CI  1h05m"),
        ({"startedAt": "2027-01-02T13:00:00Z"}, "CI  0m00s"),
        ({"startedAt": YEAR_ONE, "createdAt": NOON}, "CI  3m09s"),
        ({"startedAt": YEAR_ONE, "createdAt": YEAR_ONE}, "CI"),
        ({"status": "completed", "updatedAt": YEAR_ONE}, "CI  0m00s"),
        ({"workflowName": ""}, "Workflow  3m09s"),
        ({"headBranch": "refs/pull/12/head", "displayTitle": "PR #12"}, "3m09s"),
        ({"displayTitle": "a\x1b[2J\x07\x9b\u202e\tb\r\nsecond line"}, r"a\x1b[2J\x07\x9b\u202e b"),
    ],
)
def test_times_and_titles(fields, ending):
    assert drawn(run(**fields)).endswith(ending)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (58, "feature/parser  ○ Queued  Integration  3m09s  A long titl…"),
        (55, "feature/parser  ○ Queued  Integration  3m09s"),
        (41, "feature/parser  ○ Queued  Integra…  3m09s"),
        (40, "feature/parser  ○ Queued  3m09s"),
        (23, "featu…  ○ Queued  3m09s"),
    ],
)
def test_what_gives_way_when_narrow(columns, expected):
    item = run(
        headBranch="feature/parser", workflowName="Integration", displayTitle="A long title indeed"
    )
    assert drawn(item, columns) == expected
    assert any(
        span.url.endswith("/runs/1") for span in rows.table([item], SNAPSHOT, NOW, columns)[0]
    )


def test_any_text_lines_up_fits_and_stays_text():
    rng, pieces = (
        random.Random(7),
        [*"ab 测试é\x1b\x00\x85\n\t\u202e\ud800\u3000", "e\u0301", "🚀", "👩\u200d💻", "❤\ufe0f"],
    )

    def words():
        return "x" + "".join(rng.choices(pieces, k=rng.randrange(30)))

    for _ in range(300):
        columns = rng.randrange(130)
        runs = [
            run(headBranch=words(), workflowName=words(), displayTitle=words()) for _ in range(3)
        ]
        lines = [cells.plain(line) for line in rows.table(runs, SNAPSHOT, NOW, columns)]
        assert all(
            wcswidth(line) <= columns and line.replace("\u200d", "").isprintable() for line in lines
        )
        for mark in ("○", "3m09s"):
            assert len({wcswidth(line[: line.index(mark)]) for line in lines if mark in line}) <= 1
