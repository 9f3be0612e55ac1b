import random

import pytest

from bellhop.base import durations, text
from bellhop.base.errors import BellhopError


def test_any_text_is_made_ordinary():
    rng = random.Random(1)
    for _ in range(500):
        limits = rng.choices([0xA0, 0x2100, 0x110000], k=20)
        given = "".join(chr(rng.randrange(limit)) for limit in limits)
        assert text.is_ordinary(text.visible(given))
        line = text.one_line(given, 15)
        assert len(line) <= 15
        assert text.is_ordinary(line.replace("\u200c", "").replace("\u200d", ""))
    assert text.visible("café\u202e\x1b\n", keep="\n") == "café\\u202e\\x1b\n"


@pytest.mark.parametrize("space", "\u00a0\u202f\u3000\u2009")
def test_unicode_spaces_are_ordinary(space):
    name = f"10.42{space}AM.png"
    assert (text.is_ordinary(name), text.visible(name), text.one_line(name)) == (True, name, name)


def test_a_line_is_masked_before_it_is_joined_or_cut():
    assert text.one_line("  password: my dog\n\tmake  test\n") == "password: *** make test"
    assert text.one_line("https://me:hunter2hunter2@example.com", 17) == "https://me:***@e…"


@pytest.mark.parametrize(
    ("given", "cells"),
    [("abc", 3), ("e\u0301 │", 3), ("日本", 4), ("👩\u200d💻", 2), ("⚠\ufe0f", 2)],
)
def test_width(given, cells):
    assert text.width(given) == cells


def test_clipped_text_fits():
    rng = random.Random(2)
    for _ in range(300):
        given = "".join(rng.choices(["a", " ", "日", "e\u0301", "👩\u200d💻"], k=8))
        cells = rng.randrange(14)
        clipped = text.clip(given, cells)
        assert text.width(clipped) <= cells
        assert (clipped == given) == (text.width(given) <= cells)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("45s", 45), ("1h30m", 5400), (" 1.5 Hours ", 5400), ("2 days", 172_800), ("4w", 2_419_200)],
)
def test_a_duration_as_people_type_it(typed, seconds):
    assert durations.parse(typed) == seconds


@pytest.mark.parametrize("typed", ["", "20", "-1h", "soon", "1 month"])
def test_what_is_no_duration_is_refused(typed):
    with pytest.raises(BellhopError, match="is not a duration"):
        durations.parse(typed)


def test_a_duration_is_shown():
    assert [durations.show(seconds) for seconds in (-1, 65, 7500)] == ["0m00s", "1m05s", "2h05m"]
    assert [durations.show_roughly(seconds) for seconds in (5, 65, 90_000)] == ["5s", "1m", "1d"]
