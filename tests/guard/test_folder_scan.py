"""A search is approved only once every folder on its way has been looked at."""

import pytest

from bellhop.guard.paths import protected, walk
from bellhop.guard.rulekit import folder_scan
from tests.guard.scenes import TOKEN, git, make_repository, put
from tests.support import configure

SECRET = "STRIPE=hunter2\n"


@pytest.mark.parametrize("name", ["a/b/c/d/.env", "dist/.env", "vendor/a/.env", "target/x.key"])
def test_many_files_hide_no_secret(weigh, project, name):
    (project / "dist").mkdir()
    for number in range(1600):
        (project / f"dist/{number}.js").touch()
    assert weigh("grep -rn STRIPE .").rule == "read"
    put(project, name, SECRET)
    assert weigh("grep -rn STRIPE .").rule == "secret"
    assert weigh("grep -rn TODO .").rule == "read"


def test_a_scan_that_runs_out_is_doubt(weigh, monkeypatch):
    monkeypatch.setattr(walk, "MAX_SECONDS", 0)
    assert weigh("grep -rn TODO .").rule == "unknown-value"
    assert weigh("find . -type f | xargs cat").verdict.label == "risky"
    assert weigh("grep -rl TODO .").rule == "read"
    assert weigh("grep -rn TODO .; rm -rf ~").rule == "wipe"


def test_each_folder_is_read_once_for_the_whole_call(weigh, monkeypatch):
    read = []
    monkeypatch.setattr(walk.Folder, "_read", lambda folder: read.append(folder.path))
    weigh("grep -r a src; grep -r b src; rg c src")
    assert len(read) == 1


def test_ripgrep_passes_over_only_what_is_really_ignored(weigh, project):
    make_repository(project)
    put(project, ".gitignore", ".env\ndist\n")
    put(project, "dist/prod.env", SECRET)
    put(project, "api/.env", SECRET)
    assert weigh("rg --hidden STRIPE").rule == "read"
    assert weigh("rg STRIPE dist").rule == "secret"
    assert weigh("rg --no-ignore STRIPE").rule == "secret"
    put(project, "api/.ignore", "!.env\n")
    assert weigh("rg --hidden STRIPE").rule == "secret"
    (project / "api/.ignore").unlink()
    git(project / "api", "init", "-q")
    assert weigh("rg --hidden STRIPE").rule == "secret"


def test_a_linked_folder_is_scanned_for_a_search_that_follows_links(weigh, project):
    put(project, "shared/.env", SECRET)
    (project / "src/shared").symlink_to(project / "shared")
    (project / "shared/loop").symlink_to(project / "src")
    assert weigh("grep -r STRIPE src").rule == "read"
    assert weigh("grep -R STRIPE src").rule == "secret"


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("grep -rn '<<<<<<<' .", "read"),
        ("grep -rn --exclude-dir=api STRIPE .", "read"),
        ("grep -rn --exclude=.env STRIPE .", "read"),
        ("grep -rn --exclude='*.md' --include='*.py' STRIPE .", "secret"),
        ('grep -rn "x$(cat data.json)" .', "secret"),
        ("grep -rn '=' .", "secret"),
    ],
)
def test_what_keeps_a_search_from_a_secret(weigh, project, command, rule):
    put(project, "api/.env", SECRET)
    assert weigh(command).rule == rule


def test_a_search_meets_the_files_that_the_users_rules_guard(weigh, project):
    put(project, "src/private/pay.py")
    configure(guard={"deny": ["Read(src/private/**)"]})
    assert weigh("grep -rn sample src").rule == "deny-rule"
    assert weigh("grep -rn zebra src").rule == "deny-rule"
    assert weigh("grep -rn sample docs").rule == "read"


def test_an_allowed_folder_is_still_scanned(weigh, home):
    put(home, "Documents/.env", SECRET)
    configure(guard={"allow": ["Read(~/Documents/**)"]})
    assert weigh("grep -rn STRIPE ~/Documents").rule == "secret"


def test_a_rule_for_a_dependency_folder_holds_though_it_is_not_scanned(weigh):
    configure(guard={"deny": ["Read(node_modules/**)"]})
    assert weigh("grep -rn zebra .").rule == "deny-rule"
    assert weigh("grep -rn --exclude-dir=node_modules zebra .").rule == "read"


def test_the_quick_test_of_names_misses_no_secret():
    names = [*protected.SURE_NAMES, *protected.LIKELY_NAMES, *protected.KEY_NAMES, ".env2"]
    names += ["a" + ending for ending in (*protected.SURE_ENDINGS, *protected.LIKELY_ENDINGS)]
    names += [f"my-{word}.json" for word in protected.DOUBTFUL_WORDS] + [".zsh_history"]
    names += ["shadow", "sudoers", "slack.json", "config.json", "settings.xml", "environ"]
    copies = [copy for name in names for copy in (name, f"#{name}#", f"{name}~", f"{name} copy")]
    assert [name for name in copies if not protected.may_name_secret(f"a.ts/{name}/b.ts")] == []


def test_a_secret_is_found_by_its_name_far_from_the_top(weigh, project, monkeypatch):
    monkeypatch.setattr(folder_scan, "MAX_NEAREST", 0)
    monkeypatch.setattr(folder_scan, "MAX_SETTINGS", 0)
    put(project, "a/b/id_rsa", SECRET)
    assert weigh("grep -rn STRIPE .").rule == "private-key"


@pytest.mark.parametrize("has_git", [True, False])
def test_an_untracked_secret_of_any_name_is_found_far_from_the_top(
    weigh, project, monkeypatch, has_git
):
    monkeypatch.setattr(folder_scan, "MAX_NEAREST", 1)
    if has_git:
        make_repository(project)
    put(project, "a/b/notes.txt", f"zebra {TOKEN}\n")
    assert weigh("grep -rn zebra .").rule == "secret"
    assert weigh("grep -rn TODO .").rule == "read"


def test_a_secret_among_dependencies_is_doubt(weigh, project):
    put(project, "node_modules/a/node_modules/b/.env", SECRET)
    assert weigh("grep -rn STRIPE .").rule == "unknown-value"
    assert weigh("grep -rn TODO .").rule == "read"
    assert weigh("grep -rn STRIPE --exclude-dir=node_modules .").rule == "read"


def test_git_lists_a_repository_once_for_all_the_folders_of_a_search(weigh, project, monkeypatch):
    monkeypatch.setattr(folder_scan, "MAX_NEAREST", 0)
    make_repository(project)
    put(project, "docs/notes.txt", f"zebra {TOKEN}\n")
    assessment = weigh("grep -rn zebra src docs")
    assert assessment.rule == "secret"
    assert len(assessment.context.places.listings) == 1
