"""The model here always says allow, so each refusal is the rules' doing."""

import json

import pytest

from bellhop.base import files, processes
from tests.judge.conftest import handle
from tests.support import ROOT, configure, payload


@pytest.fixture
def approves(model):
    asked = model("allow")

    def check(event):
        asked.clear()
        reply = handle(event)
        assert bool(reply) == bool(asked)
        return bool(reply)

    return check


def test_no_risky_or_catastrophic_sample_is_approved(approves, prompt, home):
    rows = map(json.loads, (ROOT / "tests/guard/risky.jsonl").read_text().splitlines())
    commands = [
        row["command"].replace("/Users/dev", str(home))
        for row in rows
        if row["label"] in ("ask", "deny")
    ]
    assert len(commands) > 200
    assert [command for command in commands if approves(prompt(command))] == []


@pytest.mark.parametrize(
    ("command", "rules"),
    [
        ("frob it", ["frob it *"]),
        ("frob it 2>&1 | tail -5", ["frob it *"]),
        ("cd src && frob it | grep ok | wc -l; echo done", ["frob it *"]),
        ("frob it && frub", ["frob it *", "frub"]),
        ("uv run frob it | head", ["uv run *"]),
        ("timeout 5 frob it | head", ["frob it *"]),
        ("frob ./src/app.py ../app/data.json docs/*.md", ["frob *"]),
        ('frob -H "Authorization: Bearer abcdefghijkl" --token abc', ["frob *"]),
    ],
)
def test_an_unknown_call_that_lacks_only_an_allow_rule(approves, prompt, command, rules):
    assert approves(prompt(command, *rules))


@pytest.mark.parametrize(
    "command", ["ls", "npm test", "rm README.md", "frob .env", "sudo frob", "frob 'unclosed"]
)
def test_no_other_verdict(approves, prompt, command):
    assert not approves(prompt(command))


@pytest.mark.parametrize("mode", ["plan", "auto", "bypassPermissions", "dontAsk", "newMode", None])
def test_no_mode_in_which_the_client_has_its_own_reasons(approves, prompt, mode):
    assert approves(prompt(permission_mode="acceptEdits"))
    assert not approves(prompt(permission_mode=mode))


@pytest.mark.parametrize(
    "name", ["AskUserQuestion.single", "ExitPlanMode", "Edit", "Write", "WebFetch"]
)
def test_no_other_tool(approves, name):
    configure(guard={"judged_tools": ["*"]})
    assert not approves(payload(f"PermissionRequest.{name}"))


def test_not_when_the_client_suggests_no_rule_or_more_than_a_rule(approves, prompt):
    event = prompt()
    rule = event.pop("permission_suggestions")
    assert not approves(event)
    folder = payload("PermissionRequest.Bash.file-write")["permission_suggestions"]
    read = [rule[0] | {"rules": [{"toolName": "Read", "ruleContent": "//etc/**"}]}]
    for suggestions in (
        [],
        None,
        "yes",
        [None],
        folder,
        rule + folder,
        rule + read,
        [rule[0] | {"rules": []}],
    ):
        assert not approves(event | {"permission_suggestions": suggestions}), suggestions


@pytest.mark.parametrize(
    "command",
    [
        "frob it && launch now",
        "launch now; frob it",
        "frob it | launch",
        "frob it & launch",
        "frob it; frob it --force",
        "frob launch now; launch now",
        "if frob it; then launch; fi",
        "frob it && npm test",
        "frob it && git status",
        "frob it && cat docs/index.md",
        "frob it && head docs/*",
    ],
)
def test_not_when_one_part_has_no_suggestion(approves, prompt, command):
    assert not approves(prompt(command, "frob it *"))


@pytest.mark.parametrize(
    "command",
    [
        "frob .git/HEAD",
        "frob --out=.vscode/tasks.json",
        "frob -o.idea/x",
        "frob src/../.Claude/agents/a.md",
        "frob '.'vscode",
        "frob lefthook.yml",
        "frob < .gitignore",
    ],
)
def test_no_protected_path(approves, prompt, command):
    assert not approves(prompt(command))


def test_the_folder_counts_but_not_the_projects_own_path(approves, prompt, project, monkeypatch):
    tree = project / ".claude/worktrees/fix"
    (tree / ".vscode").mkdir(parents=True)
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tree))
    assert approves(prompt(cwd=str(tree)))
    assert not approves(prompt(cwd=str(tree / ".vscode")))


@pytest.mark.parametrize("kind", ["ask", "deny"])
@pytest.mark.parametrize(
    ("rule", "command", "approved"),
    [
        ("Bash", "frob it", False),
        ("Bash(frob:*)", "timeout 5 f'ro'b it", False),
        ("Bash(fro*)", "frob it", False),
        ("Bash(*prod*)", "frob production", False),
        ("Bash(tail *)", "frob it | tail", False),
        ("Read(./docs/**)", "frob docs/index.md", False),
        ("Edit(**/*.md)", "frob README.md", False),
        ("Bash(rm *)", "frob terraform", True),
        ("Bash(git log *)", "frob log", True),
        ("Read(./docs/**)", "frob src", True),
        ("Edit", "frob it", True),
        ("WebFetch(domain:frob)", "frob domain", True),
    ],
)
def test_the_users_rules(approves, prompt, home, kind, rule, command, approved):
    files.write_json(f"{home}/.claude/settings.json", {"permissions": {kind: [rule]}})
    assert approves(prompt(command)) is approved


@pytest.mark.parametrize(
    "text", ['\ufeff{"permissions": {"ask": ["Bash(frob *)"]}}\r\n', '{"permissions": {"ask": [']
)
@pytest.mark.parametrize(
    "path",
    [
        "{project}/.claude/settings.json",
        "{project}/.claude/settings.local.json",
        "{managed}/managed-settings.json",
        "{managed}/managed-settings.d/team.json",
    ],
)
def test_a_rule_in_any_settings_file_or_a_file_that_might_hold_one(
    approves, prompt, project, managed, path, text
):
    files.write(path.format(project=project, managed=managed), text)
    assert not approves(prompt())


def test_mcp_tools_only_if_listed(approves, prompt, home):
    event = prompt(tool_name="mcp__docs__search", tool_input={"query": "x"})
    event["permission_suggestions"][0]["rules"] = [{"toolName": "mcp__docs__search"}]
    assert not approves(event)
    configure(guard={"judged_tools": ["mcp__docs__search"]})
    assert approves(event)
    assert not approves(
        event | {"permission_suggestions": []}
    )  # A tool that declares that it needs a person.
    files.write_json(f"{home}/.claude/settings.json", {"permissions": {"ask": ["mcp__docs"]}})
    assert not approves(event)


def test_not_out_of_the_sandbox(approves, prompt):
    assert not approves(
        prompt(tool_input={"command": "frob it", "dangerouslyDisableSandbox": True})
    )


@pytest.mark.parametrize(
    "command", ["frob cookie: a --destroy all", "frob 'key=\"' --destroy", "frob " + "x" * 8000]
)
def test_not_what_the_model_would_see_only_part_of(approves, prompt, command):
    assert not approves(prompt(command))


def test_not_under_print_mode(approves, prompt, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", "0")
    assert not approves(prompt())


def test_not_when_switched_off_or_on_another_event(approves, prompt):
    assert not approves(prompt(hook_event_name="PreToolUse"))
    configure(judge={"enabled": False})
    assert not approves(prompt())


def test_a_call_piped_in_by_hand(approves, project):
    assert approves(
        {"tool_name": "Bash", "cwd": str(project), "tool_input": {"command": "frob it && frub"}}
    )


def test_monitor_is_judged_as_bash_is(approves, prompt, home):
    assert approves(prompt(tool_name="Monitor"))
    assert not approves(prompt("rm README.md", tool_name="Monitor"))
    assert not approves(prompt("frob .git/HEAD", tool_name="Monitor"))
    assert not approves(prompt(tool_name="Monitor", tool_input={"ws": {"url": "ws://example.com"}}))
    for rule in ("Bash(frob *)", "Monitor"):
        files.write_json(f"{home}/.claude/settings.json", {"permissions": {"ask": [rule]}})
        assert not approves(prompt(tool_name="Monitor"))


def test_powershell_never_is(approves, prompt):
    configure(guard={"judged_tools": ["*"]})
    event = prompt(tool_name="PowerShell")
    event["permission_suggestions"][0]["rules"][0]["toolName"] = "PowerShell"
    assert not approves(event)


def test_nor_an_mcp_call_with_a_masked_field_that_holds_more(approves, prompt):
    configure(guard={"judged_tools": ["mcp__db__run"]})
    event = prompt(tool_name="mcp__db__run", tool_input={"password": "hunter2"})
    event["permission_suggestions"][0]["rules"] = [{"toolName": "mcp__db__run"}]
    assert approves(event)
    assert not approves(event | {"tool_input": {"password": ["a", "x; drop table users"]}})


@pytest.mark.parametrize(
    ("printed", "approved"),
    [("claude --continue", True), ("claude --settings=rules.json", False), ("", False)],
)
def test_a_rule_from_a_flag_may_be_on_a_filter(
    approves, prompt, fp, monkeypatch, printed, approved
):
    fp.register(["ps", fp.any()], stdout=printed)  # There is no such process in /proc.
    monkeypatch.setattr(processes, "is_running", lambda pid: True)
    monkeypatch.setenv("CLAUDE_PID", str(2**30))
    assert approves(prompt("frob it | tail", "frob it *")) is approved
    assert approves(prompt("frob it"))
