"""The store's limits, its privacy, and what happens when a copy cannot be made."""

import json
import os
import time

import pytest

from bellhop.base.errors import BellhopError
from bellhop.checkpoints import git_state, take
from tests.checkpoints.workshop import Session, listed, shell, tree, undo, write
from tests.support import ROOT, configure

LARGE = os.urandom(2_000_000)


def stored(store):
    return [file.read_bytes() for file in (store / "contents").iterdir()]


def test_taking_one_touches_nothing_in_the_repository(project, session):
    write(project, {".gitattributes": "*.txt filter=spy\n", "new": "new"})
    shell(project, "git config filter.spy.clean 'touch .git/ran; cat'; touch a.txt")
    stamps = "find .git -printf '%p %T@ %i\\n'"
    before = shell(project, stamps).stdout
    session.before("git reset --hard")
    session.after()
    assert shell(project, stamps).stdout == before


def test_it_is_private_and_stays_out_of_a_dotfiles_repository(home, project, session, store):
    write(project, {".env": "A=1\n"})
    session.run("rm .env # Authorization: Bearer abcdef123456789")
    assert {path.stat().st_mode & 0o077 for path in (store, *store.rglob("*"))} == {0}
    assert b"checkpoints/" not in shell(home / ".claude", "git init -q; git status -uall").stdout
    assert "abcdef123456789" not in undo(project, "--list")


def test_unchanged_content_is_stored_once(project, session, store):
    write(project, {"one": "same", "two": "same"})
    for number in range(3):
        session.run(f"echo {number} > a.txt")
    assert stored(store).count(b"same") == 1


@pytest.mark.parametrize(
    ("path", "command", "decision"),
    [
        ("data/big", "rm -rf data", "ask"),
        ("data/big", "git clean -fdx", "ask"),
        ("big", "git clean -fd", "ask"),
        ("a.txt", "git reset --hard", "ask"),
        ("big.bin", "find . -name '*.bin' -delete", "ask"),
        ("../../big", "rm ~/big", "ask"),
        ("data/big", "git clean -fd", "pass"),
        ("big", "git reset --hard", "pass"),
        ("big", "rm a.txt", "pass"),
        ("big", "find . -name '*.txt' -delete", "pass"),
        ("big", "mv big src", "pass"),
        ("big", "./tidy", "pass"),
        ("dist/big", "rm -rf dist", "pass"),
        ("node_modules/big", "git clean -fdx", "pass"),
    ],
)
def test_only_a_known_deletion_that_is_too_large_asks(project, session, path, command, decision):
    configure(checkpoints={"max_mb": 1})
    write(project, {path: LARGE})
    assert session.before(command) == decision
    assert ("more than the 1 MB" in session.reason) == (decision == "ask")


def test_a_large_committed_file_needs_no_copy(project, session):
    configure(checkpoints={"max_mb": 1})
    write(project, {"src/big": LARGE})
    shell(project, "git add . && git commit -qm big")
    before = tree(project)
    session.run("rm -rf src")
    undo(project, "--yes")
    assert tree(project) == before


def test_that_question_is_a_denial_where_nobody_is_asked(project):
    configure(checkpoints={"max_mb": 1})
    write(project, {"big": LARGE})
    assert Session(project, mode="dontAsk").before("rm big") == "deny"


def test_a_tools_folder_is_skipped_and_a_build_is_copied(project, session, store):
    write(project, {"node_modules/x/i.js": "dependency", "dist/app.js": "built"})
    session.run("rm -rf node_modules dist")
    assert stored(store) == [b"built"]


def test_a_moved_file_that_has_no_copy_is_moved_back(project, session):
    configure(checkpoints={"max_mb": 1})
    write(project, {"big": LARGE})
    session.run("mv big src")
    assert "moved    big to src/big" in undo(project, "--yes")
    assert (project / "big").read_bytes() == LARGE
    undo(project, "--yes")
    assert (project / "src/big").read_bytes() == LARGE


def test_running_out_of_time_asks(project, session, monkeypatch):
    write(project, {"new": "new"})
    monkeypatch.setattr(take, "SECONDS", -1)
    assert (session.before("rm new"), session.before("./tidy")) == ("ask", "pass")


def test_git_that_gives_no_answer_asks(project, session, monkeypatch):
    (project / ".git/index").write_text("damaged")
    assert session.before("git clean -fd") == "ask"
    assert "git failed" in session.reason
    monkeypatch.setattr(git_state, "read", lambda root: 1 / 0)
    assert session.before("git clean -fd") == "ask"


def test_a_store_that_cannot_be_made_asks(project, session, store):
    write(project, {"new": "new"})
    write(store.parent, {"checkpoints": "a file in its place"})
    assert (session.before("rm new"), session.before("rm src/b.py")) == ("ask", "pass")


def test_switched_off_it_copies_nothing(project, session, store):
    configure(checkpoints={"enabled": False})
    session.run("rm a.txt")
    assert not store.exists()


def test_the_oldest_go_when_the_store_is_full(project, session, store):
    configure(checkpoints={"total_mb": 7})
    for number in range(6):
        write(project, {"big": LARGE + bytes([number])})
        session.run(f"rm big # {number}")
        assert sum(map(len, stored(store))) <= 7_000_000
    assert listed(project)[0]["command"] == "rm big # 5"
    undo(project, "--yes")
    assert (project / "big").read_bytes() == LARGE + b"\5"


def test_old_ones_are_not_offered_and_then_go(project, session, store, monkeypatch):
    write(project, {"old": "old"})
    session.run("rm old")
    later = time.time() + 8 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    assert listed(project) == []
    session.before("rm a.txt")
    assert b"old" not in stored(store)


def test_forgetting_erases_the_copies(project, session, store):
    write(project, {"one": "first"})
    session.run("rm one")
    write(project, {"two": "second"})
    session.run("rm two")
    undo(project, listed(project)[1]["id"], "--forget", "--yes")
    assert stored(store) == [b"second"]
    undo(project, "--forget", "--yes")
    assert (stored(store), listed(project)) == ([], [])


def test_a_damaged_copy_is_not_restored(project, session, store):
    write(project, {"a.txt": "mine\n"})
    session.run("git reset --hard")
    for file in (store / "contents").iterdir():
        file.write_text("mi")
    assert "damaged" in undo(project, "--yes")
    assert (project / "a.txt").read_text() == "a\n"


def test_a_later_format_is_named_and_kept(project, session, store):
    write(project, {"new": "new"})
    session.run("rm new")
    (file,) = (store / "records").iterdir()
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 2}))
    with pytest.raises(BellhopError, match="later Bellhop"):
        undo(project, file.stem)
    (store / "pruned").unlink()
    session.run("rm a.txt")
    assert b"new" in stored(store)


def test_format_1_opens(project, store):
    """The sample is a record as release 0.2.0 writes it. It must never be changed."""
    sample = (ROOT / "tests/checkpoints/format-1.json").read_text().replace("PROJECT", str(project))
    content = "5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03"
    write(store, {"records/0a1b2c3d.json": sample, f"contents/{content}": "hello\n"})
    undo(project, "0a1b2c3d", "--yes")
    assert (project / "notes.txt").read_text() == "hello\n"
    assert (project / "notes.txt").stat().st_mode & 0o777 == 0o640
