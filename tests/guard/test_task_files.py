"""What a task runs counts, whichever runner's file defines it."""

import random
import tomllib

import pytest

from bellhop.guard.rulekit import plain_toml, plain_yaml

# A call, its runner's file, and a text for that file in which STEP is one shell command.
TASKS = [
    ("just test", "justfile", "test:\n    @STEP\n"),
    ("just test", "justfile", "[group('a')]\ntest *args='-q': (b '1')\n  true\nb n:\n  -STEP\n"),
    ("just test", ".justfile", "alias test := t\nt: && b\n\ttrue\n@b: # Why\n\tSTEP\n"),
    ("just test", "Justfile", 'test:\r\n  {{ step }}\r\nstep := "STEP"\r\n'),
    ("just test", "justfile", "test:\n  #!/usr/bin/env bash\n  set -e\n\n  STEP\n"),
    ("just test", "justfile", "x := `STEP`\ntest:\n  true\n"),
    ("just", "justfile", "set shell := ['bash', '-c']\nfirst:\n  STEP\n"),
    ("just -f ci.just test", "ci.just", "test:\n  STEP\n"),
    ("task test", "Taskfile.yml", "tasks:\n  test:\n    cmds:\n      - STEP # Why\n"),
    ("task test", "Taskfile.yml", "tasks:\n  test:\n    cmds:\n    - cmd: 'STEP'\n"),
    ("task test", "Taskfile.yml", "tasks:\n  test:\n    deps: [a:b]\n  a:b: STEP\n"),
    ("task test", "Taskfile.yaml", "tasks:\n  test:\n    - task: b\n  b:\n    - |\n      STEP\n"),
    (
        "task test",
        "Taskfile.yml",
        "tasks:\n  test:\n    cmds:\n      - defer: {task: b}\n  b: STEP",
    ),
    ("task", "Taskfile.yml", "vars:\n  S: STEP\ntasks:\n  default:\n    cmd: '{{.S}}'\n"),
    ("mise run test", "mise.toml", "[tasks.test]\nrun = ['true', 'STEP']"),
    ("mise test", ".mise.toml", "[tasks]\n'a:b' = 'STEP'\ntest = {depends = ['a:*']}"),
    ("mise run lint ::: test", "mise.toml", "[tasks]\ntest = 'STEP'"),
    ("mise run test", "mise-tasks/test", "#!/bin/bash\nSTEP\n"),
    ("poe test", "pyproject.toml", "[tool.poe.tasks]\ntest = ['b']\nb.shell = 'STEP'"),
    ("pdm run test", "pyproject.toml", "[tool.pdm.scripts]\ntest = 'pytest'\npre_test = 'STEP'"),
    ("hatch run test", "pyproject.toml", "[tool.hatch.envs.default.scripts]\ntest = 'STEP'"),
    ("tox", "tox.ini", "[testenv]\ncommands =\n  pytest {posargs}\n  - STEP\n"),
    ("tox -e py,lint", "tox.ini", "[testenv:lint]\ncommands_pre = STEP\n"),
    ("composer test", "composer.json", '{"scripts": {"test": ["@b", "@test"], "b": "STEP"}}'),
    ("deno task test", "deno.jsonc", '// Why\n{"tasks": {"test": "STEP"}}'),
    ("deno task test", "deno.json", '{"tasks": {"test": {"dependencies": ["b"]}, "b": "STEP"}}'),
    ("nx run web:test", "web/package.json", '{"scripts": {"test": "cd .. && STEP"}}'),
    ("pnpm -r test", "libs/a/b/package.json", '{"scripts": {"test": "cd ../../.. && STEP"}}'),
    ("make test", "Makefile", "test:\n\t$(if $(KEEP),,STEP)\n"),
    ("make test", "Makefile", "test:\n\t$(foreach a,$(addprefix x,1 2),STEP; echo $(a);)\n"),
    ("pixi run test", "pixi.toml", "[tasks]\ntest = {cmd = 'STEP'}"),
]


@pytest.mark.parametrize(("command", "name", "text"), TASKS)
def test_a_routine_name_does_not_hide_a_loss(weigh, project, command, name, text):
    (project / name).parent.mkdir(parents=True, exist_ok=True)
    labels = {}
    for step in ("rm -rf dist", "wrangler deploy", "rm -rf ../other", "docker compose down -v"):
        (project / name).write_text(text.replace("STEP", step))
        labels[step] = weigh(command).label
    assert list(labels.values()) == ["safe", "risky", "destructive", "destructive"]


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("just test", {"justfile": "import 'a.just'", "a.just": "test:\n  crontab -r"}),
        ("make test", {"Makefile": "include *.mk", "a.mk": "test:\n\tcrontab -r"}),
        ("just test", {"justfile": "mod a\ntest: a::b", "a.just": "b:\n  crontab -r"}),
        (
            "task a:test",
            {"Taskfile.yml": "includes:\n  a: a.yml", "a.yml": "tasks:\n  test: crontab -r"},
        ),
    ],
)
def test_files_that_are_brought_in(weigh, project, command, files):
    for name, text in files.items():
        (project / name).write_text(text)
    assert weigh(command).label == "destructive"


def test_only_the_recipes_that_would_run_count_from_any_subfolder(weigh, project):
    (project / "justfile").write_text("test: test\n  pytest\nlint:\n  crontab -r\n")
    assert weigh("just test", cwd=project / "src").label == "safe"
    assert weigh("just lint", cwd=project / "src").label == "destructive"


@pytest.mark.parametrize(
    ("value", "label"),
    [
        ('justfile_directory() / "dist"', "safe"),
        ('env("OUT", "dist")', "safe"),
        ('home_directory() / "Documents"', "destructive"),
        ('env_var("HOME") + "/Documents"', "destructive"),
        ("`cat where`", "risky"),
    ],
)
def test_a_folder_named_by_a_variable(weigh, project, value, label):
    (project / "justfile").write_text(f"out := {value}\nbuild:\n  rm -rf {{{{out}}}}\n")
    assert weigh("just build").label == label


def test_a_file_that_cannot_be_checked_is_not_approved(weigh, project):
    (project / "mise.toml").write_text("[tasks.test")
    (project / "justfile").write_text("#" * 600_000)
    assert weigh("mise run test").label == weigh("just test").label == "unknown"


def test_plain_yaml():
    text = """
a:
- b: "x: y"  # Why
  c: [1, 'd, e', {f: g}]
- echo one: two
h: >
  i
  j
"""
    first = {"b": "x: y", "c": ["1", "d, e", {"f": "g"}]}
    assert plain_yaml.load(text) == {"a": [first, "echo one: two"], "h": "i j"}


def test_plain_toml_reads_what_the_library_does():
    chance = random.Random(1)
    values = [r'"a \"b\" \\ #\n"', r"'c:\d'", '"""\ne \\\n  "f""""', "'''g\n'h''''", '""']
    values += ["[ # Why\n  'i', ['j'],\n]", "{k.l = 'm', 'n o' = []}"]
    for _ in range(50):
        text = ""
        for number in range(6):
            text += chance.choice(["", f"[t.'a:{number}']\n", "[[t.list]] # Why\n"])
            text += f"key-{number} = {chance.choice(values)}\n"
        assert plain_toml.load(text) == tomllib.loads(text)


def test_no_damaged_file_makes_a_reader_fail(weigh, project):
    chance = random.Random(1)
    for command, name, text in [row for row in TASKS if "/" not in row[1]] * 10:
        letters = list(text.replace("STEP", "true"))
        for _ in range(3):
            letters[chance.randrange(len(letters))] = chance.choice("\n :-='\"`[]{}()#|")
        (project / name).write_text("".join(letters))
        assert "guard failed" not in str([found.reason for found in weigh(command).findings]), (
            "".join(letters)
        )
        (project / name).unlink()
