import json
import shlex

import pytest

from bellhop.guard import rules
from tests.support import bellhop, configure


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


@pytest.fixture
def explain(project, monkeypatch):
    monkeypatch.chdir(project)
    return lambda *args: json.loads(bellhop("explain", "--json", *args).stdout)


def test_a_mode_changes_the_decision(explain):
    assert explain("make test")["decision"] == "allow"
    assert explain("--mode", "auto", "make test")["decision"] == "pass"
    assert explain("--mode", "dontAsk", "cat .env")["decision"] == "deny"
    assert 'Did you mean "auto"' in str(bellhop("explain", "--mode", "atuo", "ls").exception)


def test_file_tools(explain):
    assert explain("Read(.env)")["verdict"] == "sensitive"
    assert explain("--tool", "Edit", "src/app.py")["parts"][0]["rule"] == "edit"


def test_the_users_own_deny_rule_is_no_catastrophe(explain):
    configure(guard={"deny": ["npm *"]})
    assert explain("npm test")["verdict"] == "denied"
    assert "catastrophic" not in bellhop("explain", "npm test").stdout


@pytest.mark.parametrize(
    ("rules", "command", "remark"),
    [
        ({"allow": ["npm *"], "deny": ["npm test"]}, "npm test", "a deny rule comes first"),
        ({"ask": ["npm *"], "deny": ["npm test"]}, "npm test", "a deny rule comes first"),
        ({"allow": ["cat *"]}, "cat .env", "do not name this danger"),
        ({"allow": ["Read(*)"]}, "cat .env", "do not name this danger"),
        ({"allow": ["cat *"]}, "cat ~/.zshrc", "does not lift read-outside"),
        ({"allow": ["rm *"]}, "rm -rf ~", "no rule can lift this"),
        ({"allow": ["ls *"]}, "ls", "approved without it"),
    ],
)
def test_why_a_rule_was_overruled(explain, rules, command, remark):
    configure(guard=rules)
    assert explain(command)["parts"][0]["overruled"][0].endswith(remark)


@pytest.mark.parametrize(
    ("call", "rule"),
    [
        ("git push origin topic", "git push *"),
        ("git push --force origin main", "git push --force origin main"),
        ("sudo apt-get update", "sudo apt-get update"),
        ("rm 'a b.txt'", "rm 'a b.txt'"),
        ("cat .env", "Read(.env)"),
        ("cat ~/.zshrc", "Read(~/.zshrc)"),
        ("Edit(docs/index.md)", "Edit(docs/*)"),
        ("WebFetch(https://example.com/a)", "WebFetch(domain:example.com)"),
    ],
)
def test_it_ends_with_the_command_that_allows_the_call(explain, call, rule):
    words = shlex.split(bellhop("explain", call).stdout.splitlines()[-1])
    assert words == ["bellhop", "config", "add", "guard.allow", rule, "--project"]
    bellhop(*words[1:])
    assert explain(call)["decision"] == "allow"


@pytest.mark.parametrize("call", ["ls", "rm -rf ~", "cat ~/.ssh/id_rsa", "cat $X", "rm -rf ./x*"])
def test_it_offers_no_rule_where_none_would_do(explain, call):
    assert explain(call)["to_allow"] == []
