import json
import shlex
import uuid

import pytest

from tests.guard.sample_home import furnish
from tests.support import ROOT, bellhop, configure


@pytest.fixture
def project(home):
    return furnish(home)


@pytest.fixture
def history(home, project):
    def write(*commands, name="session.jsonl"):
        uses = [
            {"name": "Bash", "input": {"command": item}} if isinstance(item, str) else item
            for item in commands
        ]
        blocks = ([{"type": "tool_use", "id": uuid.uuid4().hex, **use}] for use in uses)
        lines = (
            {"type": "assistant", "cwd": str(project), "message": {"content": content}}
            for content in blocks
        )
        file = home / ".claude/projects/app" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(json.dumps(line) + "\n" for line in lines))
        return file

    return write


def replay(*args):
    return json.loads(bellhop("replay", "--json", *args).stdout)


def test_the_share_approved_and_what_would_be_blocked(history):
    history("ls", "git push", "sudo ls", {"name": "Read", "input": {"file_path": "README.md"}})
    history(
        "sudo ls",
        {"name": "WebFetch", "input": {"url": "https://example.com"}},
        name="s/subagents/a.jsonl",
    )
    report = replay()
    assert (report["calls"], report["approved_share"], report["file_tools"]["safe"]) == (5, 0.4, 1)
    assert report["blocked"] == [{"call": "sudo ls", "rule": "sudo", "count": 2}]
    assert "approve 40% of 5 past calls" in bellhop("replay").stdout


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("frob --fast 2>&1 | head", "frob *"),
        ("frob status --all", "frob status *"),
        ("npm run storybook -- --ci", "npm run storybook *"),
        ("make -C src frob", "make frob *"),
        ("uv run python src/app.py --check", "python src/app.py *"),
        ("git commit --amend -m again", "git commit --amend *"),
        ("FLAVOUR=mint make test", "FLAVOUR=*"),
    ],
)
def test_the_offered_rule_approves_the_command(history, command, rule):
    history(command)
    assert replay()["unknown"] == [{"allow_rule": rule, "count": 1}]
    configure(guard={"allow": [rule]})
    assert replay()["approved_share"] == 1


def test_nothing_is_run_or_logged(history, home, project):
    history("touch made-by-replay")
    assert replay()["approved_share"] == 1
    assert not (project / "made-by-replay").exists()
    assert not (home / ".claude/hooks").exists()


def test_a_forked_session_counts_once(history):
    file = history("ls", "pwd")
    file.with_name("fork.jsonl").write_bytes(file.read_bytes())
    assert replay()["calls"] == 2


def test_damaged_lines_cost_only_themselves(history):
    file = history("ls")
    damage = b'\xff"tool_use"\n["tool_use"]\n'
    damage += b'{"type":"assistant","cwd":"/","message":{"content":["tool_use",{}]}}\n'
    file.write_bytes(
        damage + b"x" * 5_000_000 + b"\n" + file.read_bytes() + b'{"type":"tool_use", "cut'
    )
    assert replay()["calls"] == 1


def test_secrets_and_control_characters_stay_off_the_screen(history):
    history("sudo TOKEN=abc123 ls '\x1b[2J'")
    shown = bellhop("replay").stdout
    assert r"sudo TOKEN=*** ls '\x1b[2J'" in shown


def test_a_transcript_of_the_real_client():
    assert replay(ROOT / "tests/payloads/transcript.jsonl")["commands"]["safe"] >= 1


def test_no_transcripts():
    assert "no transcripts in" in str(bellhop("replay").exception)


def proposed():
    return {row["allow_rule"]: row["count"] for row in replay()["proposals"]}


def test_the_printed_commands_approve_what_they_promise(history):
    history(*["git push origin topic"] * 3, "git push && gh pr create --fill", "ls", "rm README.md")
    assert proposed() == {"git push *": 4, "gh pr create *": 1}
    promised = replay()["approved_share_with_proposals"]
    for line in bellhop("replay").stdout.splitlines():
        if "bellhop config add" in line:
            assert bellhop(*shlex.split(line.partition("bellhop ")[2])).exit_code == 0
    assert replay()["approved_share"] == promised == 5 / 6
    assert proposed() == {}


@pytest.mark.parametrize(
    "command",
    [
        "python3 -c 'import os; os.remove(1)'",
        "python3 - <<END\nimport os; os.remove(1)\nEND",
        "node -e 1",
        "ssh web uptime",
        "gh api -X POST repos/a/b/issues",
        "rm -rf src",
        "curl https://example.com/$RANDOM",
        "docker exec web ls",
        "docker compose -f a.yml run web sh",
        "kubectl delete pod web",
        "sed -i s/a/b/ README.md",
        "cp README.md data.json",
        "git push --force origin main",
        "terraform destroy",
        "git --bare push",
        "sshpass -e frob",
        "sqlcmd -Q x",
        "sudo ls",
        "cat .env",
        "cat ~/.zshrc",
        "cat ~/Documents/notes.txt",
    ],
)
def test_no_broad_rule_is_proposed_and_none_that_lifts_a_question(history, command):
    history(command, command + " ", command + "  ")
    assert proposed() == {}


def test_a_rule_for_an_unknown_wrapper_names_what_it_starts(history):
    history("xvfb-run ./viewer", "xvfb-run ./viewer --full")
    assert proposed() == {"xvfb-run ./viewer *": 2}


def test_a_folder_is_proposed_even_if_home_is_a_repository(history, home):
    (home / ".git").mkdir()
    history("cat ../other/README.md", "cp README.md docs/index.md")
    assert proposed() == {"Read(~/work/other/*)": 1, "Edit(docs/*)": 1}


def test_monitor_counts_as_a_command_and_a_deny_rule_as_no_catastrophe(history):
    configure(guard={"deny": ["npm *"]})
    history("npm test", {"name": "Monitor", "input": {"command": "npm run dev"}})
    counts = replay()["commands"]
    assert (counts["denied"], counts["catastrophic"]) == (2, 0)
