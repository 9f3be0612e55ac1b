"""Path rules, in Claude Code's spellings and against git's own matching."""

import fnmatch
import itertools
import os
import random
import subprocess

import pytest

from bellhop.guard.paths.places import Places
from bellhop.guard.policy.policy import Policy
from bellhop.guard.verdict import Verdict
from tests.support import configure

PATTERNS = int(os.environ.get("BELLHOP_TEST_PATTERNS", 150))
FOLDERS = ("a", "b", "ab", "a.d", "x y")
FILES = ("f", "f.txt", "g.md", ".h", "a.txt", "#f", "[f]")
PIECES = (*FOLDERS, *FILES, "*", "**", "?", "a*", "*.txt", "*.*", "[ab]", "[!a]", "[a-f]*", "\\[f]")


@pytest.fixture
def private(project):
    (project / "private/deep").mkdir(parents=True)
    (project / "private/deep/pay.txt").write_text("sample")
    return project / "private"


@pytest.mark.parametrize(
    "spelling",
    [
        "/private/**",
        "private/",
        "private",
        "./private/*",
        "pay.txt",
        "deep/",
        "**/pay.txt",
        "private/**/pay.???",
        "PRIVATE/**",
        "/{private}/**",
        "{private}/**",
        "~/work/app/private",
        "$HOME/work/app/private/**",
        "../app/private/**",
        "~/code/app/private/*",
    ],
)
def test_a_deny_rule_takes_each_spelling(weigh, home, private, spelling):
    (home / "code").symlink_to(home / "work")
    (private.parent / "shortcut").symlink_to(private / "deep")
    configure(guard={"deny": [f"Read({spelling.format(private=private)})"]})
    assert weigh("cat private/deep/pay.txt").rule == "deny-rule"
    assert weigh("cat shortcut/pay.txt").rule == "deny-rule"
    assert weigh("cat ../private/deep/pay.txt", cwd=private.parent / "src").rule == "deny-rule"
    assert weigh("grep -r sample .").rule == "deny-rule"
    assert weigh("cat README.md").rule == "read"


@pytest.mark.parametrize(
    ("command", "is_denied"),
    [
        ("rm -rf private", True),
        ("mv private elsewhere", True),
        ("git rm private/deep/pay.txt", True),
        ("git checkout -- private/deep/pay.txt", True),
        ("prettier --write private/deep/pay.txt", True),
        ("prettier --check private/deep/pay.txt", False),
        ("pytest private/deep/pay.txt", False),
        ("rm -rf docs", False),
    ],
)
def test_an_edit_rule_holds_against_other_ways_to_change_a_file(weigh, private, command, is_denied):
    configure(guard={"deny": ["Edit(pay.txt)"]})
    assert (weigh(command).rule == "deny-rule") == is_denied


def test_brackets_may_be_part_of_a_name(weigh):
    configure(guard={"deny": ["Edit(app/[id]/*.tsx)"]})
    assert weigh(tool="Write", file_path="app/[id]/page.tsx").rule == "deny-rule"


@pytest.mark.parametrize(
    ("rule", "path", "is_approved"),
    [
        ("docs/*", "docs/a/b.md", True),
        ("docs/", "docs/a/b.md", True),
        ("docs/**/*.md", "docs/b.md", True),
        ("*.md", "docs/b.md", True),
        ("*.md", "../other/README.md", False),
        ("./**", "docs/index.md", True),
        ("./**", "../other/README.md", False),
        ("*", "../other/README.md", False),
        ("index.md", "docs/index.md", False),
        ("/docs/**", "docs/index.md", False),
        ("DOCS/*", "docs/index.md", False),
        ("docs/*", "src/docs/index.md", False),
        ("away/*", "away/notes.txt", False),
        ("~/link/*", "away/notes.txt", True),
    ],
)
def test_an_allow_rule_has_one_reading(weigh, home, project, rule, path, is_approved):
    for link in (project / "away", home / "link"):
        link.symlink_to(home / "Documents")
    configure(guard={"allow": [f"Edit({rule})"]})
    assert (weigh(tool="Write", file_path=path).verdict == Verdict.ROUTINE) == is_approved


def test_generated_patterns_against_git(home, real_programs):
    project = home / "repository"
    folders = [(), *itertools.product(FOLDERS), *itertools.product(FOLDERS[:3], repeat=2)]
    names = ["/".join([*folder, name]) for folder in folders for name in FILES]
    for name in names:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).touch()
    subprocess.run(["git", "init", "-q", project], check=True)
    places = Places(str(project))
    located = {name: places.locate(name, str(project)) for name in names}
    listing = "\0".join(names).encode()
    chance = random.Random(int(os.environ.get("BELLHOP_TEST_SEED", 1)))
    for _ in range(PATTERNS):
        pattern = "/".join(chance.choices(PIECES, k=chance.choice([1, 1, 2, 2, 3])))
        pattern = chance.choice(["", "", "/"]) + pattern + chance.choice(["", "", "/"])
        policy = Policy(str(project), [("deny", f"Read({pattern})")])
        denied = {name for name in names if policy.path_objection("", "Read", located[name])}
        ignored = ignored_by_git(project, pattern, listing)
        assert ignored <= denied, pattern
        assert all(has_other_reading(pattern, project, name) for name in denied - ignored), pattern
        assert set(policy.guarded_files(str(project), listing)) == denied, pattern


def ignored_by_git(project, pattern, listing):
    (project / ".git/info/exclude").write_text("\\" * pattern.startswith("#") + pattern + "\n")
    argv = ["git", "check-ignore", "-z", "--stdin"]
    done = subprocess.run(argv, cwd=project, input=listing, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return set(done.stdout.decode().split("\0")) - {""}


def has_other_reading(pattern, project, name):
    """Whether it matches if `*` is any text and brackets are themselves, from either root."""
    if pattern.startswith(("/*", "/?", "/[")):
        return True  # From the root, this can match the test's own folder.
    glob = pattern.replace("[", "[[]").replace("?", "[?]")
    globs = [glob.strip("/"), glob.strip("/") + "/*", glob.strip("/").removesuffix("/*")]
    if "/" not in pattern.rstrip("/"):
        globs += ["*/" + one for one in globs]
    paths = [name, f"{project}/{name}".lstrip("/")]
    return any(fnmatch.fnmatchcase(path, one) for path in paths for one in globs)
