"""What the file programs and git tell the checkpoint to save. No command is run."""

import os

import pytest

from bellhop.guard.interpreter.start import new_context
from bellhop.guard.paths.places import Places
from bellhop.guard.policy.policy import Policy


@pytest.fixture
def hazards(project):
    def noted(command):
        context = new_context(Places(str(project)), Policy())
        context.follow(command, str(project))
        return {
            " ".join([hazard.effect.name, os.path.relpath(hazard.path, project), *hazard.names])
            for call in context.calls
            for hazard in call.hazards
        }

    return noted


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("echo a > .env 2>/dev/null", "EDIT .env"),
        ("cp README.md docs", "EDIT docs/README.md"),
        ("mv src docs", "EDIT src, EDIT docs/src"),
        ("sed -i s/a/b/ README.md", "EDIT README.md"),
        ("chmod -x README.md", "EDIT README.md"),
        ("tar xf a.tar -C docs", "EDIT docs"),
        ("unzip a.zip", "EDIT ."),
        ("rm -rf src ../other", "DELETE src, DELETE ../other"),
        ("rm -f $X", "EDIT ."),
        ("mkdir -p src; touch README.md; cat README.md", ""),
        ("cd src && git reset --hard", "DISCARD ."),
        ("git checkout -f main", "DISCARD ."),
        ("git checkout -- src", "DISCARD src"),
        ("git checkout main", ""),
        ("git restore 'src/*.py'", "DISCARD src *.py"),
        ("git restore --staged src", ""),
        ("git switch --discard-changes main", "DISCARD ."),
        ("git rm -rf docs", "DISCARD docs"),
        ("git -C src clean -fd", "CLEAN src"),
        ("git clean -fdx -e keep docs", "CLEAN docs, CLEAN_IGNORED docs"),
        ("git -C src clean -fX :/", "CLEAN_IGNORED ."),
        ("git clean -nd", ""),
        ("git stash -a", "CLEAN_IGNORED ."),
        ("git rebase --abort", "DISCARD ."),
        ("git clean -ffd", "CLEAN ., CLEAN_NESTED ."),
        ("find src -name a -delete", "DELETE src a"),
        ("find src -empty -delete", ""),
        ("rsync -a --delete docs/ src", "EDIT src, DELETE src/app.py"),
        ("git worktree remove --force ../other", "DELETE ../other"),
    ],
)
def test_what_is_at_risk(hazards, command, expected):
    assert hazards(command) == set(filter(None, expected.split(", ")))


def test_a_write_through_a_link_endangers_both_ends(hazards, project):
    (project / "link").symlink_to("README.md")
    assert hazards("echo a > link") == {"EDIT link", "EDIT README.md"}
    assert hazards("rm link") == {"DELETE link"}


def test_each_submodule_is_at_risk(hazards, project):
    (project / ".gitmodules").write_text('[submodule "a"]\n\tpath = vendor/a\n')
    assert hazards("git submodule deinit -f --all") == {"DELETE vendor/a"}
    assert hazards("git submodule foreach 'git clean -fd'") == {"CLEAN vendor/a"}
    assert hazards("git submodule update --force") == {"DISCARD vendor/a"}


def test_a_database_file_that_may_change_is_saved(hazards):
    assert "EDIT data.json" in hazards("sqlite3 data.json 'DELETE FROM a WHERE b'")
    assert "DELETE data.json" in hazards("sqlite3 data.json 'DROP TABLE a'")
