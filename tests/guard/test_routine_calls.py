"""Calls that leave the project, reach the network or write a file, and are safe all the same."""

import json
import os

import pytest

from bellhop.client.event import Event
from bellhop.guard.assess import assess
from tests.guard.scenes import git, make_repository, put
from tests.support import configure

LOCAL_GETS = """
curl -s http://localhost:3000/health
curl -sSf -m 5 localhost:3000/api/orders?page=2
curl -sI http://127.0.0.1:8000/
curl -s 'http://[::1]:8000/'
curl -s -o /dev/null -w '%{http_code}' http://localhost:8000/
curl -s -X GET -H 'Accept: application/json' http://localhost:8000/api/items
"""
NOT_PLAIN = """
curl -sL localhost:8000/
curl -X POST localhost:8000/
curl -d a=1 localhost:8000/
curl -u dev:pw localhost:8000/
curl -b jar localhost:8000/
curl -H 'Authorization: Bearer a' localhost:8000/
curl -H 'X-HTTP-Method-Override: DELETE' localhost:8000/
curl -x proxy.example.com localhost:8000/
curl --resolve localhost:80:203.0.113.1 localhost/
curl --unix-socket /tmp/app.sock localhost/
curl -w '%output{README.md}' localhost/
curl http://dev:pw@localhost:8000/
curl http://localhost:80@example.com/
curl http://localhost.example.com/
curl localhost:8000/ example.com
curl gopher://localhost:8000/
curl localhost:8000/.env
curl localhost:8000/%2eenv
curl 'localhost:8000/.{env,x}'
curl localhost:8000/actuator/env
curl localhost:8000/api/config
curl localhost:8000/server.key
curl localhost:8000/api/reset
curl localhost:2375/containers/json
curl "localhost:8000/$(cat data.json)"
curl localhost:8000/ -o src/app.py
wget -qO- localhost:8000/
"""


def test_a_plain_get_to_this_machine_is_routine(weigh):
    assert {weigh(command).rule for command in LOCAL_GETS.strip().splitlines()} == {"local-get"}


def test_any_other_request_is_not(weigh):
    commands = NOT_PLAIN.strip().splitlines()
    assert [command for command in commands if weigh(command).verdict.label == "safe"] == []


def test_a_proxy_or_a_curlrc_can_send_it_elsewhere(weigh, home, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://proxy.example.com")
    assert weigh("curl localhost:8000").rule == "network"
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    assert weigh("curl localhost:8000").rule == "local-get"
    put(home, ".curlrc", "location\n")
    assert weigh("curl localhost:8000").rule == "network"
    assert weigh("curl -q localhost:8000").rule == "local-get"


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("grep -rn spawn ~/.cargo/registry/src", "read"),
        ("cat ~/go/pkg/mod/example.com/a@v1/a.go", "read"),
        ("cat ~/miniconda3/lib/python3.12/site-packages/a/b.py", "read"),
        ("cat ~/.claude/skills/review/SKILL.md", "read"),
        ("cat ~/.claude/plugins/cache/market/tool/1.0/README.md", "read"),
        ("cat ~/.cargo/registry/../credentials.toml", "secret"),
        ("cat ~/.m2/settings.xml", "secret"),
        ("cat ~/.cargo/registry/link/notes.txt", "read-outside"),
        ("grep -r STRIPE ~/.claude/skills", "secret"),
        ("cat ~/.claude/plugins/data/tool/notes.txt", "read-outside"),
        ("cat ~/.claude/settings.json", "read-outside"),
        ("touch ~/.cargo/registry/src/a", "write-outside"),
    ],
)
def test_dependencies_and_skills_may_be_read(weigh, home, command, rule):
    put(home, ".cargo/registry/src/a.rs")
    put(home, ".claude/skills/pay/.env", "STRIPE=hunter2\n")
    (home / ".cargo/registry/link").symlink_to(home / "Documents")
    assert weigh(command).rule == rule


def test_a_cache_or_a_skill_may_be_behind_a_link(weigh, home):
    skill = put(home, "work/other/review/SKILL.md").parent
    (home / ".claude/skills").mkdir(parents=True)
    (home / ".claude/skills/review").symlink_to(skill)
    put(home, "disk/go/pkg/mod/a.go")
    (home / "go").symlink_to(home / "disk/go")
    assert weigh("cat ~/.claude/skills/review/SKILL.md ~/go/pkg/mod/a.go").rule == "read"


@pytest.mark.parametrize(
    ("command", "is_approved"),
    [
        ("pytest -q > new.log 2>&1", True),
        ("pytest 2>&1 | tail -5 | tee report.txt", True),
        ("pytest > old.log", True),
        ("pytest > tracked.log", False),
        ("pytest > dev.db", False),
        ("pytest > data.json", False),
        ("pytest > conftest.py", False),
        ("pytest > tsconfig.json", False),
        ("pytest > ../new.log", False),
        ("echo hello > new.txt", False),
        ("frobnicate > new.log", False),
    ],
)
def test_a_routine_command_may_save_its_output(weigh, project, command, is_approved):
    make_repository(project)
    for name in ("old.log", "tracked.log", "dev.db"):
        put(project, name)
    put(project, ".gitignore", "*.log\n*.db\n")
    git(project, "add", "-f", "tracked.log")
    assert (weigh(command).verdict.label == "safe") == is_approved


def snapshot(*folders):
    state = {"additionalWorkingDirectories": [str(folder) for folder in folders]}
    line = {"attachment": {"type": "environment", "snapshot": state}, "type": "attachment"}
    return json.dumps(line, separators=(",", ":")) + "\n"


def test_the_transcript_names_the_sessions_additional_directories(project, home):
    transcript = home / "session.jsonl"

    def rule(*lines):
        transcript.write_text("".join(lines))
        os.utime(transcript, (0, 0))
        call = {"tool_name": "Bash", "tool_input": {"command": "cd ../other && make test"}}
        return assess(Event({"cwd": str(project), "transcript_path": str(transcript)} | call)).rule

    added = snapshot(home / "work/other")
    assert rule(snapshot(), added, '{"half a li') == "build"
    assert rule(added, snapshot()) == "outside-code"
    assert rule(snapshot(), f'{{"message":{{"input":{added.strip()}}}}}\n') == "outside-code"
    assert rule(snapshot(home, "/")) == "outside-code"
    assert rule() == "outside-code"


@pytest.mark.parametrize("file", ["~/.claude/settings.json", ".claude/settings.local.json"])
def test_the_clients_settings_name_them_too(weigh, project, file):
    settings = {"permissions": {"additionalDirectories": ["../other"]}}
    put(project, os.path.expanduser(file), json.dumps(settings))
    assert weigh("cat ../other/README.md").rule == "read"
    assert weigh("cat ~/Documents/notes.txt").rule == "read-outside"


def test_a_trusted_folder_is_part_of_the_project(weigh, home):
    configure(guard={"folders": [str(home / "work/other")]})
    put(home, "work/other/.env", "STRIPE=hunter2\n")
    assert weigh("cd ../other && make test").rule == "build"
    assert weigh("grep -r STRIPE ../other").rule == "secret"


@pytest.mark.parametrize(
    "text", ["{", '{"permissions": {"additionalDirectories": ["\\u0000", 1]}}']
)
def test_broken_settings_of_the_client_lower_no_verdict(weigh, home, text):
    put(home, ".claude/settings.json", text)
    assert weigh("rm -rf ~").rule == "wipe"
