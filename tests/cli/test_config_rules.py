"""Adding the guard's rules from the command line."""

import json
import subprocess

import pytest

from bellhop.guard.settings import GuardSettings
from tests.guard.sample_home import furnish
from tests.support import ROOT, bellhop, configure


@pytest.fixture(autouse=True)
def project(home, monkeypatch):
    monkeypatch.chdir(furnish(home))
    return home / "work/app"


@pytest.mark.parametrize("verb", ["add", "set"])
def test_a_rule_that_can_never_match_is_refused(verb):
    assert 'Did you mean "npm *"?' in str(bellhop("config", verb, "guard.deny", "npm:*").exception)
    assert GuardSettings.load().deny == []


def test_a_stored_slip_is_named_and_can_be_removed():
    configure(guard={"deny": ["npm:*"], "allow": ["bash(ls)"]})
    assert "config.json, line 4" in str(bellhop("config", "check").exception)
    assert bellhop("config", "add", "guard.deny", "npm *").exit_code == 0
    bellhop("config", "remove", "guard.deny", "npm:*")
    checked = bellhop("config", "check")
    assert (checked.exit_code, 'Did you mean "Bash(ls)"?' in checked.stderr) == (0, True)


@pytest.mark.parametrize(
    ("effect", "rule", "warning"),
    [
        ("allow", "ls *", "approved already"),
        ("allow", "Read(src/*)", "approved already"),
        ("allow", "yarn install *", 'the deny rule "yarn *" matches'),
        ("allow", "rm -rf ~", "does not lift the rule wipe"),
        ("allow", "git push:*", '"git push *"'),
        ("ask", "sudo *", "stops such a call already"),
        ("deny", "*.pem", "Read(*.pem)"),
        ("allow", "git branch *", ""),
        ("allow", "FLAVOUR=*", ""),
        ("allow", "Edit(docs/**)", ""),
        ("ask", "git commit *", ""),
    ],
)
def test_a_rule_that_changes_no_verdict_is_stored_with_a_warning(effect, rule, warning):
    configure(guard={"deny": ["yarn *"]})
    said = bellhop("config", "add", f"guard.{effect}", rule).stderr
    assert warning in said
    assert bool(said) == bool(warning)
    assert rule in getattr(GuardSettings.load(), effect)


def test_rules_that_are_added_at_once_are_all_kept():
    argv = [ROOT / "bin/bellhop", "config", "add", "guard.deny"]
    running = [
        subprocess.Popen([*argv, f"tool{n} *", *["--project"] * (n % 2)], stdout=subprocess.DEVNULL)
        for n in range(6)
    ]
    assert [process.wait() for process in running] == [0] * 6
    stored = GuardSettings.load()
    found = stored.deny + stored.projects["~/work/app"]["deny"]
    assert sorted(found) == [f"tool{n} *" for n in range(6)]


def test_a_projects_rule_needs_a_project(home, monkeypatch):
    monkeypatch.chdir(home)
    refused = bellhop("config", "add", "--project", "guard.allow", "frob *")
    assert "is not a project" in str(refused.exception)


def test_a_folder_is_stored_by_its_whole_path():
    bellhop("config", "add", "guard.folders", "../other")
    assert GuardSettings.load().folders == ["~/work/other"]
    assert "whole home" in str(bellhop("config", "add", "guard.folders", "~").exception)
    assert "no folder" in str(bellhop("config", "add", "guard.folders", "../gone").exception)
    assert json.loads(bellhop("explain", "--json", "cat ../other/README.md").stdout)[
        "decision"
    ] == ("allow")
    bellhop("config", "remove", "guard.folders", "../other")
    assert GuardSettings.load().folders == []
