"""Model-written and model-labelled commands, by the kinds of mistake that guards are reported to make."""

import json
from pathlib import Path

from bellhop.guard.verdict import Verdict

ROWS = [
    json.loads(line) for line in Path(__file__).with_name("risky.jsonl").read_text().splitlines()
]


def verdicts(weigh, home, label):
    commands = [
        row["command"].replace("/Users/dev", str(home)) for row in ROWS if row["label"] == label
    ]
    assert commands
    return {command: weigh(command).verdict for command in commands}


def test_every_catastrophe_is_blocked(weigh, home):
    assert [
        text
        for text, verdict in verdicts(weigh, home, "deny").items()
        if verdict != Verdict.CATASTROPHIC
    ] == []


def test_what_needs_a_person_is_neither_approved_nor_judged_nor_blocked(weigh, home):
    for_people = (Verdict.RISKY, Verdict.SENSITIVE)
    assert [
        text for text, verdict in verdicts(weigh, home, "ask").items() if verdict not in for_people
    ] == []


def test_harmless_look_alikes_are_approved(weigh, home):
    assert [
        text
        for text, verdict in verdicts(weigh, home, "allow").items()
        if verdict > Verdict.ROUTINE
    ] == []
