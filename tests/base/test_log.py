import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from bellhop.base import log, paths

TOKEN = "ghp_" + "a1" * 18
WRITER = """import sys
from bellhop.base import log
log.ROTATE_BYTES, log.OLD_FILES = 100_000, 50
for number in range(300):
    log.append("a.log", f"{sys.argv[1]}-{number}", "x" * 1000)
"""


def fields(name="a.log"):
    files = [Path(file) for file in log.generations(name) if os.path.exists(file)]
    return [line.split("\t")[1:] for file in files for line in file.read_text().splitlines()]


def test_a_line_is_private_masked_and_only_text():
    log.append("a.log", "two\nlines\t\x1b[2J", f"gh auth {TOKEN}")
    assert fields() == [[r"two\nlines\t\x1b[2J", "gh auth ghp_***"]]
    assert stat.S_IMODE(os.stat(paths.hooks_file("a.log")).st_mode) == 0o600


def test_a_long_field_is_cut_without_showing_half_a_secret():
    log.append("a.log", "x" * (log.FIELD_LIMIT - 12) + f" {TOKEN} " + "y" * 100_000)
    ((field,),) = fields()
    assert (len(field), "a1" in field) == (log.FIELD_LIMIT, False)


def test_a_line_that_was_cut_short_does_not_spoil_the_next():
    log.append("a.log", "first")
    os.truncate(paths.hooks_file("a.log"), 23)
    log.append("a.log", "second")
    assert fields() == [["fir"], ["second"]]


def test_a_log_that_cannot_be_written_stops_nothing(home):
    (home / ".claude").write_text("in the way")
    log.append("a.log", "lost")
    assert fields() == []


def test_rotation_keeps_the_latest_lines_in_order(monkeypatch):
    monkeypatch.setattr(log, "ROTATE_BYTES", 100)
    for number in range(10, 52):
        log.append("a.log", str(number))
    assert fields() == [[str(number)] for number in range(35, 52)]
    assert sorted(os.listdir(paths.hooks_file(""))) == ["a.log", "a.log.1", "a.log.2", "a.log.3"]


@pytest.mark.parametrize("renames", [1, 2])
def test_a_rotation_that_was_killed_drops_nothing_more(monkeypatch, renames):
    monkeypatch.setattr(log, "ROTATE_BYTES", 100)
    for number in range(10, 29):
        log.append("a.log", str(number))
    names = log.generations("a.log")
    for step in range(renames):
        os.replace(names[step + 1], names[step])
    log.append("a.log", "29")
    assert fields() == [[str(number)] for number in range(15, 30)]


def test_writers_at_once_lose_and_mix_nothing_across_rotations(monkeypatch):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, str(writer)]) for writer in range(8)]
    assert [writer.wait() for writer in writers] == [0] * 8
    monkeypatch.setattr(log, "OLD_FILES", 50)
    expected = [[f"{writer}-{number}", "x" * 1000] for writer in range(8) for number in range(300)]
    assert sorted(filter(None, fields())) == sorted(expected)
    assert os.path.exists(paths.hooks_file("a.log.5"))


def test_an_error_is_one_line_with_its_place_however_long_its_message():
    try:
        raise ValueError(f"{TOKEN} " + "x" * 100_000)
    except ValueError:
        log.error("guard")
    ((source, message),) = fields("debug.log")
    assert (source, message[:30]) == ("guard", "error: ValueError: ghp_*** xxx")
    assert "test_log.py:" in message
