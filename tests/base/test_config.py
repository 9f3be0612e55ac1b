"""config.json, through `bellhop config`."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bellhop.base import config
from bellhop.base.errors import BellhopError
from bellhop.cli.sections import sections
from bellhop.sent_time.settings import TimeSettings
from tests.support import bellhop, configure

RULES = '{\n  "guard": {\n    "ask": ["café *"]\n  }\n}\n'


@pytest.fixture
def file():
    configure()
    return Path(config.path())


def shown(name):
    return json.loads(bellhop("config", "show", name, "--json").stdout)[name]


def test_only_what_differs_is_stored_and_privately(file):
    bellhop("config", "set", "judge.enabled", "off")
    assert json.loads(file.read_text()) == {"judge": {"enabled": False}}
    assert file.stat().st_mode & 0o777 == 0o600
    bellhop("config", "unset", "judge.enabled")
    assert json.loads(file.read_text()) == {}


def test_rules_are_added_once_and_removed():
    bellhop("config", "add", "guard.deny", "npm *")
    bellhop("config", "add", "guard.deny", "npm *", "--advice", "use pnpm")
    assert shown("guard.deny") == [{"match": "npm *", "advice": "use pnpm"}]
    bellhop("config", "remove", "guard.deny", "npm *")
    assert shown("guard.deny") == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["set", "judge.enabeld", "off"], 'Did you mean "judge.enabled"?'),
        (["set", "judge.enabled", "perhaps"], "must be true or false"),
        (["add", "guard.disabled", "suod"], 'Did you mean "sudo"?'),
        (["add", "guard.disabled", "unaccounted"], "cannot be switched off"),
    ],
)
def test_a_bad_change_is_explained_and_not_stored(file, words, message):
    assert message in str(bellhop("config", *words).exception)
    assert json.loads(file.read_text()) == {}


@pytest.mark.parametrize(
    "saved", [RULES, "\ufeff" + RULES, RULES.replace("\n", "\r\n"), RULES.replace("  ", "\t")]
)
def test_as_editors_save_it(file, saved):
    file.write_bytes(saved.encode())
    bellhop("config", "add", "guard.ask", "thé")
    assert shown("guard.ask") == ["café *", "thé"]


@pytest.mark.parametrize("saved", ["", "\n", "\ufeff"])
def test_an_empty_file_is_the_defaults(file, saved):
    file.write_text(saved)
    assert bellhop("config", "check").exit_code == 0


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (RULES.replace('"]', '"],').encode(), "line 3: JSON allows no trailing comma"),
        (RULES.replace('"]', '"] // mine').encode(), "line 3: JSON allows no comments"),
        (RULES.replace('"]', '"],\n"ask": []').encode(), 'line 4: "ask" is given twice'),
        (RULES.encode("latin-1"), "line 3: this is not UTF-8"),
    ],
)
def test_a_faulty_file_is_named_by_line_and_left_alone(file, saved, message):
    file.write_bytes(saved)
    for words in (["check"], ["set", "judge.enabled", "off"]):
        assert message in str(bellhop("config", *words).exception)
    assert file.read_bytes() == saved


def test_every_section_exists_and_its_defaults_pass_its_own_checks():
    assert {section.name for section in sections()} <= set(config.SECTIONS)
    for section in sections():
        assert not [
            key
            for key, value in config.defaults(section).items()
            if config.fault(section, key, value)
        ]


def test_changes_at_once_lose_nothing():
    (guard,) = [section for section in sections() if section.name == "guard"]

    def add(rule):
        config.update(guard, "ask", lambda rules: [*rules, rule])

    rules = [f"frob{number} *" for number in range(30)]
    with ThreadPoolExecutor(10) as pool:
        list(pool.map(add, rules))
    assert sorted(shown("guard.ask")) == sorted(rules)


def test_settings_are_attributes():
    assert (TimeSettings.load(), TimeSettings().format) == (TimeSettings(), "⏱ %H:%M:%S")
    TimeSettings.save(format="%H")
    assert TimeSettings.load() == TimeSettings().replace(format="%H") != TimeSettings()


def test_what_stands_in_the_place_of_the_file_is_a_fault(file, home):
    file.unlink()
    file.symlink_to(home / "dotfiles/config.json")
    with pytest.raises(BellhopError, match=r"config\.json: this is a link to .* which is missing"):
        TimeSettings.load()
    file.unlink()
    file.mkdir()
    with pytest.raises(BellhopError, match="must be an ordinary file"):
        TimeSettings.load()
    file.rmdir()
    file.parent.rmdir()
    file.parent.symlink_to(home / "dotfiles")
    with pytest.raises(BellhopError, match="bellhop: this is a link to"):
        TimeSettings.load()
