"""What a question says, and the losses that depend on the disk or on git. No command is run."""

import random

import pytest

from bellhop.guard import rules
from bellhop.guard.losses import sizes, sql
from bellhop.guard.verdict import Verdict


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("git push -f origin main", "would overwrite origin/main"),
        ("git push origin :develop", "would delete origin/develop"),
        ("psql shop -c 'TRUNCATE a, b CASCADE'", "would empty the table a, b"),
        ("dropdb --if-exists shop", "would drop the database shop"),
        ("docker volume rm pgdata", "would delete the volume pgdata"),
        ("gsutil rm -r gs://uploads", "would delete the stored files (gs://uploads)"),
        ("ssh dev@web1 'cd /srv && rm -r shop'", "would delete /srv/shop, on web1"),
        ("rm ~/Documents/*", "would delete the matching files in ~/Documents"),
    ],
)
def test_it_says_what_would_be_lost(weigh, command, reason):
    assert weigh(command).reason == reason


def test_a_folders_files_are_counted_under_a_time_limit(weigh, home, monkeypatch):
    for number in range(1203):
        (home / f"Documents/{number}").touch()
    monkeypatch.setattr(sizes, "SECONDS", 60)
    assert weigh("rm -rf ~/Documents").reason == "would delete ~/Documents (1,204 files)"
    monkeypatch.setattr(sizes, "SECONDS", -1)
    assert weigh("rm -rf ~/Documents").reason == "would delete ~/Documents"
    assert sizes.describe(7, is_whole=False) == "(at least 7 files)"


def test_an_empty_folder_and_a_link_are_no_loss_but_what_is_behind_a_link_is(weigh, home, project):
    (home / "Empty").mkdir()
    (project / "papers").symlink_to(home / "Documents")
    assert weigh("rm -rf ~/Empty").verdict == Verdict.RISKY
    assert weigh("rm -rf papers").verdict == Verdict.RISKY
    assert weigh("rm -rf papers/").rule == rules.LOSE_FILES


@pytest.mark.parametrize("folder", ["tmp", "build", "work/other/src/cache"])
def test_a_name_alone_does_not_make_a_folder_a_cache(weigh, home, folder):
    (home / folder).mkdir(parents=True)
    (home / folder / "thesis.txt").touch()
    assert weigh(f"rm -rf ~/{folder}").rule == rules.LOSE_FILES


def test_the_branch_the_default_and_the_tags_come_from_the_repository(weigh, project):
    git = project / ".git"
    (git / "refs/remotes/origin").mkdir(parents=True, exist_ok=True)
    (git / "refs/remotes/origin/HEAD").write_text("ref: refs/remotes/origin/stable\n")
    (git / "packed-refs").write_text(f"{'0' * 40} refs/tags/nightly\n")
    (git / "HEAD").write_text("ref: refs/heads/topic\n")
    assert weigh("git push --force-with-lease").rule == rules.REMOTE
    assert weigh("git push -f").reason == "would overwrite origin/topic"
    assert weigh("git push origin :nightly").rule == rules.LOSE_HISTORY
    (git / "HEAD").write_text("ref: refs/heads/stable\n")
    assert weigh("git push --force-with-lease").reason == "would overwrite origin/stable"


def test_a_file_that_the_command_writes_first_is_read(weigh):
    command = "cat > /tmp/q.sql <<'SQL'\nDROP TABLE users;\nSQL\npsql shop -f /tmp/q.sql"
    assert weigh(command).reason == "would drop the table users"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_saved_on_windows_reads_the_same(weigh, project, encoding):
    (project / "q.sql").write_bytes("DROP TABLE users\r\nGO\r\n".encode(encoding))
    assert weigh("sqlcmd -i q.sql").reason == "would drop the table users"


def test_sql_counts_only_outside_strings_and_comments():
    generator = random.Random(1)
    decoys = ["SELECT '{}';", "-- {}\n", "/* {} */", "INSERT INTO a VALUES ('it''s; {}');"]
    for _ in range(300):
        parts = [decoy.format("DROP TABLE a;") for decoy in generator.choices(decoys, k=4)]
        assert sql.find_loss(" ".join(parts)) is None
        parts.insert(generator.randrange(5), "DROP\nTABLE b;")
        assert sql.find_loss(" ".join(parts)) == "drop the table b"


@pytest.mark.parametrize(
    "launcher",
    [
        "bellhop",
        "~/.local/bin/bellhop",
        "python3 -m bellhop",
        "python ~/src/bellhop/bin/bellhop",
        "uv run bellhop",
        "uvx bellhop-hooks",
        "uvx --from bellhop-hooks bellhop",
        "pipx run --spec bellhop-hooks bellhop",
        "env A=1 timeout 5 bellhop",
    ],
)
def test_only_the_user_undoes_leaves_or_comes_back(weigh, launcher):
    for words in ("undo --yes", "undo --list --forget", "undo --diff", "away 2h", "back", "$VERB"):
        assert weigh(f"{launcher} {words}").verdict == Verdict.SENSITIVE, words
    assert weigh(f"{launcher} undo --list").verdict <= Verdict.RISKY


def test_a_home_folder_inside_a_cache_is_no_cache(weigh, home, monkeypatch):
    inner = home / ".cache/dev"
    inner.mkdir(parents=True)
    monkeypatch.setenv("HOME", str(inner))
    monkeypatch.setattr("bellhop.guard.paths.places.TEMP_FOLDERS", ())
    assert weigh("find ~ -name '*.jpg' -delete").rule == "lose-files"
