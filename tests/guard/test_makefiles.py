"""Recipes are read as make reads them. The only ones that reach make hold nothing but `echo`."""

import random
import shutil
import subprocess

import pytest

from bellhop.guard.rulekit.makefiles import Makefile

LOSS = "crontab -r"
HIDING_A_LOSS = [
    f"test:\n\t@-{LOSS}",
    f"test: ; {LOSS}",
    f"test:\r\n\t{LOSS}\r\n",
    f"\ufefftest:\n\t{LOSS}",
    f"test: a\na: | b\nb:\n\t{LOSS}",
    f"lint test::\n\techo\n\n# A note.\ntest::\n\t{LOSS}",
    "X = $(Y) -r\nY := crontab\ntest:\n\t${X}",
    "X = crontab\nX += -r\nX ?= echo\ntest:\n\t$X",
    "test: X = -r\ntest: a\na:\n\tcrontab $(X)",
    "test:\n\ttrue && crontab \\\n\t  -r",
    f"test:\nifeq ($(CI),1)\n\techo\nelse\n\t{LOSS}\nendif",
    "define go\n\t@echo\n\t@crontab $(1)\nendef\ntest:\n\t$(call go,-r)",
    "test: run-r\nrun-%:\n\tcrontab -$*",
    f"%: Makefile\n\t{LOSS}",
    f"test:\n\t$(MAKE) a\na:\n\t{LOSS}",
    "test:\n\t$(MAKE) -C docs",
    "include docs/Makefile\ntest: a",
    f"X := $(shell {LOSS})\ntest:\n\techo",
]


@pytest.fixture
def make(weigh, project):
    def assessment(text, command="make test"):
        (project / "Makefile").write_text(text, newline="")
        return weigh(command)

    return assessment


@pytest.mark.parametrize("text", HIDING_A_LOSS)
def test_a_loss_in_a_recipe_is_asked_about(make, project, text):
    (project / "docs/Makefile").write_text(f"a:\n\t{LOSS}")
    assert make(text).label == "destructive"


@pytest.mark.parametrize(
    "text",
    [
        f"test:\n\tpytest\nother:\n\t{LOSS}",
        f"test:\n\t# {LOSS}\n\t./run-tests $(ARGS)",
        "OUT = build\ntest:\n\trm -rf $(OUT)/ $(EXTRA) && $(CC) -o $(OUT)/t t.c",
        "test: test\n\t$(MAKE) test",
        f"# CMAKE generated file: DO NOT EDIT!\ntest:\n\t{LOSS}",
    ],
)
def test_ordinary_recipes_stay_routine(make, text):
    assert make(text).rule == "build"


def test_the_default_goal(make):
    assert make(f".PHONY: a\na:\n\t{LOSS}\nb:\n\techo", "make").label == "destructive"
    assert make(f".DEFAULT_GOAL := b\na:\n\t{LOSS}\nb:\n\techo", "make").rule == "build"
    assert make("deploy:\n\t./go", "make").rule == "remote"


@pytest.mark.parametrize("command", ["make test OUT=$HOME/.zshrc", "OUT=~/.zshrc make test"])
def test_settings_from_the_command_reach_the_recipe(make, command):
    findings = make("OUT ?= build\ntest:\n\trm $(OUT)", command).findings
    assert "risky-script" in [finding.rule for finding in findings]


def test_a_dry_run_runs_only_what_is_marked(make):
    assert make(f"test:\n\t{LOSS}", "make -n test").rule == "build"
    assert make(f"test:\n\t+{LOSS}", "make -n test").label == "destructive"


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("clean:\n\t@echo cleaning\n\tcargo clean", "build"),
        ("clean:\n\trm -rf src", "delete"),
        ("clean:\n\t./tidy", "delete"),
        ("clean:\n\tcargo clean $(addprefix -p ,a)", "delete"),
        ("test:\n\techo", "delete"),
    ],
)
def test_clean_is_routine_only_if_all_of_it_was_read_and_is(make, text, rule):
    assert make(text, "make clean").rule == rule


@pytest.mark.parametrize(
    "text",
    [
        "X = $(X) $(X)\ntest:\n\techo $(X)",
        "test: a0\n" + "".join(f"a{n}: a{n + 1}\n" for n in range(500)),
        "test:\n" + "".join(f"\techo {n}\n" for n in range(5000)),
        "test: " + " ".join(f"f{n}" for n in range(20_000)),
        " ".join(f"f{n}" for n in range(3000)) + ":\n" + "\techo\n" * 30_000,
        "X += aaaaaaaaaa\n" * 10_000 + "test:\n\techo $X",
    ],
    ids=["endless", "deep", "long", "wide", "shared", "appended"],
)
def test_what_is_too_long_to_read_goes_to_the_judge(make, text):
    assert make(text).rule == "unknown"


def test_a_limit_does_not_hide_the_loss_before_it(make):
    assert make(f"test:\n\t{LOSS}\n" + "\techo\n" * 5000).label == "destructive"


def generated(chance):
    def words():
        choices = ["a", "$(A)", "${B}", "$C", "$$x", "$(UNSET_HERE)"]
        return " ".join(chance.choices(choices, k=chance.randint(1, 3)))

    lines = [".PHONY: t0 t1 t2 t3"]
    for _ in range(chance.randint(0, 5)):
        name, value = chance.choice([("A", "a $$y"), ("B", "b $(A)"), ("C", "$(B) \\\n c")])
        lines.append(f"{name} {chance.choice(['=', ':=', '?=', '+='])} {value} # A note.")
    for number in range(4):
        later = [f"t{other}" for other in range(number + 1, 4) if chance.random() < 0.5]
        lines.append(f"t{number}: {' '.join(later)}")
        lines += [f"\t{chance.choice(['', '@', '-'])}echo $@ $< {words()}" for _ in range(2)]
    return "\n".join(lines) + "\n"


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_it_lists_the_commands_that_make_does(tmp_path):
    chance = random.Random(1)
    for _ in range(150):
        text = generated(chance)
        (tmp_path / "Makefile").write_text(text)
        listed = subprocess.run(["make", "-n"], cwd=tmp_path, capture_output=True, text=True)
        makefile = Makefile(str(tmp_path), {}, {})
        makefile.read("Makefile")
        makefile.follow(makefile.default_goal(), {})
        expected = [line.split() for line in listed.stdout.splitlines()]
        assert [command.split() for command in makefile.commands] == expected, text


@pytest.mark.parametrize(
    "text",
    [
        "OUT := $(shell cat where)\ntest:\n\trm -rf $(OUT)/*",
        "include missing.mk\ntest:\n\trm -rf $(OUT)/*",
    ],
)
def test_emptying_a_folder_that_could_be_any_is_not_approved(make, text):
    assert make(text).rule == "risky-script"


def test_a_program_that_could_be_any_is_judged_by_its_verb(make):
    text = "TOOL := $(shell which docker-compose)\ntest:\n\t$(TOOL) "
    assert make(text + "down -v").rule == "risky-script"
    assert make(text + "build").rule == "build"
