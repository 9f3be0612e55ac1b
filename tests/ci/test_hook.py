import json
import re
from fnmatch import fnmatchcase

import pytest

from bellhop.ci import hook, triggers
from bellhop.client.event import Event
from tests.ci.rig import git, push, ran
from tests.support import ROOT, run_script

HOOKS = json.loads((ROOT / "plugins/gh-ci-status/hooks/hooks.json").read_text())["hooks"]
FOR_SHELLS, FOR_MCP = HOOKS["PostToolUse"]
FILTERS = [entry["if"] for entry in FOR_SHELLS["hooks"]]


def test_a_command_that_fails_is_hooked_like_one_that_works():
    assert HOOKS["PostToolUseFailure"] == HOOKS["PostToolUse"]


@pytest.mark.parametrize(
    "command",
    [
        "git push",
        "git -c push.default=current --no-pager push -u origin HEAD",
        "/usr/bin/git push",
        "git subtree push --prefix docs origin pages",
        "gh pr create --fill",
        "gh pr merge 3 --squash",
        "gh -R acme/app pr merge 3",
        "gh workflow run ci.yml",
        "gh run rerun 12",
        "gh release create v1",
        "git commit -am x && git push 2>&1 | tail -1; false",
        "timeout 60 env A=1 bash -c 'git push'",
        "url=$(gh pr create --fill)",
    ],
)
@pytest.mark.parametrize("tool", ["Bash", "Monitor"])
def test_commands_that_wake_it(project, command, tool):
    assert any(fnmatchcase(f"{tool}({command})", rule) for rule in FILTERS)
    ran(command, project, tool=tool)
    assert [trigger.folder for trigger in triggers.recorded("one")] == [str(project)]


@pytest.mark.parametrize(
    "command",
    [
        "ls",
        "echo git push",
        "git commit -m 'then; git push'",
        "cat <<E\ngit push\nE",
        "git stash push",
        "git push --dry-run",
        "git push -nf",
        "git push --help",
        "gh pr list --search create",
        "gh run view 12",
    ],
)
def test_commands_that_do_not(project, command):
    ran(command, project)
    assert triggers.recorded("one") == ()


@pytest.mark.parametrize("command", ["git -C app push", "cd app && git push"])
def test_the_folder_is_the_one_pushed_from(project, command):
    ran(command, project.parent)
    assert triggers.recorded("one")[0].folder == str(project)


def test_a_jobs_id_is_not_taken_for_a_runs(project):
    ran("gh run rerun --job 7; gh run rerun 12 --failed", project)
    assert triggers.recorded("one")[0].reruns == (12,)


@pytest.mark.parametrize(
    ("tool", "count"),
    [
        ("mcp__github__push_files", 1),
        ("mcp__claude_ai_GitHub__actions_run_trigger", 1),
        ("mcp__github__list_issues", 0),
    ],
)
def test_mcp_tools(project, tool, count):
    assert bool(re.search(FOR_MCP["matcher"], tool)) == bool(count)
    hook.handle(Event({"session_id": "one", "cwd": str(project), "tool_name": tool}))
    assert len(triggers.recorded("one")) == count


def test_only_commits_that_the_command_pushed_are_the_sessions(project, clock):
    git(project, "push", "origin", "fix:earlier")
    clock.now += 60
    sha = push(project)
    assert triggers.recorded("one")[0].pushed == (sha,)


@pytest.mark.parametrize("mode", ["--hook", "--band", "--slash-command"])
@pytest.mark.parametrize(
    "event",
    [
        "",
        '{"tool_name": "Ba',
        "[" * 100_000,
        json.dumps({"tool_name": "Bash", "tool_input": {"command": 5}, "cwd": [], "columns": "x"}),
        json.dumps(
            {
                "tool_name": "Bash",
                "tool_input": {"command": "git push"},
                "cwd": "/\0",
                "duration_ms": "x",
            }
        ),
        json.dumps(
            {"tool_name": "Bash", "tool_input": {"command": "git push; " * 2_000_000}, "cwd": "/"}
        ),
    ],
    ids=["empty", "cut off", "nested", "wrong types", "odd folder", "20 MB"],
)
def test_bad_input_is_harmless(mode, event, home):
    done = run_script("ci-status", event, mode, timeout=20, cwd=home)
    assert (done.returncode, done.stderr) == (0, "")
    assert "prompt" not in done.stdout
