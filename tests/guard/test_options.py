"""Options that no table lists, and options that follow an operand."""

import pytest


@pytest.mark.parametrize(
    "option",
    "-o --out --output-junit --save-as --jsonfile --report --junit-path --coverageDir -out".split(),
)
def test_an_unlisted_option_may_not_replace_what_a_person_wrote(weigh, option):
    assert weigh(f"codespell {option} README.md").rule == "edit"
    assert weigh(f"codespell {option}=docs").rule == "edit"
    assert weigh(f"codespell {option} new-report.txt").label == "safe"


def test_any_option_that_is_given_an_existing_file_must_sound_like_a_reader(weigh):
    assert weigh("codespell --frobnicate=README.md").rule == "edit"
    assert weigh("codespell --config=README.md --ignore-words=data.json").label == "safe"


@pytest.mark.parametrize(
    ("arguments", "rule"),
    [
        ("--plugin ./src/app.py", "project-code"),
        ("--globalSetup=src/app.py", "project-code"),
        ("--preload /tmp/x.js", "outside-code"),
        ("--plugin installed-package", "build"),
        ("--onChange reload", "inline-code"),
        ("--post-command=true", "inline-code"),
        ("--frobnicate 'node x.js'", "inline-code"),
        ("--no-output README.md", "build"),
        ("--write README.md", "build"),
        ("--output-format json", "build"),
    ],
)
def test_an_unlisted_option_that_names_code(weigh, arguments, rule):
    assert weigh(f"prettier {arguments}").rule == rule


def test_a_reader_has_no_harmless_output_either(weigh):
    assert weigh("nl --output README.md").rule == "edit"
    assert weigh("df --output=size").rule == weigh("cut --output-delimiter=. -f1").rule == "read"


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("tail README.md -n ~/.ssh/id_rsa", "private-key"),
        ("tail - -n .env", "secret"),
        ("paste README.md -d .env", "secret"),
        ("sed 1e README.md -e p", "inline-code"),
        ("uniq README.md -c", "edit"),  # It would write a file called -c.
        ("grep x README.md -e ~/.aws/credentials", "unclear-option"),
        ("head README.md -n 5", "read"),
        ("date +%F -d yesterday", "read"),
        ("jq . data.json --indent 2", "read"),
    ],
)
def test_both_orders_must_be_safe(weigh, command, rule):
    assert weigh(command).rule == rule


def test_sort_takes_late_options_unless_it_is_told_not_to(weigh, monkeypatch):
    command = "sort README.md -t /"
    assert weigh(command).rule == "read"
    monkeypatch.setenv("POSIXLY_CORRECT", "1")
    assert weigh(command).rule == "unclear-option"


@pytest.mark.parametrize(
    "command",
    ["gh pr merge --help", "gh run cancel --help", "git push --help", "terraform destroy --help"],
)
def test_help_after_subcommands_only_reads(weigh, command):
    assert weigh(command).rule == "read"


@pytest.mark.parametrize(
    "command",
    [
        "rm data --help",
        "docker run alpine --help",
        "docker compose exec web reset --help",
        "gh my-alias --help",
        "git push origin --help",
        "git commit --amend -m --help",
        "yarn wipe --help",
        "kubectl delete $X --help",
    ],
)
def test_help_that_may_not_stop_the_program(weigh, command):
    assert weigh(command).label != "safe"


@pytest.mark.parametrize(
    "command",
    [
        "phpunit --testdox-text README.md",
        "phpunit --frobnicate src/app.py",
        "mypy --timing-stats data.json src",
        "mypy --frobnicate docs src",
        "psalm --set-baseline=data.json",
        "detekt -cb -b data.json",
        "clang -MJ data.json -c a.c",
        "go build -debug-actiongraph data.json",
        "dart test --file-reporter json:data.json",
        "mvn dependency:tree -DoutputFile=data.json",
        "gradle clean -PbuildDir=docs",
        "mvn clean -Dproject.build.directory=src",
        "clang -ftime-trace=data.json -c a.c",
        "pylint --output-format=json:data.json,colorized src",
        "go test -outputdir docs",
        "npm run build -- --stats data.json",
    ],
)
def test_a_persons_file_that_is_no_input_of_the_tool_may_be_overwritten(weigh, command):
    assert weigh(command).rule == "edit"


@pytest.mark.parametrize(
    "command",
    [
        "pytest --lf tests/test_app.py",
        "pytest --cov=src --runslow tests",
        "pytest -v README.md",
        "mypy --pretty tools",
        "mypy --config-file data.json .",
        "tsc -p data.json",
        "eslint --cache .",
        "make -j docs",
        "sphinx-build --keep-going docs dist/html",
        "dotnet test --collect:'XPlat Code Coverage'",
        "prettier -l data.json",
        "npm test -- --ci tests/test_app.py",
        "npm run format -- --cache README.md",
        "mypy --timing-stats new.txt src",
    ],
)
def test_an_ordinary_input_may_follow_any_option(weigh, project, command):
    (project / "tools/deep").mkdir(parents=True)
    (project / "tools/deep/a.py").touch()
    assert weigh(command).label == "safe"
