"""Losses and their look-alikes, from the two lists beside this file. No command is run."""

from pathlib import Path

import pytest

from bellhop.guard.verdict import Verdict


def commands(name):
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return [line.replace("\\n", "\n") for line in lines if line and not line.startswith("#")]


@pytest.fixture(autouse=True)
def files_that_commands_name(project):
    (project / ".git/objects").mkdir(exist_ok=True)
    (project / "../other/.git").mkdir()
    (project / "drop.sql").write_text("-- Start again.\nDROP TABLE users;\n")
    (project / "select.sql").write_text("-- DROP TABLE users;\nSELECT 1;\n")
    (project / "pod.yaml").write_text("kind: Pod\n")


def test_each_loss_is_found(weigh):
    def is_found(command):
        return any(found.verdict == Verdict.DESTRUCTIVE for found in weigh(command).findings)

    assert [command for command in commands("stopped.txt") if not is_found(command)] == []


def test_no_look_alike_forces_a_question(weigh):
    assessed = {command: weigh(command) for command in commands("quiet.txt")}
    forced = [
        f"{command} [{assessment.reason}]"
        for command, assessment in assessed.items()
        if assessment.verdict > Verdict.RISKY
    ]
    assert forced == []
