"""Commands that do not say what they destroy, and projects that are not the plainest."""

import json
import os
import time

import pytest

from bellhop.checkpoints import at_risk, finish
from bellhop.client.event import Event
from bellhop.guard.hook import handle
from tests.checkpoints.workshop import Session, listed, shell, tree, undo, write
from tests.guard import sandbox
from tests.support import ROOT, configure

LARGE = os.urandom(2_000_000)
NESTED = "git init -q nested; cd nested; echo n > n; git add n; git commit -qm n"


def test_a_script_that_names_an_ignored_folder(project, session, monkeypatch):
    monkeypatch.setattr(at_risk, "MAX_UNNAMED", 0)
    shell(project, NESTED)
    write(project, {"data/rows": "1", "tidy.sh": 'rm -rf "$PWD/data" nested'})
    before = tree(project)
    assert "data/rows" in session.run("sh tidy.sh")
    assert "hooks" not in undo(project, "--yes")
    assert tree(project) == before
    assert shell(project, "git -C nested log --format=%s").stdout == b"n\n"


def test_a_loss_with_no_copy_is_told_as_that(project, session, monkeypatch):
    monkeypatch.setattr(at_risk, "MAX_UNNAMED", 1)
    write(project, {"data/one": "1", "data/two": "2", "../tidy.sh": "git clean -fdxq"})
    assert "removed data, of which `bellhop undo` has no whole copy" in session.run("sh ../tidy.sh")
    assert "there is no copy" in undo(project, "--yes")


def test_what_a_server_may_write_in_an_ignored_folder_is_left(project, session):
    write(project, {"data/db": "old"})
    session.before("./check")
    write(project, {"data/db": "new"})
    session.after()
    assert "data/db  (left alone: the command does not name it" in undo(project, "--yes")
    assert (project / "data/db").read_text() == "new"


def test_what_a_script_names_and_rewrites_there_comes_back(project, session):
    write(project, {"data/rows": "old", "fill.sh": "echo new > data/rows"})
    session.run("sh fill.sh")
    undo(project, "--yes")
    assert (project / "data/rows").read_text() == "old"


def test_a_log_that_grew_is_left_and_hides_nothing(project, session):
    write(project, {"server.log": "old"})
    session.run("rm a.txt")
    session.before("./check")
    write(project, {"server.log": "new"})
    session.after()
    undo(project, "--yes")
    assert ((project / "a.txt").exists(), (project / "server.log").read_text()) == (True, "new")


def test_a_deletion_of_unknown_names_has_ignored_folders_copied(project, session, monkeypatch):
    monkeypatch.setattr(at_risk, "MAX_UNNAMED", 0)
    write(project, {"data/rows": "1", "list": "data/rows"})
    session.run("cat list | xargs rm")
    undo(project, "--yes")
    assert (project / "data/rows").read_text() == "1"


def test_a_plain_deletion_is_not_blamed_for_anything_else(project, session):
    session.before("rm a.txt")
    shell(project, "echo mine > src/b.py; git commit -qam mine; rm a.txt")
    session.after()
    undo(project, "--yes")
    assert shell(project, "git log -1 --format=%s; git status -s").stdout == b"mine\n"


def test_a_commit_while_the_prompt_was_open_is_left(project, session, monkeypatch):
    monkeypatch.setattr(finish, "HOOK_LAG_SECONDS", 0)
    session.before("./generate")
    shell(project, "echo mine > src/b.py; git commit -qam mine")
    start = time.time()
    time.sleep(0.5)
    write(project, {"made": "made"})
    session.after(duration_ms=(time.time() - start) * 1000 - 20)
    undo(project, "--yes")
    assert shell(project, "git log -1 --format=%s; git status -s").stdout == b"mine\n"


def test_a_background_command_is_not_blamed_for_a_later_one(project, session):
    session.before("./serve", run_in_background=True)
    Session(project, "two").run("rm a.txt")
    undo(project, listed(project)[1]["id"], "--yes")
    assert not (project / "a.txt").exists()


def test_a_moved_folder_comes_back_with_what_was_not_copied(project, session):
    write(project, {"data/node_modules/i.js": "i", "data/rows": "1"})
    before = tree(project)
    assert not session.run("mv data old && echo 2 >> old/rows")
    after = tree(project)
    undo(project, "--yes")
    assert tree(project) == before
    undo(project, "--yes")
    assert tree(project) == after


def test_a_folder_that_was_empty_before_stays(project, session):
    shell(project, "mkdir uploads src/cache")
    write(project, {"../fill.sh": "touch uploads/a src/cache/b; mkdir new; touch new/c"})
    before = tree(project)
    session.run("sh ../fill.sh")
    undo(project, "--yes")
    assert tree(project) == before


def test_a_hard_link_is_mended_under_both_names(home, project, session):
    os.link(project / "a.txt", home / "twin")
    session.run("echo gone > a.txt")
    undo(project, "--yes")
    assert (home / "twin").read_text() == "a\n"


def test_a_sparse_checkout_stays_sparse(project, session):
    write(project, {"docs/old.md": "1", "docs/kept.md": "1"})
    change = "git rm -q docs/old.md; echo 2 > docs/kept.md; git commit -qam three"
    shell(project, f"git add .; git commit -qm two; {change}; git sparse-checkout set src")
    before = shell(project, "git ls-files -st; git status -s; ls").stdout
    session.run("git reset --hard HEAD~1")
    undo(project, "--yes")
    assert shell(project, "git ls-files -st; git status -s; ls").stdout == before


def test_a_checkout_from_another_commit_is_told(project, session):
    shell(project, "echo two > a.txt; git commit -qam two; echo mine > a.txt")
    assert "a.txt" in session.run("git checkout HEAD~1 -- .")


def test_a_subagents_worktree_inside_the_project_is_apart(project, session):
    inner = project / ".claude/worktrees/one"
    shell(project, f"git worktree add -q {inner}")
    write(project, {"../edit.sh": "echo x > a.txt; git commit -qam x"})
    session.before("git stash drop")
    Session(inner, "two").run(f"sh {project.parent}/edit.sh")
    assert "left alone" not in undo(inner, "--yes")
    assert (inner / "a.txt").read_text() == "a\n"


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"nested/node_modules/big": LARGE}, "rm -rf nested"),
        ({"data/pyvenv.cfg": "", "data/lib/big": LARGE}, "rm -rf data"),
        ({".git/info/exclude": ".cache", ".cache/big": LARGE}, "git clean -fdx"),
    ],
)
def test_what_a_tool_makes_again_causes_no_question(project, session, files, command):
    configure(checkpoints={"max_mb": 1})
    shell(project, NESTED)
    write(project, files)
    assert session.before(command) == "pass"


def test_an_undo_prunes_nothing_that_it_needs(project, session):
    write(project, {"big": LARGE})
    session.run("echo small > big")
    configure(checkpoints={"total_mb": 1})
    undo(project, "--yes")
    assert (project / "big").read_bytes() == LARGE


def test_an_aborted_merge_with_a_renamed_conflict_comes_back(project, session):
    side = "git switch -qc side; git mv a.txt theirs; git commit -qm s; git switch -q main"
    shell(project, f"{side}; git rm -q a.txt; ln -s src theirs; git add .; git commit -qm m")
    shell(project, "git merge side", check=False)
    before = shell(project, "git status; git ls-files -s").stdout
    session.run("git merge --abort")
    assert "left alone" not in undo(project, "--yes")
    assert shell(project, "git status; git ls-files -s").stdout == before


def test_what_two_worktrees_share_comes_back_once(project, session):
    shell(project, "git worktree add -q ../tree; echo s > a.txt; git stash -q")
    shell(project, "git -C ../tree commit -q --allow-empty -m theirs")
    state = "git stash list; git for-each-ref"
    before = shell(project, state).stdout
    session.run("git stash clear; git -C ../tree reset --hard HEAD~1")
    assert "left alone" not in undo(project, "--yes")
    assert shell(project, state).stdout == before


@pytest.mark.skipif(not sandbox.is_available(), reason="needs bubblewrap")
def test_read_only_folders_for_a_user_who_is_not_root(home, project, session):
    before = tree(project)
    session.input = {"command": "chmod -R a-w src"}
    for name in ("PreToolUse", "PostToolUse"):
        write(home, {name: json.dumps(session.event(name))})
    user = ["--unshare-all", "--uid", "1000", "--cap-drop", "ALL"]
    jail = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--bind", home, home, *user]
    steps = f"""'{ROOT}/bin/guard' < ~/PreToolUse; chmod -R a-w src
    '{ROOT}/bin/guard' < ~/PostToolUse; '{ROOT}/bin/bellhop' undo --yes"""
    shell(project, steps, under=jail)
    assert tree(project) == before


def test_a_project_in_a_temporary_folder_behind_a_link(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scratch")
    write(folder, {"app/notes/one": "1"})
    (folder / "link").symlink_to("app")
    assert "notes/one" in Session(folder / "link").run("rm -r notes")
    undo(folder / "link", "--yes")
    assert (folder / "app/notes/one").read_text() == "1"


def test_a_subagents_edit_during_a_command_is_left(project, session):
    session.before("./generate")
    edit = session.event("PreToolUse", "Edit", agent_id="helper", tool_use_id="edit")
    handle(Event(edit | {"tool_input": {"file_path": str(project / "a.txt")}}))
    write(project, {"a.txt": "theirs"})
    session.after()
    assert "a.txt  (left alone: another session" in undo(project, "--yes")


def test_files_that_were_only_meant_to_be_added(project, session):
    shell(project, "echo 1 > gone; echo 2 > run; chmod +x run; git add -N .; rm gone; chmod -x run")
    before = shell(project, "git status; git ls-files -s").stdout
    session.run("git reset --hard")
    undo(project, "--yes")
    assert shell(project, "git status; git ls-files -s").stdout == before


def test_another_repository_outside_the_project(home, project, session):
    other = home / "work/other"
    write(other, {"a": "first"})
    shell(other, "git init -q && git add . && git commit -qm first")
    write(other, {"a": "mine", "new": "new"})
    before = tree(other)
    assert "bellhop undo" in session.run("cd ../other && git reset --hard && git clean -fd")
    undo(project, "--yes")
    assert tree(other) == before
