"""Where each file's rules hold, and what is left of them when something is broken."""

import json
import subprocess
from pathlib import Path

import pytest

from bellhop.base import config
from bellhop.guard.policy import mistakes
from bellhop.guard.verdict import Verdict
from tests.support import bellhop, configure


def write_rules(folder, **rules):
    (folder / ".claude").mkdir(exist_ok=True)
    (folder / ".claude/bellhop.json").write_text(json.dumps({"guard": rules}, indent=2))


@pytest.fixture
def worktree(project, home, real_programs):
    (project / ".git/HEAD").unlink()
    commit = "-c user.name=a -c user.email=a@example.com commit -qm start"
    for line in ("init -q", "add docs src", commit, f"worktree add -q {home}/tree"):
        subprocess.run(["git", *line.split()], cwd=project, check=True)
    return home / "tree"


def test_a_projects_file_holds_from_any_subfolder_and_worktree(weigh, project, worktree):
    write_rules(project, deny=["npm *", "Read(/docs/**)"])
    for start in (project, project / "src", worktree, worktree / "src"):
        assert weigh("npm test", cwd=start).rule == "deny-rule"
        assert weigh(f"cat {project}/docs/index.md", cwd=start).rule == "deny-rule"
        assert weigh(f"cat {worktree}/docs/index.md", cwd=start).rule == "deny-rule"


def test_a_path_rule_holds_for_git_grep(weigh, worktree):
    configure(guard={"deny": ["Read(docs/**)"]})
    assert weigh("git grep -n sample").rule == weigh("git grep -e x -e src").rule == "deny-rule"
    assert weigh("git grep -n sample src").rule == weigh("git grep x -- '*.py'").rule == "read"


def test_a_path_rule_holds_for_a_patch_with_no_path(weigh, project, worktree):
    configure(guard={"deny": ["Read(docs/**)"]})
    for command in ("git show", "git log -p -n 2", "cd src && git show HEAD"):
        assert weigh(command).rule == "deny-rule"
    for command in ("git diff src", "git log -p -- src", "git show --stat", "git show HEAD:src"):
        assert weigh(command).rule == "read"
    assert weigh("git diff").verdict == weigh("git ls-files | xargs cat").verdict == Verdict.RISKY
    (project / "docs/index.md").write_text("changed")
    assert weigh("git diff").rule == "deny-rule"


def test_a_path_rule_for_an_untracked_file_leaves_git_alone(weigh, worktree):
    configure(guard={"deny": ["Read(data.json)"]})
    assert weigh("git diff").rule == weigh("git log -p").rule == "read"


def test_a_path_rule_holds_for_a_search_that_shows_no_line(weigh):
    configure(guard={"deny": ["Read(docs/**)"]})
    assert weigh("grep -rl sample .").rule == weigh("rg -c sample").rule == "deny-rule"
    assert weigh("grep -rl sample src").rule == weigh("rg --files").rule == "read"


def test_a_path_rule_holds_for_what_find_deletes_by_name(weigh):
    configure(guard={"deny": ["Edit(docs/**)"]})
    assert weigh("find . -name '*.md' -delete").rule == "deny-rule"
    assert weigh("find . -name '*.py' -delete").rule == "delete"


def test_a_rule_with_escapes_is_reported_at_its_line(weigh, project):
    write_rules(project, deny=["npm *", "Raed(résumé/**)"])
    assert "bellhop.json, line 5:" in weigh("ls").problem


def test_a_subfolders_own_file_holds_beside_the_roots(weigh, project):
    write_rules(project, deny=["npm *"])
    write_rules(project / "src", deny=["Read(/app.py)"])
    assert weigh("npm test", cwd=project / "src").rule == "deny-rule"
    assert weigh("cat app.py", cwd=project / "src").rule == "deny-rule"


def test_the_users_rule_for_one_project(weigh, project, worktree, monkeypatch):
    monkeypatch.chdir(worktree / "src")
    bellhop("config", "add", "--project", "guard.allow", "frob *")
    assert config.files.read_json(config.path()) == {
        "guard": {"projects": {"~/work/app": {"allow": ["frob *"]}}}
    }
    for start in (project, project / "src", worktree, worktree / "src"):
        assert weigh("frob", cwd=start).rule == "allow-rule"
    assert weigh("frob", cwd=project.parent / "other").rule == "unknown"
    assert weigh("cd ../other && frob").verdict == Verdict.RISKY
    bellhop("config", "remove", "--project-dir", project, "guard.allow", "frob *")
    assert config.files.read_json(config.path()) == {}


def test_a_folder_cannot_claim_another_projects_rules(weigh, project, worktree):
    configure(guard={"projects": {str(project): {"allow": ["frob *"]}}})
    other = project.parent / "other"
    (other / ".git").write_text((worktree / ".git").read_text())
    assert weigh("frob", cwd=other).rule == "unknown"


@pytest.mark.parametrize("rules", [{"folders": ["~/Documents"]}, {"projects": {"/srv/a": {}}}])
def test_a_project_cannot_widen_itself(weigh, project, rules):
    write_rules(project, deny=["npm *"], **rules)
    assert "a project can only add" in weigh("ls").problem
    assert weigh("npm test").rule == "deny-rule"


@pytest.mark.parametrize(
    "saved",
    [
        {"guard": {"deny": ["npm *", 5]}},
        {"guard": {"deny": "npm *"}},
        {"guard": {"deny": [{"match": "npm *"}]}},
        {"guard": {"deny": ["npm *", "Read(x"]}},
        {"guard": {"deny": ["npm *"], "alow": []}},
        {"guard": {"deny": ["npm *"], "projects": {"~/work/app": 5}}},
        {"guard": {"projects": {"~/work/app": {"deny": ["npm *"], "ask": None}}}},
        {"guard": {"deny": ["npm *"]}, "jugde": {}},
    ],
)
def test_a_deny_rule_holds_beside_a_fault(weigh, saved):
    configure(**saved)
    assert weigh("npm test").rule == "deny-rule"
    assert weigh("ls").rule == "broken-config"


def test_a_deny_rule_holds_when_the_other_file_is_broken(weigh, project):
    configure(guard={"deny": ["npm *"], "allow": ["sudo *"]})
    write_rules(project, deny=["make *"])
    (project / "src/.claude").symlink_to("gone")
    found = [weigh(line, cwd=project / "src").rule for line in ("npm t", "make", "sudo ls", "ls")]
    assert found == ["deny-rule", "deny-rule", "sudo", "broken-config"]
    Path(config.path()).write_text("{")
    assert weigh("make").rule == "deny-rule"


MISTAKES = {
    "npm:*": "npm *",
    "Read(private/*": "Read(private/*)",
    "bash(npm *)": "Bash(npm *)",
    "read (private/*": "Read(private/*)",
    "Reed(x)": "Read(x)",
    "Shell(npm *)": "Bash(npm *)",
    "Bash npm *": "Bash(npm *)",
    "Bash()": "Bash",
    "Bash(npm *), Bash(yarn *)": "Bash(npm *)",
    "cd web && npm test": "npm test",
    "CI=1 npm test": "npm test",
    "echo * > .env": "Edit(.env)",
    "echo $TOKEN": "echo *",
    "^npm.*": "npm *",
    "“npm *”": "npm *",
    "git push —force": "git push --force",
    "npm\u200b *": "npm *",
    "Read(docs\0)": "Read(docs)",
    ".env": "Read(.env)",
    'Read(".env")': "Read(.env)",
    "Read(!docs)": "Read(docs)",
    "Read(*.{pem,key})": "Read(*.pem)",
    "WebFetch(example.com)": "WebFetch(domain:example.com)",
    "WebFetch(domain:https://example.com/a)": "WebFetch(domain:example.com)",
    "websearch": "WebSearch",
    "mcp_docs_search": "mcp__docs__search",
    "mcp__docs__": "mcp__docs",
}


@pytest.mark.parametrize(("rule", "meant"), MISTAKES.items())
def test_a_rule_that_can_never_match_is_named_with_its_fix(weigh, rule, meant):
    assert mistakes.describe(rule).endswith(f'Did you mean "{meant}"?')
    configure(guard={"ask": [rule]})
    assert weigh("ls").verdict == Verdict.RISKY
    assert "config.json, line 4" in weigh("ls").problem
    configure(guard={"allow": [rule]})
    assert weigh("ls").verdict == Verdict.READ


@pytest.mark.parametrize(
    "rule",
    [
        "*",
        "npm run test:*",
        "Bash(npm:*)",
        "FLAVOUR=*",
        "rm .*",
        "scripts/*",
        "find . -exec rm {} ;",
        "grep 'a | b' *",
        "awk '{print $1}' *",
        "python -c print(1)",
        "Read(app/(shop)/*)",
        "Read(~/My Files/*)",
        "WebFetch(https://example.com/*)",
        "WebFetch(domain:*.example.com)",
        "mcp__docs__*",
        "Agent(*Explore*)",
    ],
)
def test_a_sound_rule_is_no_mistake(rule):
    assert mistakes.describe(rule) == ""
