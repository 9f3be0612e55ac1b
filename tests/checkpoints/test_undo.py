"""What is copied, what `bellhop undo` brings back, and what it leaves alone."""

import json
import os
import time

import pytest

from bellhop.base.errors import BellhopError
from bellhop.checkpoints import finish
from tests.checkpoints.workshop import Session, listed, shell, tree, undo, write


def test_a_hard_reset_is_told_and_taken_back_and_that_too(project, session):
    write(project, {"a.txt": "mine\n"})
    line = session.run("git reset --hard")
    assert "a.txt" in line
    assert f"bellhop undo {listed(project)[0]['id']}" in line
    assert "changed  a.txt" in undo(project, "--yes")
    assert (project / "a.txt").read_text() == "mine\n"
    undo(project, "--yes")
    assert (project / "a.txt").read_text() == "a\n"


@pytest.mark.parametrize(
    ("command", "is_told"),
    [
        ("rm new.txt", True),
        ("rm .env; false", True),
        ("git checkout -- a.txt", True),
        ("git stash -q && git stash drop -q && rm new.txt", True),
        ("git stash -q && rm new.txt", True),
        (": > new.txt", True),
        ("git stash -qa", False),
        ("sed -i s/mine/ours/ a.txt", False),
        ("sed -i s/mine/ours/ a.txt && git commit -qam edit", False),
        ("mv new.txt src", False),
        ("rm src/b.py", False),
        ("rm -rf dist", False),
        ("git stash -qu && git reset -q --hard", False),
    ],
)
def test_only_lost_work_gets_a_line(project, session, command, is_told):
    write(project, {"a.txt": "mine\n", "new.txt": "new\n", ".env": "A=1\n", "dist/x.js": "x"})
    assert bool(session.run(command)) == is_told


@pytest.mark.parametrize("command", ["cat a.txt", "git add -A", "mkdir x", "git push", "sudo ls"])
def test_reads_routine_and_blocked_calls_take_none(session, store, command):
    session.before(command)
    assert not store.exists()


@pytest.mark.parametrize("mode", ["default", "acceptEdits", "auto", "plan", "dontAsk"])
def test_it_is_taken_in_every_mode_and_approves_nothing(project, mode):
    write(project, {"new.txt": "new\n"})
    assert Session(project, mode=mode).before("rm new.txt") == "pass"
    assert len(listed(project)) == 1


def test_a_routine_task_whose_script_deletes_takes_one(project, session):
    write(project, {"package.json": '{"scripts": {"lint": "rm -rf notes"}}', "notes/a": "a"})
    session.before("npm run lint")
    assert len(listed(project)) == 1


def test_a_command_that_changed_nothing_leaves_none(project, session):
    session.run("sh -c 'rm -f absent'")
    assert listed(project) == []
    with pytest.raises(BellhopError, match="nothing to undo"):
        undo(project)


def test_it_asks_first(project, session):
    session.run("rm a.txt")
    assert "Nothing was changed" in undo(project, input="n\n")
    with pytest.raises(BellhopError, match="--yes"):
        undo(project, input="")
    assert not (project / "a.txt").exists()
    undo(project, input="y\n")
    assert (project / "a.txt").exists()


def test_a_file_that_changed_again_is_named_and_left_unless_forced(project, session):
    session.run("sed -i s/./x/ a.txt src/b.py")
    name = listed(project)[0]["id"]
    write(project, {"a.txt": "later\n", "unrelated": "kept\n"})
    assert "a.txt  (left alone: it has changed again since)" in undo(project, "--yes")
    assert [(project / path).read_text() for path in ("a.txt", "src/b.py")] == ["later\n", "b\n"]
    undo(project, name[:5], "--force", "--yes")
    assert [(project / path).read_text() for path in ("a.txt", "unrelated")] == ["a\n", "kept\n"]
    undo(project, "--yes")
    assert (project / "a.txt").read_text() == "later\n"


def test_paths_pick_the_checkpoint_and_the_files_from_a_subfolder(project, session):
    session.run("sed -i s/./x/ a.txt src/b.py")
    session.run("rm .gitignore")
    undo(project / "src", "b.py", "--yes")
    assert [(project / path).read_text() for path in ("a.txt", "src/b.py")] == ["x\n", "b\n"]
    assert not (project / ".gitignore").exists()


def test_previews_change_nothing(project, session):
    write(project, {"a.txt": "\x1b[2Jmine\n"})
    session.run("git checkout -- a.txt")
    assert "-a\n+\\x1b[2Jmine\n" in undo(project, "--diff")
    (change,) = json.loads(undo(project, "--json"))["changes"]
    assert (change["path"], change["restored"]) == (str(project / "a.txt"), False)
    assert (project / "a.txt").read_text() == "a\n"
    assert json.loads(undo(project, "--json", "--yes"))["changes"][0]["restored"]


def test_named_paths_outside_git(home):
    folder = home / "notes"
    write(folder, {"plans/one.md": "1", "two.md": "2"})
    before = tree(folder)
    Session(folder).run("rm -r plans two.md")
    undo(folder, "--yes")
    assert tree(folder) == before


def test_a_dotfile_behind_a_link(home, project, session):
    write(home, {"dotfiles/zshrc": "mine\n"})
    (home / ".zshrc").symlink_to("dotfiles/zshrc")
    session.run("echo gone > ~/.zshrc")
    undo(project, "--yes")
    assert ((home / ".zshrc").is_symlink(), (home / ".zshrc").read_text()) == (True, "mine\n")


def test_a_worktree_has_its_own_checkpoints(project, session):
    shell(project, "git worktree add -q ../tree")
    other = project.with_name("tree")
    write(other, {"a.txt": "mine\n"})
    Session(other, "two").run("git reset --hard")
    session.run("rm src/b.py")
    undo(other, "--yes")
    assert ((other / "a.txt").read_text(), (project / "src/b.py").exists()) == ("mine\n", False)


def test_a_file_that_was_only_ignored_is_not_taken_for_new(project, session):
    write(project, {"data/rows": "kept"})
    session.run("rm .gitignore")
    undo(project, "--yes")
    assert (project / "data/rows").read_text() == "kept"


def test_what_git_has_pruned_since_comes_back(project, session):
    side = "git switch -qc side; echo s > s; git add s; git commit -qm s; git switch -q main"
    shell(project, f"{side}; echo staged > a.txt; git add a.txt; echo later > a.txt")
    session.run("git branch -D side; git reset --hard")
    shell(project, "git reflog expire --expire=now --all; git gc -q --prune=now")
    undo(project, "--yes")
    assert shell(project, "git show side:s :a.txt; cat a.txt").stdout == b"s\nstaged\nlater\n"


def test_an_aborted_merge_comes_back_with_its_resolution(project, session):
    side = "git switch -qc side; echo s > a.txt; git commit -qam s; git switch -q main"
    shell(project, f"{side}; echo m > a.txt; git commit -qam m; git merge side; echo both > a.txt")
    before = shell(project, "git status; git ls-files -s; cat a.txt").stdout
    session.run("git reset --hard")
    undo(project, "--yes")
    assert shell(project, "git status; git ls-files -s; cat a.txt").stdout == before


@pytest.mark.parametrize("how", ["asked", "moved", "ampersand", "Monitor"])
def test_in_the_background_it_restores_what_is_missing_and_lists_the_rest(project, session, how):
    command = "rm a.txt; echo x > src/b.py"
    tool = how if how == "Monitor" else "Bash"
    session.before(command + " &" * (how == "ampersand"), tool, run_in_background=how == "asked")
    session.after(tool_response={"backgroundTaskId": "b1" * (how == "moved")})
    shell(project, command)
    assert "src/b.py  (left alone: the command's end was not seen" in undo(project, "--yes")
    assert [(project / path).read_text() for path in ("a.txt", "src/b.py")] == ["a\n", "x\n"]


def test_a_refused_command_does_not_hide_the_last_real_one(project, session):
    session.run("rm a.txt")
    session.before("rm -rf src")
    write(project, {"later": "typed by hand"})
    undo(project, "--yes")
    assert (project / "a.txt").exists()


def test_an_edit_while_the_prompt_was_open_is_not_the_commands(project, session, monkeypatch):
    monkeypatch.setattr(finish, "HOOK_LAG_SECONDS", 0)
    session.before("rm a.txt")
    write(project, {"src/b.py": "typed by hand\n"})
    time.sleep(0.1)
    start = time.time()
    time.sleep(0.05)
    os.unlink(project / "a.txt")
    session.after(duration_ms=(time.time() - start) * 1000 + 40)
    undo(project, "--yes")
    assert [(project / path).read_text() for path in ("a.txt", "src/b.py")] == [
        "a\n",
        "typed by hand\n",
    ]


def test_a_folder_that_became_a_link_is_not_written_through(home, project, session):
    session.run("rm src/b.py")
    (project / "src").rmdir()
    (home / "elsewhere").mkdir()
    (project / "src").symlink_to(home / "elsewhere")
    assert "has become a link" in undo(project, "--yes")
    assert list((home / "elsewhere").iterdir()) == []
