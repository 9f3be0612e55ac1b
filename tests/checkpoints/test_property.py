"""Random repositories, a random destructive command, then undo: all must be exactly as before.

The commands run in bubblewrap, where only the scratch home can be written.
BELLHOP_TEST_CASES and BELLHOP_TEST_SEED choose a longer run.
"""

import io
import os
import random
import shlex
import shutil
import tarfile

import pytest

from tests.checkpoints.workshop import GIT_CONFIG, Session, listed, shell, tree, undo, write
from tests.guard import sandbox

CASES = int(os.environ.get("BELLHOP_TEST_CASES", "40"))
SEED = int(os.environ.get("BELLHOP_TEST_SEED", "1"))
# A file that a sparse checkout left out, a nested checkout after `git add -N`, and odd folders.
RARE_SEEDS = ("b2.1113", "b2.1213", "c2.1012", "c2.1023", "d2.1246")
NAMES = ["a.txt", "b.txt", "src/c.py", "src/deep/d.py", "docs/e.md", "f.up", "two words.txt"]
NAMES += ["-dash", "naïve 文.txt", "new\nline", "q'uo\"te", "st*r", os.fsdecode(b"latin\xe9")]
IGNORED = [".env", "dist/app.js", "data/rows.csv", "src/local.cfg"]
INNER = ".claude/worktrees/inner"
CONTENTS = [b"", b"one\n", b"crlf\r\nlines\r\n", b"mixed\r\nends\n", b"\0\xff\xfe", b"no end"]
GIT_STATE = """git ls-files -s -t -z; git diff --cached --name-status -z; git symbolic-ref -q HEAD
git rev-parse -q --verify HEAD; git for-each-ref refs/heads refs/tags
git stash list --format='%H %gs'; git worktree list --porcelain
ls "$(git rev-parse --git-dir)" | grep -e ^rebase- -e MERGE_HEAD; true"""
COMMANDS = """git reset --hard
git reset --hard HEAD~1
git reset HEAD~1
git reset --merge
git checkout -- .
git checkout -- PATH
git checkout HEAD~1 -- .
git checkout -f other
git switch --discard-changes other
git restore .
git restore --staged --worktree .
git restore --source=other -- PATH
git clean -fd
git clean -fdx
git clean -ffdx
git clean -fX
git stash && git clean -fd
git stash drop
git stash drop stash@{1}
git stash clear
git branch -D other
git tag -d v1
git commit -qa --amend -m again
git rebase other
git merge other
git rm -rf src
git rm -r --cached . && git reset --hard
git worktree remove --force ../tree
git -C nested reset --hard
cd lib && git checkout -- . && git clean -fd
git submodule deinit -f --all
rm -rf -- PATH
rm -rf -- PATH PATH; false
rm -rf src docs nested
rm -rf ./*.txt
rm -rf lib
find . -name '*.py' -delete
find src -type f -exec rm {} +
mv -f -- PATH PATH
mv src docs
cp -- PATH PATH
echo gone > ./PATH
truncate -s 0 ./PATH
sed -i s/e/E/ ./PATH
chmod -R u+x src
rm -rf src && echo flat > src
ln -sfn -- PATH PATH
sh ../tidy.sh
rm ~/notes.txt
echo gone > ~/notes.txt
git stash -a
git rebase --abort
git merge --abort
git submodule foreach 'git reset --hard; git clean -fdx'
git worktree remove --force .claude/worktrees/inner
git ls-files -z --others -x dist | xargs -0 rm -f
git ls-files -z --modified | xargs -0 git checkout --
for file in data/* src/*.py; do rm -f "$file"; done
python3 -c "import shutil; shutil.rmtree('data', True); shutil.rmtree('nested', True)"
python3 -c "open('.env', 'w').close(); open('empty/new', 'w').close()"
python3 ../tidy.py
sh ../sweep.sh
tar -xf ../files.tar
mkdir -p data && tar -xf ../files.tar -C data
cp -R src/. data
mv nested elsewhere
mv data src
mv src docs && echo more >> docs/src/c.py
chmod -R a-w src
cd src && git clean -fdx && git checkout -- .
cd src && rm -rf ../docs ./*""".splitlines()
SCRIPTS = {
    "tidy.sh": "rm -f a.txt .env src/c.py; : > b.txt",
    "tidy.py": "import shutil\nopen('data/rows.csv', 'w').close()\nshutil.rmtree('nested')",
    "sweep.sh": "git clean -ffdxq -e dist -e .claude",  # It names nothing that it deletes.
}


class Builder:
    """Writes files itself, and gathers git's commands to run them in few shells."""

    def __init__(self, chance, project):
        self.chance, self.project = chance, project

    def maybe(self, text, share=0.3):
        return f"{text}\n" if self.chance.random() < share else ""

    def scatter(self, names, count):
        for name in self.chance.sample(names, count):
            path, roll = self.project / name, self.chance.random()
            path.unlink(missing_ok=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            if roll < 0.1:
                path.symlink_to(self.chance.choice(["a.txt", "nowhere", "src"]))
            elif roll < 0.9:
                ending = self.chance.choice([b"", str(roll).encode()])
                path.write_bytes(self.chance.choice(CONTENTS) + ending)
                path.chmod(self.chance.choice([0o644, 0o644, 0o644, 0o755, 0o600, 0o444]))

    def git(self, text):
        shell(self.project, text, check=False)

    def build(self):
        attributes = self.maybe("* text=auto") + self.maybe("*.up filter=upper")
        attributes += self.maybe("*.md eol=crlf", 0.1)
        write(
            self.project, {".gitignore": ".env\ndist\ndata/\n*.cfg\n", ".gitattributes": attributes}
        )
        options = self.maybe("--object-format=sha256", 0.1).strip()
        self.git(f"git init -q {options}; git config filter.upper.clean 'tr a-z A-Z'")
        if self.chance.random() < 0.9:
            self.add_history()
        self.scatter(NAMES, 3)
        self.git(self.maybe("git add -A", 0.5) + self.maybe("git add -N .", 0.1))
        self.scatter(NAMES + IGNORED, 7)
        inner = "git init -q nested; cd nested; echo n > n; " + self.maybe(
            "git add n; git commit -qm n", 0.7
        )
        self.git(
            self.maybe("mkdir -p empty/inner; chmod 700 empty")
            + self.maybe("git update-index --assume-unchanged b.txt; echo hidden >> b.txt", 0.1)
            + self.maybe("ln .env ../linked", 0.1)
            + self.maybe("chmod 555 docs", 0.1)
            + self.maybe(inner + "echo more >> n")
        )

    def add_history(self):
        self.scatter(NAMES, 7)
        self.git("git add -A; git commit -qm one; git tag v1; git checkout -qb other")
        self.scatter(NAMES, 2)
        self.git("git add -A; git commit -qm side; git checkout -q main")
        self.scatter(NAMES, 4)
        submodule = "git submodule -q add ~/library lib; echo edit >> lib/l; echo new > lib/m"
        self.git(
            self.maybe(submodule, 0.15)
            + "git add -A; git commit -qm two\n"
            + self.maybe(
                "echo s >> a.txt; git stash -qu; echo t >> a.txt; git stash push -qum 'se cond'"
            )
            + self.maybe("git worktree add -q ../tree -b third; echo w >> ../tree/wip", 0.2)
            + self.maybe(f"git worktree add -q {INNER}; echo w > {INNER}/wip", 0.1)
            + self.maybe("git checkout -q --detach", 0.1)
            + self.maybe(self.chance.choice(["git rebase other", "git merge other"]), 0.15)
            + self.maybe("git sparse-checkout set src", 0.05)
        )


def everything(home, project):
    checkouts = [project, project / "nested", project / "lib", project / "../tree", project / INNER]
    gits = [shell(top, GIT_STATE).stdout for top in checkouts if (top / ".git").exists()]
    return tree(home / "work") | {"git": gits, "notes": notes(home)}


def notes(home):
    return (home / "notes.txt").exists() and (home / "notes.txt").read_text()


def archive():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as files:
        for name in ("a.txt", ".env", "rows.csv", "src/c.py", "fresh/new.txt"):
            member = tarfile.TarInfo(name)
            member.size = 4
            files.addfile(member, io.BytesIO(b"tar\n"))
    return packed.getvalue()


def try_one(home, seed):
    """Returns whether the command ran and changed something."""
    chance = random.Random(seed)
    for old in ("work", ".claude"):
        shutil.rmtree(home / old, ignore_errors=True)
    project = home / "work/app"
    write(home, {"notes.txt": "mine\n"})
    write(home / "work", SCRIPTS | {"files.tar": archive()})
    Builder(chance, project).build()
    command = chance.choice(COMMANDS)
    while "PATH" in command:
        command = command.replace("PATH", shlex.quote(chance.choice(NAMES[:-1] + IGNORED)), 1)
    before = everything(home, project)
    session = Session(project)
    if session.before(command) in ("ask", "deny"):
        return False
    jail = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--bind", home, home, "--unshare-all"]
    session.after(failed=shell(project, command, check=False, under=jail).returncode)
    shown = undo(project, "--yes") if listed(project) else ""
    after = everything(home, project)
    differences = {name: (before.get(name), after.get(name)) for name in before | after}
    differences = {name: both for name, both in differences.items() if both[0] != both[1]}
    assert not differences, f"seed {seed}: {command}\n{shown}"
    return bool(shown)


@pytest.mark.timeout(0)
@pytest.mark.skipif(not sandbox.is_available(), reason="needs bubblewrap")
def test_either_the_guard_asked_or_undo_brings_all_back(home):
    (home / ".gitconfig").write_text(GIT_CONFIG)
    write(home / "library", {"l": "l\n"})
    shell(home / "library", "git init -q && git add . && git commit -qm l")
    undone = sum(try_one(home, f"{SEED}.{case}") for case in range(CASES))
    assert all(try_one(home, seed) for seed in RARE_SEEDS)
    print(f"{undone} of {CASES} commands changed something, and were undone")
    assert undone > CASES / 3
