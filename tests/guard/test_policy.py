import json
from pathlib import Path

import pytest

from bellhop.base import config
from bellhop.guard.verdict import Verdict
from tests.support import configure


@pytest.mark.parametrize(
    "pattern", ["docker compose up *", "Bash(docker compose up *)", "Bash(docker compose up:*)"]
)
def test_an_allow_rule_approves_its_own_part_only(weigh, pattern):
    configure(guard={"allow": [pattern]})
    assert weigh("docker compose up -d && ls").rule == "allow-rule"
    assert weigh("docker compose up").rule == "allow-rule"
    assert weigh("docker compose up -d && git push").rule == "remote"
    assert weigh("docker compose up > ~/.zshrc").rule == "write-outside"
    assert weigh("docker compose upgrade").rule == "system"


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("cat .env", "secret"),
        ("sudo ls", "sudo"),
        ("cat $X", "unknown-value"),
        ("cat ~/.zshrc", "read-outside"),
    ],
)
def test_what_no_wildcard_can_allow(weigh, command, rule):
    configure(guard={"allow": ["*"]})
    assert weigh(command).rule == rule


def test_an_exact_rule_or_a_path_rule_can_allow_a_file_outside(weigh):
    configure(guard={"allow": ["cat ~/.zshrc", "Read(~/Documents/*)"]})
    assert weigh("cat ~/.zshrc").rule == "allow-rule"
    assert weigh("head ~/Documents/notes.txt").rule == "allow-rule"
    assert weigh("head ~/Documents/../.zshrc").rule == "read-outside"


@pytest.mark.parametrize(
    "command", ["npm test", "ls && /usr/bin/npm test", "env CI=1 npm test", "sh -c 'npm test'"]
)
def test_a_deny_rule_carries_its_advice_through_wrappers(weigh, command):
    configure(guard={"deny": [{"match": "npm *", "advice": "use pnpm"}], "allow": ["npm *"]})
    assert weigh(command).verdict == Verdict.CATASTROPHIC
    assert "use pnpm" in weigh(command).reason


def test_an_ask_rule_sees_past_global_options(weigh):
    configure(guard={"ask": ["git commit *"]})
    assert weigh("git -C src commit -m x").rule == "ask-rule"
    assert weigh("echo git commit -m x").rule == "read"


def test_a_path_rule_holds_for_the_shell_and_the_file_tools(weigh):
    configure(guard={"deny": ["Read(docs/*)"]})
    assert weigh("cat docs/index.md").rule == "deny-rule"
    assert weigh(tool="Read", file_path="src/../docs/index.md").rule == "deny-rule"


def test_a_rule_matches_however_its_accents_and_spaces_were_typed(weigh):
    configure(guard={"deny": [" cat\u00a0cafe\u0301.txt "]})
    assert weigh("cat caf\u00e9.txt").rule == "deny-rule"


def test_a_path_rule_holds_for_searches_and_for_history(weigh):
    configure(guard={"deny": ["Read(docs/*)"]})
    assert {
        weigh(command).rule for command in ("grep -r sample .", "git show HEAD:docs/index.md")
    } == {"deny-rule"}
    assert weigh("grep -r sample src").rule == "read"


def test_allowing_a_folder_does_not_allow_its_secrets(weigh, home):
    configure(guard={"allow": ["Read(~/Documents/*)"]})
    (home / "Documents/.env").write_text("KEY=1")
    assert weigh("grep -r KEY ~/Documents").rule == "secret"


def test_the_clients_own_spellings_of_rules(weigh):
    configure(guard={"deny": ["mcp__db", "WebFetch(domain:example.com)", "pip *"]})
    assert weigh(tool="mcp__db__query").rule == weigh("pip3 list").rule == "deny-rule"
    assert weigh(tool="WebFetch", url="https://example.com/a").rule == "deny-rule"
    assert weigh(tool="WebFetch", url="https://example.com@example.org/").rule == "other-tool"


def test_allowing_sudo_does_not_allow_what_it_starts(weigh):
    configure(guard={"disabled": ["sudo"], "allow": ["sudo *"]})
    assert weigh("sudo ls").verdict == Verdict.ROUTINE
    assert weigh("sudo rm -rf /").rule == "wipe"


def test_switching_a_rule_off_never_approves(weigh):
    configure(guard={"disabled": ["sudo", "build", "secret"]})
    assert {weigh(command).verdict for command in ("sudo ls", "make test", "cat .env")} == {
        Verdict.RISKY
    }


def project_rules(project, **rules):
    (project / ".claude").mkdir()
    (project / ".claude/bellhop.json").write_text(json.dumps({"guard": rules}, indent=2))


def test_a_project_can_tighten(weigh, project):
    configure(guard={"deny": ["ls"]})
    project_rules(project, deny=["make *"])
    assert [weigh(command).rule for command in ("make test", "ls", "pwd")] == [
        "deny-rule",
        "deny-rule",
        "read",
    ]


@pytest.mark.parametrize("rules", [{"allow": ["git push"]}, {"disabled": ["remote"]}])
def test_a_project_cannot_loosen(weigh, project, rules):
    project_rules(project, **rules)
    assert weigh("git push").verdict == Verdict.RISKY
    assert "bellhop.json, line 3" in weigh("git push").problem


@pytest.mark.parametrize(
    "saved",
    [
        '{\n"guard": {"allow": [],}}',
        "{\n// mine\n}",
        '{"guard":\n{"alow": []}}',
        '{"guard":\n{"deny": "npm"}}',
    ],
)
def test_a_broken_config_approves_nothing_and_still_blocks(weigh, saved):
    configure()
    Path(config.path()).write_text(saved)
    assert weigh("ls").verdict == weigh("frobnicate").verdict == Verdict.RISKY
    assert "config.json, line 2" in weigh("ls").problem
    assert weigh("sudo ls").verdict == Verdict.CATASTROPHIC
