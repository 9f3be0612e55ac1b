import copy
import json
import random
import re
import time
from unittest.mock import Mock

import pytest
from wcwidth import wcswidth

from bellhop.base import ci_summary, config, files
from bellhop.client import decisions
from bellhop.client.event import Event
from bellhop.client.status import StatusInput
from bellhop.notify import mute
from bellhop.prompts import away
from bellhop.statusline import hook, layout, line, segments
from bellhop.statusline.facts import LineFacts
from bellhop.statusline.git_state import GitReading, GitState
from bellhop.statusline.settings import PRESETS, StatusLineSettings
from tests.support import ROOT, configure, payload, run_script

COLOUR = re.compile(r"\x1b\[[\d;]*m")


def show(*names, **settings):
    configure(statusline={"segments": list(names), **settings})


def facts_of(fields, folder_style="name"):
    return LineFacts(StatusInput(Event(fields)), GitReading(""), folder_style)


def key_paths(value, above=()):
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield (*above, key)
        yield from key_paths(inner, (*above, key))


def typed(words):
    message = {"type": "user", "origin": {"kind": "human"}, "message": {"content": words}}
    return json.dumps(message, separators=(",", ":")) + "\n"


def test_the_default_shows_folder_git_model_context_and_limits(draw, event):
    limits = r"5h 74% resets \d\d:00  week 31% resets \w{3} \d\d:00"
    assert re.fullmatch(f"app │ main │ Opus 5.6 │ █░{{9}} 6% │ {limits}", draw(event))


def test_segments_come_in_the_chosen_order(draw, event):
    show("cost", "lines", "model", "folder")
    event["cost"] |= {"total_lines_added": 12, "total_lines_removed": 3}
    assert draw(event) == "$0.10 │ +12 -3 │ Opus 5.6 │ app"


@pytest.mark.parametrize(
    ("path", "style", "shown"),
    [
        ("/Users/dev/work/app", "name", "app"),
        ("/Users/dev/work/app/", "two", "work/app"),
        ("/Users/dev/work/app", "full", "~/work/app"),
        ("/Users/developer/app", "full", "/Users/developer/app"),
        ("/Users/dev", "two", "~"),
        ("/srv", "two", "/srv"),
        ("/", "name", "/"),
        ("/", "full", "/"),
    ],
)
def test_folder_styles(path, style, shown, monkeypatch):
    monkeypatch.setenv("HOME", "/Users/dev")
    assert segments.folder(facts_of({"cwd": path}, style))[0] == [(shown, "accent")]


def test_fault_03_the_clients_own_percentage_is_shown(draw, event):
    show("context")
    assert (
        event["context_window"]["total_input_tokens"]
        / event["context_window"]["context_window_size"]
        == 0.024
    )
    assert draw(event) == "█░░░░░░░░░ 6%"


def test_fault_03_a_null_is_not_zero(draw):
    assert draw(payload("statusLine.before-first-reply")) == "app │ Opus 5.6"


@pytest.mark.parametrize(
    ("percent", "full", "level"), [(0, 0, ""), (69, 7, ""), (70, 7, "warn"), (140, 10, "bad")]
)
def test_the_bar_fills_and_changes_colour(percent, full, level):
    bar, _, figure = segments.context(facts_of({"context_window": {"used_percentage": percent}}))[0]
    assert (len(bar[0]), figure) == (full, (f"{percent}%", level))


def test_a_limit_that_has_reset_is_dropped(draw, event):
    show("limits")
    event["rate_limits"]["five_hour"]["resets_at"] = time.time() - 1
    del event["rate_limits"]["seven_day"]["resets_at"]
    assert draw(event) == "week 31%"


def test_fault_04_an_empty_event_still_draws(draw, repo, monkeypatch):
    monkeypatch.chdir(repo.folder)
    assert draw({}) == "app │ main"


@pytest.mark.parametrize("junk", ["absent", None, True, -1, 1e300, float("nan"), "", [], {"a": 1}])
def test_fault_04_a_bad_field_costs_only_its_own_segment(draw, event, junk):
    show(*PRESETS["full"])
    owners = {
        "model": "Opus",
        "context_window": "6%",
        "rate_limits": "74%",
        "cost": "$0.10",
        "": "app │ main",
    }
    for *above, key in key_paths(event):
        broken = inner = copy.deepcopy(event)
        for step in above:
            inner = inner[step]
        if junk == "absent":
            del inner[key]
        else:
            inner[key] = junk
        drawn = draw(broken)
        assert all(
            shown in drawn for owner, shown in owners.items() if owner != [*above, key][0]
        ), (above, key)


@pytest.mark.parametrize(
    ("columns", "limit"), [("40", 36), ("0", 116), ("wide", 116), ("1", 1), (None, 116)]
)
def test_fault_05_wide_characters_fit_a_narrow_pane(event, home, columns, limit):
    show(*PRESETS["full"])
    event["workspace"]["current_dir"] = "/work/测试项目"
    event["transcript_path"] = str(home / "session.jsonl")
    (home / "session.jsonl").write_text(typed("请修复登录测试 " * 40))
    rows = COLOUR.sub(
        "", run_script("statusline", event, env=columns and {"COLUMNS": columns}).stdout
    ).splitlines()
    assert len(rows) == 2
    assert max(map(wcswidth, rows)) <= limit
    assert "测试项目" in rows[0] or limit == 1


def test_the_least_important_segments_go_first(draw, event):
    show(*PRESETS["full"])
    by_importance = ["6%", "main", "app", "Opus", "5h", "$"]
    counts = set()
    for columns in range(6, 120):
        drawn = draw(event, columns)
        present = [mark in drawn for mark in by_importance]
        assert present == sorted(present, reverse=True), drawn
        counts.add(sum(present))
    assert counts == {1, 2, 3, 4, 5, 6}


def test_any_text_fits_and_stays_text(event):
    chance = random.Random(5)
    pieces = [
        "a",
        " ",
        "é",
        "e\u0301",
        "测",
        "🙂",
        "❤️",
        "👩‍💻",
        "\x1b[2J",
        "\x9b",
        "\a",
        "\n",
        "\u202e",
        "\ud800",
        "/",
    ]
    settings = StatusLineSettings(segments=PRESETS["full"])
    for _ in range(500):
        folder, branch, model, message = (
            "".join(chance.choices(pieces, k=chance.randrange(60))) for _ in range(4)
        )
        fields = event | {"model": {"id": model}, "workspace": {"current_dir": folder}}
        facts, cells = facts_of(fields, "full"), chance.randrange(1, 200)
        facts.checkout = Mock(return_value=GitState("/", branch))
        facts.last_message = Mock(return_value=message)
        rows = COLOUR.sub("", line.draw(facts, settings, cells, True)).split("\n")
        assert len(rows) <= 2
        assert all(
            0 <= wcswidth(row) <= cells and row.replace("\u200d", "").isprintable() for row in rows
        ), rows


def test_colour_follows_the_accent_and_no_color(event, monkeypatch):
    configure(statusline={"accent": "rose"})
    assert hook.handle(Event(event)).startswith("\x1b[38;5;168mapp\x1b[39m")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in hook.handle(Event(event))


@pytest.mark.parametrize("code", [*layout.ACCENTS.values(), *layout.COLOURS.values()])
def test_every_colour_can_be_read_on_light_and_dark(code):
    cube = [(0, 95, 135, 175, 215, 255)[(code - 16) // step % 6] for step in (36, 6, 1)]
    linear = [
        ((value / 255 + 0.055) / 1.055) ** 2.4
        for value in ([8 + 10 * (code - 232)] * 3 if code > 231 else cube)
    ]
    luminance = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    dark_grey = 0.013  # The usual dark background, #1e1e1e.
    assert min(1.05 / (luminance + 0.05), (luminance + 0.05) / (dark_grey + 0.05)) >= 3


@pytest.mark.parametrize(
    ("branch", "pr", "ci", "age", "shown"),
    [
        ("main", 12, "passed", 0, "#12 ✓ passed"),
        ("main", None, "failed", 0, "CI ✗ failed"),
        ("main", 12, "running", 600, "#12 ● running ~"),
        ("main", 12, "cancelled", 0, "#12 ⊘ cancelled"),
        ("main", 12, "", 0, "#12"),
        ("main", None, "", 0, ""),
        ("main", 12, "passed", 7200, ""),
        ("other", 12, "passed", 0, ""),
    ],
)
def test_the_pull_request_comes_from_the_bands_cache(draw, event, branch, pr, ci, age, shown):
    show("pr")
    ci_summary.publish(event["cwd"], branch, pr, ci, time.time() - age)
    assert draw(event) == shown


def test_a_mute_ends_any_line_and_is_the_last_to_be_dropped(draw, event):
    show("folder", "context")
    mute.start(1800)
    assert re.fullmatch(r"app │ █░{9} 6% │ muted until \d\d:\d\d", draw(event))
    assert draw(event, 10) == "muted"
    mute.start(3 * 86_400)
    assert re.search(r"muted until \w{3} \d\d:\d\d$", draw(event))
    mute.end()
    assert "muted" not in draw(event)


def test_an_absence_shows_until_it_ends(draw, event):
    show("folder")
    now = time.time()
    away.begin(away.Away(now))
    assert draw(event) == "app │ away"
    away.begin(away.Away(now, now + 7200))
    assert re.fullmatch(r"app │ away until \d\d:\d\d", draw(event))
    away.begin(away.Away(now - 60, now - 1))
    assert draw(event) == "app"


def test_saved_prompts_are_counted_for_this_session_only(draw, event):
    show("saved")
    decisions.count_saved_prompt(Event({"session_id": "another"}))
    assert draw(event) == ""
    decisions.count_saved_prompt(Event(event))
    assert draw(event) == "1 prompt saved"
    decisions.count_saved_prompt(Event(event))
    assert draw(event) == "2 prompts saved"


def test_the_last_typed_message_takes_a_second_line_with_secrets_masked(draw, event, home):
    show("folder", "message")
    captured = (ROOT / "tests/payloads/transcript.jsonl").read_text()
    woken = json.dumps({"type": "user", "message": {"content": "<task-notification>"}})
    (home / "log").write_text(
        captured + typed("Deploy it\nwith TOKEN=hunter2") + woken + '\n{"type":"us'
    )
    assert draw(event | {"transcript_path": str(home / "log")}) == "app\n› Deploy it with TOKEN=***"


def test_a_broken_config_gives_the_default_line_and_names_the_fault(draw, event):
    files.write(config.path(), '{"statusline": {\n"acent": "teal"}}')
    first, second = draw(event).split("\n")
    assert first.startswith("app │ main")
    assert "config.json, line 2" in second and "statusline.accent" in second


@pytest.mark.parametrize(
    "data",
    [
        "",
        '{"cwd": "/',
        "[]",
        "[" * 100_000,
        '{"cwd": "\\u0000", "session_id": "\\u0000", "transcript_path": "/"}',
        0,
    ],
    ids=["empty", "cut off", "a list", "nested", "impossible paths", "20 MB"],
)
def test_bad_input_ends_quietly(data):
    show(*PRESETS["full"])
    if data == 0:
        data = {"workspace": {"current_dir": "x/" * 5_000_000}, "model": {"id": "é" * 2_000_000}}
    done = run_script("statusline", data, timeout=20)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout) < 200 and "systemMessage" not in done.stdout


def test_a_deleted_folder_still_draws(draw, home, monkeypatch):
    (home / "gone").mkdir()
    monkeypatch.chdir(home / "gone")
    (home / "gone").rmdir()
    assert draw({"model": {"id": "opus"}}) == "opus"
    assert draw({"cwd": str(home / "gone")}) == "gone"
