import json

from bellhop.guard import rules
from tests.support import bellhop


def test_each_part_has_its_verdict_rule_and_reason(project, monkeypatch):
    monkeypatch.chdir(project)
    report = json.loads(bellhop("explain", "--json", "make test && git push").stdout)
    assert [(part["part"], part["verdict"], part["rule"]) for part in report["parts"]] == [
        ("make test", "safe", "build"),
        ("git push", "risky", "remote"),
    ]
    assert "Verdict: risky" in bellhop("explain", "make test && git push").stdout


def test_a_command_cannot_act_on_the_terminal():
    assert "\x1b" not in bellhop("explain", "cat '\x1b]0;title\x07'").stdout


def test_every_rule_is_listed():
    assert [line.split()[1] for line in bellhop("rules").stdout.splitlines()] == list(rules.BY_NAME)
    assert [row["rule"] for row in json.loads(bellhop("rules", "--json").stdout)] == list(
        rules.BY_NAME
    )
