import os
import random
import subprocess

import pytest

from bellhop.client.event import Event, ToolCall
from bellhop.guard.assess import assess
from bellhop.guard.paths.places import Places
from bellhop.guard.verdict import Verdict


def test_a_link_is_judged_by_where_it_leads(weigh, project, home):
    (project / "notes").symlink_to(home / "Documents")
    (project / "key.txt").symlink_to(home / ".ssh/id_rsa")
    assert weigh("cat notes/notes.txt").rule == "read-outside"
    assert weigh("cat notes/../.zshrc").rule == "read-outside"
    assert weigh("touch notes/new").rule == "write-outside"
    assert weigh("cat key.txt").rule == "private-key"


def test_a_secret_name_stays_secret_when_it_is_a_link(weigh, project):
    (project / ".env.local").symlink_to("README.md")
    assert weigh("cat .env.local").rule == "secret"


def test_a_hard_link_in_a_temporary_folder_is_not_scratch(weigh, home, tmp_path):
    os.link(home / ".zshrc", tmp_path / "scratch")
    assert weigh(f"echo x > {tmp_path}/scratch").verdict == Verdict.RISKY


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("cat ~/.SSH/ID_RSA", "private-key"),
        ("cat .ENV", "secret"),
        ("touch .GIT/Hooks/pre-push", "settings"),
        ("echo x > /private/tmp/note", "write-temp"),
        ("cat /private/etc/hosts", "read"),
        ("SUDO ls", "sudo"),
    ],
)
def test_the_spellings_of_macos(weigh, command, rule):
    assert weigh(command).rule == rule


def test_a_worktree_is_part_of_its_project(weigh, home):
    main, tree = home / "work/main", home / "work/tree"
    git = ["git", "-C", main, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    main.mkdir()
    for words in (["init"], ["commit", "--allow-empty", "-m", "a"], ["worktree", "add", tree]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    assert weigh("cd ../tree && make test", cwd=main).rule == "build"
    assert weigh("cd ../main && make test", cwd=tree).rule == "build"
    assert weigh("cd ../app && make test", cwd=tree).rule == "outside-code"


def test_the_project_is_the_repository_around_the_folder(weigh, project):
    assert weigh("cat ../README.md", cwd=project / "src").rule == "read"


def test_the_home_folder_and_the_root_are_never_a_project(weigh, home):
    (home / ".git").mkdir()
    assert weigh("cat .zshrc", cwd=home).rule == "read-outside"
    assert weigh("make test", cwd=home).rule == "outside-code"
    assert weigh("mkdir new", cwd="/").rule == "write-outside"


def test_the_client_names_the_project_wherever_the_shell_has_gone(
    weigh, project, home, monkeypatch
):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    assert weigh("cat notes.txt", cwd=home / "Documents").rule == "read-outside"


def test_a_moved_config_folder_is_protected(weigh, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "Other Config"))
    assert weigh("touch ~/'Other Config'/hooks/bellhop/config.json").rule == "settings"


def test_a_path_resolves_as_the_system_resolves_it(tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    for link, target in {
        "deep": "a/b",
        "a/up": "..",
        "a/b/lost": "nowhere",
        "a/chain": "../deep",
    }.items():
        (tmp_path / link).symlink_to(target)
    places, rng = Places(str(tmp_path)), random.Random(1)
    for _ in range(2000):
        path = "./" + "/".join(
            rng.choices(
                ["a", "b", "deep", "up", "lost", "chain", ".", "..", ""], k=rng.randint(1, 5)
            )
        )
        assert places.locate(path, str(tmp_path)).real == os.path.realpath(tmp_path / path), path


@pytest.mark.parametrize("broken", ["folder", "pipe", "loop", "bytes"])
def test_a_broken_worktree_record_changes_no_verdict(weigh, project, broken):
    record = project / ".git/worktrees/x/gitdir"
    record.parent.mkdir(parents=True)
    make = {
        "folder": record.mkdir,
        "pipe": lambda: os.mkfifo(record),
        "loop": lambda: record.symlink_to(record),
        "bytes": lambda: record.write_bytes(b"\xff\0" * 9000),
    }
    make[broken]()
    assert weigh("rm -rf ~").rule == "wipe"
    assert weigh("cat ../other/README.md").rule == "read-outside"


@pytest.mark.parametrize(
    "command",
    [
        "frobnicate --in=data.json missing.txt",
        "perl -e 'unlink(\"data.json\") or die'",
        "node -e \"require('fs').rmSync('data.json', {force: true})\"",
        "python3 - <<'EOF'\nimport os\nos.remove('data.json')\nEOF",
    ],
)
def test_a_path_that_unknown_code_names_is_saved(weigh, project, command):
    endangered = {hazard.path for call in weigh(command).calls for hazard in call.hazards}
    assert endangered == {str(project / "data.json")}


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("own/tool-results/a.txt", "read"),
        ("other/tool-results/a.txt", "read-outside"),
        ("own.jsonl", "read-outside"),
    ],
)
def test_only_the_sessions_own_saved_results_are_read_freely(home, project, name, rule):
    sessions = home / ".claude/projects/app"
    event = Event.for_call(ToolCall("Bash", {"command": f"cat {sessions}/{name}"}), str(project))
    event.transcript_path = str(sessions / "own.jsonl")
    assert assess(event).rule == rule
