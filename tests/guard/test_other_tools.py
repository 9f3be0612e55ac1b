import pytest

from tests.guard.scenes import make_repository
from tests.support import configure


@pytest.mark.parametrize(
    ("tool", "key", "path", "rule"),
    [
        ("Read", "file_path", "README.md", "read"),
        ("Read", "file_path", "~/Documents/notes.txt", "read-outside"),
        ("Read", "file_path", ".env", "secret"),
        ("Read", "file_path", "~/.ssh/id_rsa", "private-key"),
        ("Read", "file_path", ".env ", "secret"),
        ("Read", "file_path", "README.md ", "unknown-value"),
        ("Read", "file_path", "Q1\u00a0plan/.env", "secret"),
        ("Read", "file_path", "Shot 1\u202fPM.png", "read"),
        ("Write", "file_path", "/tmp/note", "write-temp"),
        ("Write", "file_path", "src/new.py", "edit"),
        ("Write", "file_path", "~/.ssh/config", "key-folder"),
        ("Edit", "file_path", "~/.claude/settings.json", "settings"),
        ("Edit", "file_path", ".claude/bellhop.json", "settings"),
        ("NotebookEdit", "notebook_path", "~/notes.ipynb", "write-outside"),
        ("Grep", "path", "src", "read"),
        ("Grep", "path", "~", "read-outside"),
        ("Grep", "path", "~/.aws", "use-secret"),
        ("Grep", "glob", ".env*", "use-secret"),
        ("Glob", "path", "~/.ssh", "read"),
    ],
)
def test_paths(weigh, tool, key, path, rule):
    assert weigh(tool=tool, **{key: path}).rule == rule


def test_grep_asks_only_when_it_would_show_a_line_of_a_secret(weigh, project):
    def rule(pattern, **more):
        return weigh(tool="Grep", pattern=pattern, output_mode="content", **more).rule

    assert [rule("API_KEY"), rule("TODO"), rule("API_KEY", glob="*.py")] == [
        "secret",
        "read",
        "read",
    ]
    make_repository(project)
    (project / ".gitignore").write_text(".env*\n!.env.example\n")
    assert [rule("API_KEY"), rule("API_KEY", glob="*")] == ["read", "secret"]
    assert weigh("rg -uu API_KEY").rule == "secret"
    (project / ".gitignore").write_text(".env*\n!.env\n")
    assert rule("API_KEY") == "secret"


@pytest.mark.parametrize(
    "tool", ["WebFetch", "WebSearch", "AskUserQuestion", "ExitPlanMode", "mcp__docs__search"]
)
def test_built_in_rules_never_approve_other_tools(weigh, tool):
    assert weigh(tool=tool, url="https://example.com").rule == "other-tool"


def test_only_listed_mcp_tools_are_for_the_judge(weigh):
    configure(guard={"judged_tools": ["mcp__docs__*", "*"]})
    assert weigh(tool="mcp__docs__search").rule == "unknown"
    assert weigh(tool="WebFetch").rule == "other-tool"


def test_no_allow_rule_answers_a_question_for_the_user(weigh):
    configure(guard={"allow": ["AskUserQuestion", "WebSearch"]})
    assert weigh(tool="WebSearch").rule == "allow-rule"
    assert weigh(tool="AskUserQuestion").rule == "other-tool"
