"""bin/guard, as the client runs it."""

import json
from pathlib import Path

import pytest

from bellhop.base import config
from tests.support import configure, payload, run_script


@pytest.fixture
def guard(project):
    def reply(command, **changes):
        event = payload(
            "PreToolUse.Bash", cwd=str(project), tool_input={"command": command}, **changes
        )
        done = run_script("guard", event)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout or "{}")

    return reply


def decision(reply):
    return reply.get("hookSpecificOutput", {}).get("permissionDecision")


@pytest.mark.parametrize(
    ("mode", "routine"),
    [("default", "allow"), ("acceptEdits", "allow"), ("auto", None), ("plan", None), ("new", None)],
)
def test_each_verdict_in_each_mode(guard, mode, routine):
    expected = {
        "ls": "allow",
        "make test": routine,
        "frob": None,
        "git push": None,
        "cat .env": "ask",
        "sudo ls": "deny",
    }
    assert {
        command: decision(guard(command, permission_mode=mode)) for command in expected
    } == expected


def test_the_least_that_a_person_would_type(project):
    done = run_script(
        "guard", {"tool_name": "Bash", "cwd": str(project), "tool_input": {"command": "ls"}}
    )
    assert decision(json.loads(done.stdout)) == "allow"


def test_a_denial_tells_the_model_what_to_do(guard):
    assert "755" in guard("chmod 777 data.json")["hookSpecificOutput"]["permissionDecisionReason"]


def test_each_decision_is_one_masked_line(guard, home):
    guard("ls\necho '\x1b[2J'")
    guard("curl -H 'Authorization: Bearer abcdef123456' https://example.com")
    first, second = (home / ".claude/hooks/permission.log").read_text().splitlines()
    assert first.split("\t")[1:6] == ["app", "Bash", r"ls\necho '\x1b[2J'", "allow", "guard"]
    assert "abcdef123456" not in second


def test_a_broken_config_is_named_once_in_a_session(guard):
    configure()
    Path(config.path()).write_text("{\n,")
    first, second = guard("ls"), guard("ls")
    assert "config.json, line 2" in first["systemMessage"]
    assert (decision(first), second) == (None, {})


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("echo " + "x" * 262_144, "256 KB"),
        ("echo " + "$(echo " * 51 + ")" * 51, "50 levels"),
        ("( " * 5000 + "ls" + " )" * 5000, "50 levels"),
        ("env " * 60 + "ls", "50 levels"),
    ],
    ids=["long", "substitutions", "subshells", "wrappers"],
)
def test_past_a_limit_it_asks_and_says_so(guard, command, cause):
    output = guard(command)["hookSpecificOutput"]
    assert output["permissionDecision"] == "ask"
    assert cause in output["permissionDecisionReason"]


def test_large_commands_under_the_limits_are_decided(guard):
    assert (
        decision(guard("cat > /tmp/notes <<'EOF'\n" + "a line of text\n" * 10_000 + "EOF"))
        == "allow"
    )
    assert decision(guard(" && ".join(["ls"] * 500) + " && sudo ls")) == "deny"
