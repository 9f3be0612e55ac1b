import json
import os
import random
import stat

import pytest

from bellhop.base import files
from bellhop.base.errors import BellhopError


@pytest.fixture
def file(home):
    return home / "settings.json"


def refusal(file, saved):
    file.write_bytes(saved)
    with pytest.raises(BellhopError) as raised:
        files.read_json(str(file))
    return str(raised.value).removeprefix(f"{file}, ")


def test_a_file_is_private_and_its_folders_are_made(home):
    files.write(str(home / "a/b/c"), "é")
    assert ((home / "a/b/c").read_bytes(), stat.S_IMODE((home / "a/b/c").stat().st_mode)) == (
        b"\xc3\xa9",
        0o600,
    )
    assert os.listdir(home / "a/b") == ["c"]


def test_a_link_stays_a_link(home, file):
    file.symlink_to("dotfiles/settings.json")
    files.write(str(file), "new")
    assert (file.is_symlink(), (home / "dotfiles/settings.json").read_text()) == (True, "new")


def test_a_failed_write_names_the_file_and_leaves_it_whole(home, file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    file.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left on device: '.*/settings\.json'$"):
        files.write(str(file), "new")
    assert (file.read_text(), os.listdir(home)) == ("old", [file.name])


def test_any_text_comes_back_from_json(file):
    chance = random.Random(1)
    for _ in range(50):
        value = {"key": "".join(chance.choices('a"\\\n\r\0é\u2028\ufeff😀\ud83d', k=8))}
        files.write_json(str(file), value)
        assert files.read_json(str(file)) == json.loads(file.read_bytes()) == value


@pytest.mark.parametrize(
    ("saved", "value"),
    [
        (b"", {}),
        (b" \r\n", {}),
        (b"\xef\xbb\xbf", {}),
        (b'\xef\xbb\xbf{\r\n\t"caf\xc3\xa9": 1\r\n}', {"café": 1}),
    ],
)
def test_json_as_editors_save_it(file, saved, value):
    file.write_bytes(saved)
    assert files.read_json(str(file)) == value


def test_a_missing_file_is_empty(file):
    assert files.read_json(str(file)) == {}


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b'{\n"a": 1,\n\n}', "line 2: JSON allows no trailing comma"),
        (b'{\r\n"a": [1,\r\n2,\r\n]}', "line 3: JSON allows no trailing comma"),
        (b'{\n"a": 1 // one\n}', "line 2: JSON allows no comments"),
        (b'/* mine */\n{"a": 1}', "line 1: JSON allows no comments"),
        (b'{\n"a": 1,\n"a": 2}', 'line 3: "a" is given twice'),
        (b"{\n'a': 1}", "line 2: this is not valid JSON"),
        (b'{\n"caf\xe9": 1}', "line 2: this is not UTF-8"),
        ("{}".encode("utf-16"), "line 1: this is not UTF-8"),
        (b'{\n"a": NaN}', "line 2: this is not valid JSON (NaN is not"),
        (b"[]", "line 1: the file must hold one JSON object"),
        pytest.param(
            b"[" * 1_000_000, "line 1: a value is too long or too deeply nested", id="nested"
        ),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(file, saved, message):
    assert refusal(file, saved).startswith(message)


@pytest.mark.parametrize(
    "make",
    [
        os.mkfifo,
        os.mkdir,
        lambda file: file.symlink_to("/dev/zero"),
        lambda file: file.write_text(" " * 6_000_000),
    ],
    ids=["pipe", "folder", "device", "huge"],
)
def test_only_an_ordinary_file_is_read(file, make):
    make(file)
    with pytest.raises(BellhopError, match="an ordinary file of at most 5 MB"):
        files.read_text(str(file))


def test_a_key_is_located_within_its_section(file):
    file.write_text('{"a": {\n"key": 1},\n"b": {\n"key": 2}}')
    assert files.locate(str(file), "b", "key") == f"{file}, line 4"
