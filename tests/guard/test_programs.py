"""Each line of rows/*.txt is the rule that decides a command, then the command. None is run."""

from pathlib import Path

import pytest

from bellhop.guard import programs
from bellhop.guard.programs.index import family_of
from bellhop.guard.programs.names import FAMILIES

FILES = sorted(Path(__file__).with_name("rows").glob("*.txt"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_rule_that_decides(weigh, file):
    expected = {
        command: rule
        for rule, command in (row.split(None, 1) for row in file.read_text().splitlines())
    }
    assert {command: weigh(command).rule for command in expected} == expected


@pytest.mark.parametrize(
    "arguments", ["", "-", "--", "''", "-x", "run", "run --", "$X", "a b c", "--a=b -- -c"]
)
def test_no_rule_fails_on_odd_arguments(weigh, arguments):
    for name in (name for family in FAMILIES for name in programs.table(family)):
        assert weigh(f"{name} {arguments}").reason


def test_no_program_is_approved_to_show_a_private_key(weigh):
    names = {name for family in FAMILIES for name in programs.table(family)}
    approved = {
        name
        for name in names
        if weigh(f"{name} ~/.ssh/id_rsa ~/.ssh/id_rsa").verdict.label == "safe"
    }
    assert "ls" in approved
    assert approved.isdisjoint(
        {"cat", "grep", "sed", "awk", "jq", "diff", "strings", "pytest", "prettier", "cp", "tar"}
    )


def test_every_name_in_a_table_is_found():
    for family in FAMILIES:
        assert {family_of(name) for name in programs.table(family)} == {family}
